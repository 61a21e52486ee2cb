models:
  - name: int_payouts
    description: >
      One row per payout and span of loads.
    columns:
      - {name: item_key, description: '{{ doc("reconciled_item_key") }}'}
      - {name: organization_id, description: '{{ doc("organization_id") }}'}
      - {name: gateway, description: The gateway.}
      - {name: payout_id, description: The gateway's ID of the payout.}
      - {name: payout_reference, description: The bank's reference for the payout.}
      - {name: payout_date, description: The day on which the payout is due at the bank.}
      - {name: currency_code, description: '{{ doc("currency_code") }}'}
      - {name: amount, description: Positive for money that goes to the bank.}
      - {name: from_load, description: '{{ doc("from_load") }}'}
      - {name: to_load, description: '{{ doc("to_load") }}'}
