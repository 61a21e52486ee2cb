models:
  - name: reconciliation_exceptions
    description: >
      One row per line that is not explained, and per payment or payout that is overdue.
    columns:
      - {name: organization_id, data_type: string, description: '{{ doc("organization_id") }}'}
      - name: item_type
        data_type: string
        description: "`bank line`, `gateway line`, `BSP document`, `memo`, `supplier line`, `payment`, `payout` or `transfer`."
      - {name: account_name, data_type: string, description: "The bank account, gateway, method, airline or supplier."}
      - {name: item_date, data_type: date, description: The local date of the item.}
      - name: age_days
        data_type: integer
        description: "Days from it to the cursor, or to the last imported line if that is later."
      - {name: age_band, data_type: string, description: "Its age, in four bands."}
      - {name: currency_code, data_type: string, description: '{{ doc("currency_code") }}'}
      - {name: open_amount, data_type: "decimal(18, 4)", description: What is not explained. Money in is positive.}
      - {name: problem, data_type: string, description: Why the item needs attention.}
      - {name: booking_id, data_type: string, description: Zaui's ID of the booking.}
      - name: item_reference
        data_type: string
        description: "The booking's reference, the ID of the charge or payout, or the type of a line in suspense."
      - name: narrative
        data_type: string
        description: The line's own text.
        config: {tags: [personal]}
      - name: item_key
        data_type: string
        description: '{{ doc("reconciled_item_key") }}'
      - {name: record_key, data_type: string, description: "The one open record that may fit, or the ticket that differs."}
      - name: expected_account_name
        data_type: string
        description: The bank account or gateway in which an overdue record was expected.
