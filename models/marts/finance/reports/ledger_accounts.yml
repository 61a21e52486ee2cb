models:
  - name: ledger_accounts
    description: >
      One row per account that an organization's chart lists or its `accounts` seed maps.
    columns:
      - {name: organization_id, data_type: string, description: '{{ doc("organization_id") }}'}
      - {name: account_code, data_type: string, description: Your code for the account.}
      - {name: account_name, data_type: string, description: "Its name in the chart or, failing that, in the seed."}
      - {name: account_class, data_type: string, description: '{{ doc("account_class") }}'}
      - {name: is_in_chart, data_type: boolean, description: The chart lists it.}
      - {name: has_chart, data_type: boolean, description: The organization has imported a chart.}
      - {name: contradicted_role, data_type: string, description: A role that the seed gives it and that its class does not fit.}
      - {name: account_type, data_type: string, description: "Its type in the chart, such as `bank`."}
