models:
  - name: int_memos
    description: >
      One row per airline memo and span of loads.
    columns:
      - name: item_key
        description: The key of the line or record. It starts with the organization and says what the item is.
      - {name: organization_id, description: '{{ doc("organization_id") }}'}
      - {name: memo_number, description: The memo.}
      - {name: issue_date, description: The day of issue.}
      - {name: related_document_number, description: The ticket that it is about.}
      - {name: currency_code, description: '{{ doc("currency_code") }}'}
      - {name: amount, description: Positive when you owe.}
      - {name: from_load, description: The first load at which the row holds.}
      - {name: to_load, description: "The first load at which it no longer does, or 2147483647."}
