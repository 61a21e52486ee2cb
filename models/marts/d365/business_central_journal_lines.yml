models:
  - name: business_central_journal_lines
    description: >
      The next batch as Business Central journal lines, in the home currency. One row per line.
    columns:
      - {name: organization_id, data_type: string, description: '{{ doc("organization_id") }}'}
      - {name: file_number, data_type: integer, description: The file of the batch that holds the line.}
      - {name: line_number, data_type: bigint, description: The line's place in the batch.}
      - {name: account_type, data_type: string, description: "Always `G/L Account`."}
      - {name: account_number, data_type: string, description: The account.}
      - {name: posting_date, data_type: string, description: "The date, as `2026-08-01`."}
      - {name: document_number, data_type: string, description: The voucher's number.}
      - {name: amount, data_type: string, description: Debit less credit.}
      - {name: description, data_type: string, description: The voucher's number and what it is for.}
