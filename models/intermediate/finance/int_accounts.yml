models:
  - name: int_accounts
    description: >
      One row per account that an organization's chart lists or its `accounts` seed maps.
    columns:
      - {name: organization_id, description: '{{ doc("organization_id") }}'}
      - {name: account_code, description: Your code for the account.}
      - {name: account_name, description: "Its name in the chart or, failing that, in the seed."}
      - {name: account_class, description: '{{ doc("account_class") }}'}
      - {name: is_in_chart, description: The chart lists it.}
      - {name: has_chart, description: The organization has imported a chart.}
      - {name: contradicted_role, description: A role that the seed gives it and that its class does not fit.}
