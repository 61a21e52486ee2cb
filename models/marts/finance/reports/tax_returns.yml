models:
  - name: tax_returns
    description: >
      One row per filed return in `vat-receipts`, beside the journal's tax of that name, currency and
      span.
    columns:
      - {name: organization_id, data_type: string, description: '{{ doc("organization_id") }}'}
      - {name: tax_name, data_type: string, description: "The tax, as the receipt names it."}
      - {name: period_start, data_type: date, description: The return's first day.}
      - {name: period_end, data_type: date, description: Its last day.}
      - {name: filed_reference, data_type: string, description: The authority's reference.}
      - {name: filed_date, data_type: date, description: The day of filing.}
      - {name: currency_code, data_type: string, description: '{{ doc("currency_code") }}'}
      - {name: filed_amount, data_type: "decimal(18, 4)", description: The tax on sales that was declared.}
      - name: journal_amount
        data_type: decimal(18, 4)
        description: "The tax that the journal charged in the span, less what it took back."
      - {name: difference_amount, data_type: "decimal(18, 4)", description: Filed less journal.}
      - name: rate_percent
        data_type: decimal(9, 6)
        description: "The rate in `tax-rules` on the last day. Null if there is none, or if jurisdictions differ."
      - {name: run_id, data_type: integer, description: '{{ doc("run_id") }}'}
