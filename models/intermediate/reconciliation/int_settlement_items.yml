models:
  - name: int_settlement_items
    description: >
      One row per line or record that can be matched, and span of loads.
    columns:
      - name: item_key
        description: The key of the line or record. It starts with the organization and says what the item is.
      - {name: organization_id, description: '{{ doc("organization_id") }}'}
      - name: item_type
        description: "`bank line`, `gateway line`, `payment`, `payout` or `transfer`."
      - name: is_line
        description: "It is from a bank, gateway, airline or supplier, and not one of your own records."
      - {name: route, description: "How its money travels: `gateway`, `bank`, `daily` or `none`."}
      - {name: account_role, description: '{{ doc("account_role") }}'}
      - {name: detail, description: "The bank account, gateway, method, airline or supplier."}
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
      - {name: from_load, description: The first load at which the row is valid.}
      - {name: to_load, description: "The load that ended it, or 2147483647 if it is still valid."}
