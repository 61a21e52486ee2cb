seeds:
  - name: settlement_routes
    description: >
      How the money of each payment method reaches you, for matching a line that names no booking.
    config:
      schema: seeds
      tags: [imports]
      column_types: {organization_id: string, method: string, route: string, days_before: string, days_after: string}
    columns:
      - name: organization_id
        description: Empty for every organization. A row that names one wins over a row that does not.
      - name: method
        description: The name that Zaui sends, or `*` for any other.
      - name: route
        description: >
          `gateway`; `bank`, one line for each payment; `daily`, one line for a day's takings; or `none`.
      - name: days_before
        description: How many days before the payment its line may be dated, up to 60.
      - name: days_after
        description: How many days after.
