models:
  - name: int_payouts
    description: >
      One row per payout and range of loads.
    columns:
      - name: item_key
        description: The item's key, which starts with its organization and its type.
      - {name: organization_id, description: '{{ doc("organization_id") }}'}
      - {name: gateway, description: The gateway.}
      - {name: payout_id, description: The gateway's ID of the payout.}
      - {name: payout_reference, description: The bank's reference for the payout.}
      - {name: payout_date, description: The day on which the payout is due at the bank.}
      - {name: currency_code, description: '{{ doc("currency_code") }}'}
      - {name: amount, description: Money in is positive.}
      - {name: from_load, description: The first load at which the row is valid.}
      - {name: to_load, description: "The first load at which it is no longer valid, or 2147483647."}
