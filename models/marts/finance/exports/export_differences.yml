models:
  - name: export_differences
    description: >
      What each accounting system should hold, less what was exported. One row per load, day and account that differs.
    columns:
      - {name: target, description: "The accounting system, as named to `loader export`."}
      - {name: organization_id, description: '{{ doc("organization_id") }}'}
      - {name: load_id, description: '{{ doc("load_id") }}'}
      - {name: journal_date, description: Its posting date in the journal.}
      - {name: currency_code, description: '{{ doc("currency_code") }}'}
      - {name: entry_type, description: '{{ doc("entry_type") }}'}
      - {name: booking_key, description: "The booking, where vouchers are per booking."}
      - {name: account_role, description: '{{ doc("account_role") }}'}
      - {name: detail, description: "The method, tax name, offering or reseller that it is for, if any."}
      - {name: account_code, description: Your code for the account.}
      - {name: journal_account, description: "The account by name for QuickBooks, and otherwise by code."}
      - {name: offering_dimension, description: "For revenue, your code for its offering, from the `dimensions` seed."}
      - {name: channel_dimension, description: "For revenue, your code for its channel, from the `dimensions` seed."}
      - {name: amount, description: Debit less credit.}
      - {name: home_amount, description: Debit less credit in the home currency.}
      - {name: restated_date, description: "For a restatement, the day that it restates."}
      - {name: is_unconverted, description: Some of its journal lines have no home amount.}
      - {name: is_reclassification, description: It corrects an earlier batch.}
      - name: may_be_in_books
        description: It is a foreign amount from a day that a release before 0.3.0 exported. It stops the export.
