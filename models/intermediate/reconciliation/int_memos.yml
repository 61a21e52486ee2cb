models:
  - name: int_memos
    description: >
      One row per airline memo and span of loads in which it is valid.
    columns:
      - name: item_key
        description: The memo's key. It starts with the organization and the word `memo`.
      - {name: organization_id, description: '{{ doc("organization_id") }}'}
      - {name: memo_number, description: The memo.}
      - {name: issue_date, description: "The end of the billing period or, until the memo is billed, the day of issue."}
      - {name: related_document_number, description: The ticket that it is about.}
      - {name: currency_code, description: '{{ doc("currency_code") }}'}
      - {name: amount, description: Positive when you owe. It is zero if the memo's status is not posted.}
      - {name: from_load, description: '{{ doc("from_load") }}'}
      - {name: to_load, description: '{{ doc("to_load") }}'}
