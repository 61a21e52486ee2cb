models:
  - name: reconciliation_items
    description: >
      One row per imported line, and per payment and payout that one could settle.
    columns:
      - {name: organization_id, data_type: string, description: '{{ doc("organization_id") }}'}
      - name: item_key
        data_type: string
        description: '{{ doc("reconciled_item_key") }}'
      - name: item_type
        data_type: string
        description: "`bank line`, `gateway line`, `BSP document`, `memo`, `supplier line`, `payment`, `payout` or `transfer`."
      - name: is_line
        data_type: boolean
        description: "It is from a bank, gateway, airline or supplier, and not one of your own records."
      - {name: account_name, data_type: string, description: "The bank account, gateway, method, airline or supplier."}
      - {name: route, data_type: string, description: "How its money travels: `gateway`, `bank`, `daily` or `none`."}
      - {name: item_date, data_type: date, description: The local date of the item.}
      - {name: due_date, data_type: date, description: The last day on which a record's line is expected.}
      - {name: currency_code, data_type: string, description: '{{ doc("currency_code") }}'}
      - name: amount
        data_type: decimal(18, 4)
        description: "Money in is positive. On a document, an amount that you owe is positive."
      - {name: booking_id, data_type: string, description: Zaui's ID of the booking.}
      - name: item_reference
        data_type: string
        description: "The booking's reference, the ID of the charge or payout, or the type of a line in suspense."
      - name: narrative
        data_type: string
        description: The line's own text.
        config: {tags: [personal]}
      - name: match_state
        data_type: string
        description: >
          `matched`, `posted` as a charge or interest, `ignored` as booked elsewhere, `open`, `before cutover` for a
          line that the opening balances include, or `returned` for a payout or transfer that came back before the bank
          showed it.
      - {name: rule_name, data_type: string, description: The rule that made the match.}
      - {name: decision, data_type: string, description: The action that a person chose for it.}
