models:
  - name: xero_journal
    description: >
      The next batch as Xero manual journals. One row per line.
    columns:
      - {name: organization_id, data_type: string, description: '{{ doc("organization_id") }}'}
      - {name: file_number, data_type: integer, description: The file of the batch that holds the line.}
      - {name: line_number, data_type: bigint, description: The line's place in the batch.}
      - name: narration
        data_type: string
        description: "The voucher and its description, which together with the date name the journal."
      - {name: journal_date, data_type: string, description: "The date, in the format that is set."}
      - {name: description, data_type: string, description: The voucher's number and what it is for.}
      - {name: account_code, data_type: string, description: The account.}
      - {name: tax_rate, data_type: string, description: "A zero rate, since tax has its own lines."}
      - {name: amount, data_type: string, description: Debit less credit.}
      - {name: tracking_name1, data_type: string, description: The tracking category for offerings.}
      - {name: tracking_option1, data_type: string, description: The offering's code.}
      - {name: tracking_name2, data_type: string, description: The tracking category for channels.}
      - {name: tracking_option2, data_type: string, description: The channel's code.}
      - {name: posting_date, data_type: date, description: The date as the API takes it.}
