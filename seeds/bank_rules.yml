seeds:
  - name: bank_rules
    description: >
      Which bank lines are the bank's own charges or interest, and which are booked elsewhere, as rent or wages are.
      A line that names a booking is none of these.
    config:
      schema: seeds
      tags: [imports]
      column_types: {organization_id: string, looks_at: string, words: string, posts_as: string, largest_amount: string}
    columns:
      - name: organization_id
        description: Empty for every organization. A row that names one wins over a row that does not.
      - name: looks_at
        description: "`code`, the bank's transaction code or its last part; or `text`, whole words in the line's text."
      - name: words
        description: What to find. In text, letter case and punctuation do not count.
      - name: posts_as
        description: "`bank_charges`, `interest`, or `elsewhere`, which posts nothing."
      - name: largest_amount
        description: A larger line is left for a person. Empty for no limit.
