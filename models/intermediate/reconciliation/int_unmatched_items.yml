models:
  - name: int_unmatched_items
    description: >
      One row per line or record, and span of loads in which neither a decision nor the reference rule has taken it.
    columns:
      - name: item_key
        description: The key of the line or record. It starts with the organization and says what the item is.
      - {name: organization_id, description: '{{ doc("organization_id") }}'}
      - name: is_line
        description: "It is from a bank, gateway, airline or supplier, and not one of your own records."
      - {name: route, description: "How its money travels: `gateway`, `bank`, `daily` or `none`."}
      - {name: detail, description: "The bank account, gateway, method, airline or supplier."}
      - {name: item_date, description: The local date of the item.}
      - {name: item_at, description: "Its instant, if that is known."}
      - {name: days_before, description: How many days earlier its line may be dated.}
      - {name: days_after, description: How many days later.}
      - {name: currency_code, description: '{{ doc("currency_code") }}'}
      - {name: amount, description: Money in is positive.}
      - {name: paid_currency_code, description: The currency that the payer used.}
      - {name: paid_amount, description: The amount in that currency.}
      - {name: posts_as, description: "`bank_charges` or `interest`, if a bank rule fits."}
      - {name: booking_id, description: Zaui's ID of a payment's booking.}
      - {name: from_load, description: The first load at which the row is valid.}
      - {name: to_load, description: "The load that ended it, or 2147483647 if it is still valid."}
