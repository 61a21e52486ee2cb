models:
  - name: int_gateway_words
    description: The `gateway_words` seed with overrides resolved. One row per organization, word list and word.
    columns:
      - {name: organization_id, description: '{{ doc("organization_id") }}'}
      - {name: word_list, description: "What the word is used for, such as `stripe_line` or `payout_status`."}
      - {name: word, description: "The gateway's word, in lower case and with underscores."}
      - {name: meaning, description: A line type or the effect of a status.}
