models:
  - name: unexported_lines
    description: >
      The next batch of each accounting system. One row per voucher line.
    columns:
      - {name: target, data_type: string, description: "The accounting system, as named to `loader export`."}
      - {name: organization_id, data_type: string, description: '{{ doc("organization_id") }}'}
      - {name: file_number, data_type: integer, description: The file of the batch that holds the line.}
      - {name: line_number, data_type: bigint, description: The line's place in the batch.}
      - {name: whole_voucher, data_type: string, description: "Its voucher, without the suffix of a split part."}
      - {name: voucher, data_type: string, description: The voucher's number in the files.}
      - {name: posting_date, data_type: date, description: Its date in the files.}
      - {name: description, data_type: string, description: What the voucher is for.}
      - name: account
        data_type: string
        description: "The account as the target knows it: by name for QuickBooks, otherwise by code."
      - name: offering_dimension
        data_type: string
        description: "For revenue, your code for its offering, from the `dimensions` seed."
      - name: channel_dimension
        data_type: string
        description: "For revenue, your code for its channel, from the `dimensions` seed."
      - {name: currency_code, data_type: string, description: '{{ doc("currency_code") }}'}
      - {name: amount, data_type: "decimal(18, 4)", description: Debit less credit.}
      - name: is_reclassification
        data_type: boolean
        description: Whether its voucher moves amounts that were exported earlier, after the journal changed.
      - name: is_split_balance
        data_type: boolean
        description: Whether the line only balances one part of a voucher that was split.
      - {name: home_currency_code, data_type: string, description: '{{ doc("home_currency_code") }}'}
      - {name: home_amount, data_type: "decimal(18, 4)", description: Debit less credit in the home currency.}
      - {name: foreign_currency_code, data_type: string, description: The currency that `exchange_rate` converts.}
      - {name: foreign_amount, data_type: "decimal(18, 4)", description: Debit less credit in that currency.}
      - {name: exchange_rate, data_type: "decimal(20, 12)", description: The rate at which it comes to the home amount.}
