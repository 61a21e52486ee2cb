models:
  - name: deferred_revenue
    description: >
      The roll-forward of what is sold and not yet travelled. One row per organization, currency and
      month.
    config:
      meta:
        power_bi:
          measures:
            - name: Deferred revenue
              description: What was sold and not yet travelled, at the end of each organization's last month in view.
              dax: SUMX(VALUES(deferred_revenue[organization_id]), CALCULATE(SUM(deferred_revenue[closing_amount]), LASTDATE(deferred_revenue[posting_month])))
              currency: currency_code
    columns:
      - name: organization_id
        data_type: string
        description: '{{ doc("organization_id") }}'
        config: {meta: {references: dim_organizations.organization_id}}
      - name: currency_code
        data_type: string
        description: '{{ doc("currency_code") }}'
        config: {meta: {power_bi: {currency: true}}}
      - name: posting_month
        data_type: date
        description: First day of the month.
        config: {meta: {references: dim_dates.date_day}}
      - {name: opening_amount, data_type: "decimal(18, 4)", description: Owed at the start of the month.}
      - {name: sold_amount, data_type: "decimal(18, 4)", description: "Sales deferred, net of cancellations."}
      - name: released_amount
        data_type: decimal(18, 4)
        description: "Released to revenue on travel, net of reversals."
      - {name: closing_amount, data_type: "decimal(18, 4)", description: Owed at the end of the month.}
      - name: restated_amount
        data_type: decimal(18, 4)
        description: The part of the month's change that restates closed months. The other columns include it.
