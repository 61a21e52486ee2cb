models:
  - name: general_journal
    description: >
      The next batch as Dynamics 365 Finance's General journal entity. One row per line, under the
      entity's field names.
    columns:
      - {name: organization_id, data_type: string, description: '{{ doc("organization_id") }}'}
      - {name: file_number, data_type: integer, description: The file of the batch that holds the line.}
      - {name: line_number, data_type: bigint, description: The line's place in the batch.}
      - {name: main_account, data_type: string, description: The account without its dimensions. Not exported.}
      - name: journalbatchnumber
        data_type: string
        description: "A placeholder for each file, which Finance replaces."
      - {name: linenumber, data_type: string, description: The line's place in the batch.}
      - {name: journalname, data_type: string, description: The journal to load into.}
      - {name: description, data_type: string, description: The journal's header text.}
      - {name: voucher, data_type: string, description: The voucher's number in the files.}
      - {name: transdate, data_type: string, description: "The date, in the format that is set."}
      - {name: accounttype, data_type: string, description: "Always `Ledger`."}
      - {name: accountdisplayvalue, data_type: string, description: The account with its dimensions.}
      - {name: debitamount, data_type: string, description: "Debit, or zero."}
      - {name: creditamount, data_type: string, description: "Credit, or zero."}
      - {name: currencycode, data_type: string, description: Currency of the line.}
      - {name: text, data_type: string, description: The voucher's number and what it is for.}
      - {name: exchangerate, data_type: string, description: "Exported only in a batch with a foreign line."}
      - {name: home_currency_code, data_type: string, description: The organization's own currency. Not exported.}
      - {name: home_amount, data_type: "decimal(18, 4)", description: What the line comes to in it. Not exported.}
      - {name: posting_date, data_type: date, description: The date as the API gives it back.}
