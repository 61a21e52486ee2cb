models:
  - name: tax_by_period
    description: >
      Tax as it was sold. One row per tax name, currency and month.
    columns:
      - {name: organization_id, data_type: string, description: '{{ doc("organization_id") }}'}
      - {name: currency_code, data_type: string, description: '{{ doc("currency_code") }}'}
      - {name: posting_month, data_type: date, description: First day of the month.}
      - name: tax_name
        data_type: string
        description: "Name of the tax, or `(unitemized)` for what a header has beyond its tax rows."
      - {name: charged_amount, data_type: "decimal(18, 4)", description: Tax credited.}
      - {name: reversed_amount, data_type: "decimal(18, 4)", description: Tax taken back by changes and cancellations.}
      - {name: net_amount, data_type: "decimal(18, 4)", description: Charged less reversed.}
      - name: home_net_amount
        data_type: decimal(18, 4)
        description: That amount in the organization's own currency. Null while a line lacks its rate.
