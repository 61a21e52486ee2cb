models:
  - name: int_imported_entries
    description: >
      One row per journal line that an import or its reversal posts.
    columns:
      - {name: organization_id, description: '{{ doc("organization_id") }}'}
      - {name: voucher_id, description: The journal's own voucher.}
      - {name: posting_date, description: The day on which it is in the books.}
      - {name: original_date, description: The day on which it happened.}
      - {name: entry_type, description: '{{ doc("entry_type") }}'}
      - {name: run_id, description: '{{ doc("run_id") }}'}
      - {name: journal_id, description: '{{ doc("journal_id") }}'}
      - {name: description, description: '{{ doc("line_description") }}'}
      - {name: account_role, description: '{{ doc("account_role") }}'}
      - {name: detail, description: "What narrows the role or, where the line names its account, that code."}
      - {name: account_code, description: "The account, if the line names its own."}
      - {name: currency_code, description: '{{ doc("currency_code") }}'}
      - {name: amount, description: Debit less credit.}
      - {name: rate_date, description: The day whose rate it takes.}
      - {name: foreign_currency_code, description: The other currency of a converted payment.}
      - {name: foreign_amount, description: The amount in that currency.}
      - {name: _load_id, description: The load that posts the line.}
