models:
  - name: int_rule_payer_name
    description: One row per bank line, payment of its amount by a customer whom it names, and span of loads.
