models:
  - name: quickbooks_journal
    description: >
      The next batch as QuickBooks Online journal entries. One row per line.
    columns:
      - {name: organization_id, data_type: string, description: '{{ doc("organization_id") }}'}
      - {name: file_number, data_type: integer, description: The file of the batch that holds the line.}
      - {name: line_number, data_type: bigint, description: The line's place in the batch.}
      - {name: journal_no, data_type: string, description: The voucher's number.}
      - {name: journal_date, data_type: string, description: "The date, in the format that is set."}
      - {name: account_name, data_type: string, description: Your name for the account.}
      - {name: debits, data_type: string, description: "Debit, or null."}
      - {name: credits, data_type: string, description: "Credit, or null."}
      - {name: description, data_type: string, description: The voucher's number and what it is for.}
      - {name: currency, data_type: string, description: The home currency.}
      - {name: location, data_type: string, description: The channel's code.}
      - {name: class, data_type: string, description: The offering's code.}
      - {name: posting_date, data_type: date, description: The date as the API takes it.}
