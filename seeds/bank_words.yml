seeds:
  - name: bank_words
    description: >
      The words by which a bank line shows whose money it is. A line that only has the amount and date of a payment
      or payout is a suggestion. With these words too, it is matched and posts.
    config:
      schema: seeds
      tags: [imports]
      column_types: {organization_id: string, applies_to: string, name: string, words: string, placement: string}
    data_tests:
      - bridgehead.mapped_once:
          name: bank_words_are_mapped_once
          arguments: {key: [applies_to, name, words]}
    columns:
      - name: organization_id
        description: Empty for every organization. A row that names one wins over a row that does not.
      - name: applies_to
        description: "`method` or `route` for payments, or `gateway` for payouts and top-ups."
      - name: name
        description: >
          The method as Zaui sends it; the route, `bank` or `daily`; or a word of the gateway's name, so that `stripe`
          covers `stripe-eu`.
      - name: words
        description: Whole words to find in the line's text. Letter case and punctuation do not count.
      - name: placement
        description: >
          `anywhere` in the text, or `alone`: the text has nothing else but numbers and references with digits.
          So `deposit` alone fits "DEPOSIT 0042", and does not fit "TAX OFFICE DIRECT DEPOSIT".
