models:
  - name: int_settlement_items
    description: >
      One row per line or record that can be matched, and span of loads.
    columns:
      - {name: item_key, description: '{{ doc("reconciled_item_key") }}'}
      - {name: organization_id, description: '{{ doc("organization_id") }}'}
      - name: item_type
        description: "`bank line`, `gateway line`, `payment`, `payout` or `transfer`."
      - {name: is_line, description: It is a bank or gateway line.}
      - {name: route, description: "How its money travels: `gateway`, `bank`, `daily` or `none`."}
      - {name: account_role, description: '{{ doc("account_role") }}'}
      - {name: detail, description: "The bank account, gateway or payment method."}
      - {name: item_date, description: The local date of the item.}
      - {name: item_at, description: "Its instant, if that is known."}
      - {name: days_before, description: How many days earlier its line may be dated.}
      - {name: days_after, description: How many days later.}
      - {name: currency_code, description: '{{ doc("currency_code") }}'}
      - {name: amount, description: Money in is positive.}
      - {name: paid_currency_code, description: The currency that the payer used.}
      - {name: paid_amount, description: The amount in that currency.}
      - {name: booking_id, description: Zaui's ID of the booking.}
      - {name: item_reference, description: "The booking's reference, or the ID of the charge or payout."}
      - {name: other_reference, description: "The transaction's ID, or the bank's reference for a payout."}
      - {name: narrative, description: The line's own text., config: {tags: [personal]}}
      - {name: payer_ids, description: "The IDs of the customers whom its text names, separated by `|`."}
      - {name: posts_as, description: "`bank_charges`, `interest` or `elsewhere`, if a bank rule fits."}
      - {name: from_load, description: '{{ doc("from_load") }}'}
      - {name: to_load, description: '{{ doc("to_load") }}'}
