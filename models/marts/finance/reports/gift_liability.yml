models:
  - name: gift_liability
    description: >
      The roll-forward of gift certificates. One row per organization, currency and month.
    columns:
      - {name: organization_id, data_type: string, description: '{{ doc("organization_id") }}'}
      - {name: currency_code, data_type: string, description: '{{ doc("currency_code") }}'}
      - {name: posting_month, data_type: date, description: First day of the month.}
      - {name: opening_amount, data_type: "decimal(18, 4)", description: Owed at the start of the month.}
      - {name: sold_amount, data_type: "decimal(18, 4)", description: "Certificates sold, net of cancellations."}
      - name: redeemed_amount
        data_type: decimal(18, 4)
        description: "Certificates used as payment, net of refunds to them."
      - {name: closing_amount, data_type: "decimal(18, 4)", description: Owed at the end of the month.}
      - name: restated_amount
        data_type: decimal(18, 4)
        description: The part of the month's change that restates closed months. The other columns include it.
