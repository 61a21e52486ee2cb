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
          For bookings and items, `active` or `cancelled`. A booking can also be `unsold`, such as a hold that
          expired or a request that was rejected: it counts as cancelled, its amounts count as zero, and
          whatever was paid on it is owed to the customer. For transactions, `completed`, `pending` or `failed`.
