models:
  - name: int_air_documents
    description: One row per imported row of a BSP or ARC billing, including the rows of reversed runs.
    columns:
      - {name: organization_id, description: '{{ doc("organization_id") }}'}
      - {name: document_number, description: The ticket or memo.}
      - {name: transaction_code, description: "DISH's code, such as `TKTT`, `RFND` or `ADMA`."}
      - {name: issue_date, description: The day of issue.}
      - {name: period_end, description: The last day of the billing period.}
      - {name: airline_code, description: The ticketing airline.}
      - {name: related_document_number, description: The document that a refund or memo is for.}
      - {name: record_locator, description: The PNR.}
      - {name: currency_code, description: '{{ doc("currency_code") }}'}
      - {name: total_amount, description: The document's value. Positive when you owe.}
      - {name: remittance_amount, description: What you pay for it.}
      - {name: _row, description: The row's place in its file.}
      - {name: _load_id, description: The load that committed it.}
      - {name: _reversed_load_id, description: "The load that reversed its run, if any."}
      - name: document_kind
        description: "`sale`, `refund`, `debit memo`, `credit memo` or `other`, by the `travel_statuses` seed."
      - {name: is_memo, description: "True for a debit or credit memo, which posts to the journal."}
