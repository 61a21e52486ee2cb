models:
  - name: taxable_sales
    description: >
      Sales and the tax on them, as they were sold and net of changes. One row per tax name, currency and month. A
      booking with two taxes counts under both, so do not add up the sales of different taxes.
    columns:
      - {name: organization_id, data_type: string, description: '{{ doc("organization_id") }}'}
      - {name: currency_code, data_type: string, description: '{{ doc("currency_code") }}'}
      - {name: posting_month, data_type: date, description: First day of the month.}
      - {name: tax_name, data_type: string, description: "Name of the tax, or `(no tax)` for sales that had none."}
      - name: sales_amount
        data_type: decimal(18, 4)
        description: "The month's sales, before tax, of the bookings that were charged it in the month."
      - {name: tax_amount, data_type: "decimal(18, 4)", description: "Tax charged, less what was taken back."}
      - name: home_sales_amount
        data_type: decimal(18, 4)
        description: The sales in the organization's own currency. Null while a line lacks its rate.
      - {name: home_tax_amount, data_type: "decimal(18, 4)", description: The tax in that currency.}
