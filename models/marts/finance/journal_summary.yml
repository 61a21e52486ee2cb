models:
  - name: journal_summary
    description: >
      The journal summed over bookings. One row per load, day, kind of entry, account, detail and
      currency.
    columns:
      - {name: organization_id, data_type: string, description: '{{ doc("organization_id") }}'}
      - {name: posting_date, data_type: date, description: The day on which it is in the books.}
      - {name: entry_type, data_type: string, description: '{{ doc("entry_type") }}'}
      - {name: account_role, data_type: string, description: '{{ doc("account_role") }}'}
      - name: detail
        data_type: string
        description: "The method, tax name, offering or reseller that it is for, or an imported line's own account."
      - name: account_code
        data_type: string
        description: "Your code for the account, from the `accounts` seed or the imported line. Null if neither has one."
      - {name: account_name, data_type: string, description: Its name in the seed. Null where an imported line names the account.}
      - name: offering_dimension
        data_type: string
        description: "For revenue, your code for its offering, from the `dimensions` seed."
      - name: channel_dimension
        data_type: string
        description: "For revenue, your code for its channel, from the `dimensions` seed."
      - {name: currency_code, data_type: string, description: '{{ doc("currency_code") }}'}
      - {name: debit_amount, data_type: "decimal(18, 4)", description: "Debit, never negative."}
      - {name: credit_amount, data_type: "decimal(18, 4)", description: "Credit, never negative."}
      - name: rounded_amount
        data_type: decimal(18, 4)
        description: "Debit less credit, with each line first rounded to the currency's minor unit."
      - {name: _load_id, data_type: integer, description: The load that posted the lines.}
      - {name: restated_date, data_type: date, description: '{{ doc("restated_date") }}'}
      - {name: home_currency_code, data_type: string, description: '{{ doc("home_currency_code") }}'}
      - {name: home_debit_amount, data_type: "decimal(18, 4)", description: The debits in the home currency.}
      - {name: home_credit_amount, data_type: "decimal(18, 4)", description: The credits in the home currency.}
      - name: home_rounded_amount
        data_type: decimal(18, 4)
        description: "Debit less credit in the home currency, with each line first rounded to its minor unit."
      - {name: unconverted_count, data_type: bigint, description: The lines that lack a rate. The home amounts leave them out.}
