models:
  - name: reconciliation_suggestions
    description: >
      One row per open bank line and record that only an amount and a date connect. `loader confirm` accepts them.
    columns:
      - {name: organization_id, data_type: string, description: '{{ doc("organization_id") }}'}
      - {name: line_key, data_type: string, description: "The line's `item_key`. It repeats for a day's takings."}
      - {name: record_key, data_type: string, description: "The record's `item_key`."}
      - {name: account_name, data_type: string, description: The bank account.}
      - {name: line_date, data_type: date, description: The line's day.}
      - {name: currency_code, data_type: string, description: '{{ doc("currency_code") }}'}
      - {name: line_amount, data_type: "decimal(18, 4)", description: The line's amount.}
      - name: narrative
        data_type: string
        description: The line's own text.
        config: {tags: [personal]}
      - {name: record_type, data_type: string, description: "`payment`, `payout` or `transfer`."}
      - {name: record_name, data_type: string, description: "The payment's method, or the gateway."}
      - {name: record_date, data_type: date, description: The record's day.}
      - {name: record_amount, data_type: "decimal(18, 4)", description: "The record's amount, in its own currency."}
      - {name: booking_id, data_type: string, description: Zaui's ID of the booking.}
      - {name: item_reference, data_type: string, description: "The booking's reference, or the ID of the payout."}
