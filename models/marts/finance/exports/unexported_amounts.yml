models:
  - name: unexported_amounts
    description: >
      The amounts of the next batch. One row per target, load, day and account whose amount differs from what has
      been exported.
    columns:
      - {name: target, data_type: string, description: "The accounting system, as named to `loader export`."}
      - {name: organization_id, data_type: string, description: '{{ doc("organization_id") }}'}
      - {name: load_id, data_type: integer, description: '{{ doc("load_id") }}'}
      - {name: journal_date, data_type: date, description: Its posting date in the journal.}
      - {name: currency_code, data_type: string, description: '{{ doc("currency_code") }}'}
      - {name: entry_type, data_type: string, description: '{{ doc("entry_type") }}'}
      - {name: account_role, data_type: string, description: '{{ doc("account_role") }}'}
      - name: detail
        data_type: string
        description: "The method, tax name, offering or reseller that it is for, if any."
      - name: account
        data_type: string
        description: "The account as the target knows it: by name for QuickBooks, otherwise by code."
      - name: offering_dimension
        data_type: string
        description: "For revenue, your code for its offering, from the `dimensions` seed."
      - name: channel_dimension
        data_type: string
        description: "For revenue, your code for its channel, from the `dimensions` seed."
      - {name: booking_key, data_type: string, description: "The booking, where vouchers are per booking."}
      - {name: batch_id, data_type: integer, description: The number of the batch.}
      - {name: voucher, data_type: string, description: "Its voucher, without the suffix of a split part."}
      - {name: posting_date, data_type: date, description: Its date in the files.}
      - name: is_reclassification
        data_type: boolean
        description: "It corrects an earlier batch, after the journal changed."
      - {name: amount, data_type: "decimal(18, 4)", description: Debit less credit.}
      - {name: home_currency_code, data_type: string, description: '{{ doc("home_currency_code") }}'}
      - {name: home_amount, data_type: "decimal(18, 4)", description: Debit less credit in the home currency.}
      - {name: journal_account, data_type: string, description: The account before a setting replaced it.}
      - {name: restated_date, data_type: date, description: "For a restatement, the day that it restates."}
      - {name: account_code, data_type: string, description: "The code of `account`, where it is known."}
      - {name: is_unconverted, data_type: boolean, description: Some of its journal lines have no home amount.}
      - name: may_be_in_books
        data_type: boolean
        description: It is a foreign amount from a day that a release before 0.3.0 exported. It stops the export.
