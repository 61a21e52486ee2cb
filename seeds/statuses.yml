seeds:
  - name: statuses
    description: >
      What Zaui's status words mean. Zaui publishes no list, so add the words that your data uses.
    config:
      schema: seeds
      column_types: {organization_id: string, applies_to: string, status: string, meaning: string}
    data_tests:
      - bridgehead.mapped_once:
          name: statuses_are_mapped_once
          arguments: {key: [applies_to, status]}
    columns:
      - name: organization_id
        description: Empty for every organization. A row that names one wins over a row that does not.
      - name: applies_to
        description: "`booking`, `item` or `transaction`."
      - name: status
        description: The word that Zaui sends, in any letter case.
      - name: meaning
        description: >
          For bookings and items, `active` or `cancelled`. A cancelled booking earns no more than was paid and not
          refunded. A booking can also be `cancelled_billed`, which earns its header whatever was paid, or
          `unsold`, such as a hold that expired, which earns nothing. For transactions, `completed`, `pending` or
          `failed`.
