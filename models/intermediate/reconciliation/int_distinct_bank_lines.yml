models:
  - name: int_distinct_bank_lines
    description: >
      One row per bank entry and span of loads, however many downloads have it.
    columns:
      - name: item_key
        description: The line's key, made of its organization, account, currency, day, amount and number among equal lines.
      - {name: organization_id, description: '{{ doc("organization_id") }}'}
      - {name: account_id, description: "The bank account, in capitals and digits."}
      - {name: entry_date, description: The day on which the bank booked it.}
      - {name: currency_code, description: '{{ doc("currency_code") }}'}
      - {name: amount, description: Money in is positive.}
      - {name: transaction_code, description: The bank's code for it.}
      - {name: narrative, description: The line's own text., config: {tags: [personal]}}
      - {name: payer_ids, description: "The IDs of the customers whom its text names, separated by `|`."}
      - {name: from_load, description: '{{ doc("from_load") }}'}
      - {name: to_load, description: '{{ doc("to_load") }}'}
