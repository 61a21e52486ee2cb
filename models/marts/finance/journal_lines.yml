models:
  - name: journal_lines
    description: >
      The double-entry journal. One row per leg of a voucher. A voucher is one booking's entries of one
      kind, day and currency from one package, or one imported entry, and balances in that currency and in
      the home currency. A later change from Zaui adds lines. Nothing changes the lines of a closed month.
    config:
      meta:
        power_bi:
          measures:
            - name: Debits
              description: Debits in the home currency, on the day of posting.
              dax: IF(COUNT(journal_lines[home_debit_amount]) = COUNTROWS(journal_lines), SUM(journal_lines[home_debit_amount]))
              currency: home_currency_code
            - name: Credits
              description: Credits in the home currency, on the day of posting.
              dax: IF(COUNT(journal_lines[home_credit_amount]) = COUNTROWS(journal_lines), SUM(journal_lines[home_credit_amount]))
              currency: home_currency_code
            - name: Revenue
              description: What the bookings earned in the books, in the home currency. It is blank while a rate is missing.
              dax: CALCULATE([Credits] - [Debits], KEEPFILTERS(journal_lines[account_role] = "revenue"))
              currency: home_currency_code
    columns:
      - name: organization_id
        data_type: string
        description: '{{ doc("organization_id") }}'
        config: {meta: {references: dim_organizations.organization_id}}
      - name: voucher_id
        data_type: string
        description: >
          The booking's key and the package's place in the chain, or the run and the entry's ID; then the kind
          of entry, the original date and the currency.
      - name: posting_date
        data_type: date
        description: The day on which it is in the books.
        config: {meta: {references: dim_dates.date_day}}
      - name: original_date
        data_type: date
        description: The day on which it happened. Earlier than the posting date if that period was closed.
      - {name: entry_type, data_type: string, description: '{{ doc("entry_type") }}'}
      - {name: booking_key, data_type: string, description: '{{ doc("booking_key") }}'}
      - {name: booking_id, data_type: string, description: Zaui's ID of the booking.}
      - name: transaction_id
        data_type: string
        description: "Zaui's ID of the transaction, for payments and commission."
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
      - {name: foreign_currency_code, data_type: string, description: The other currency of a converted payment.}
      - name: foreign_amount
        data_type: decimal(38, 18)
        description: "The payment in that currency, positive for money in."
      - {name: _load_id, data_type: integer, description: The load that posted the line.}
      - {name: run_id, data_type: integer, description: "The import that the line is from, or that it takes back."}
      - {name: journal_id, data_type: string, description: '{{ doc("journal_id") }}'}
      - {name: description, data_type: string, description: '{{ doc("line_description") }}', config: {tags: [personal]}}
      - {name: restated_date, data_type: date, description: '{{ doc("restated_date") }}'}
      - name: home_currency_code
        data_type: string
        description: '{{ doc("home_currency_code") }}'
        config: {meta: {power_bi: {currency: true}}}
      - {name: exchange_rate, data_type: "decimal(38, 18)", description: '{{ doc("exchange_rate") }}'}
      - name: home_debit_amount
        data_type: decimal(18, 4)
        description: The debit in the home currency. Null on every line of a voucher that lacks a rate.
      - name: home_credit_amount
        data_type: decimal(18, 4)
        description: The credit in the home currency. Null on every line of a voucher that lacks a rate.
