models:
  - name: fct_transactions
    description: >
      One row per current transaction of a booking, pending and failed ones included.
    config:
      meta:
        primary_key: [transaction_key]
        power_bi:
          measures:
            - name: Transactions
              description: Transactions of any status.
              dax: COUNTROWS(fct_transactions)
            - name: Settled
              description: What completed transactions settled, net of refunds, in the booking's currency.
              dax: SUM(fct_transactions[settled_amount])
              currency: booking_currency_code
            - name: Commission
              description: Resellers' rate amounts, net of refunds, in the transaction's currency.
              dax: SUM(fct_transactions[commission_amount])
              currency: currency_code
    data_tests:
      - ties_to:
          name: fct_transactions_ties_to_core
          arguments:
            to: ref('booking_transactions')
            sums: {sent_amount: amount}
    columns:
      - name: transaction_key
        data_type: string
        description: "The booking's key, the transaction's ID, and its count among rows of that ID."
      - name: booking_key
        data_type: string
        description: '{{ doc("booking_key") }}'
        config: {meta: {references: fct_bookings.booking_key, power_bi: {relationship: inactive}}}
      - name: organization_id
        data_type: string
        description: '{{ doc("organization_id") }}'
        config: {meta: {references: dim_organizations.organization_id}}
      - {name: booking_id, data_type: string, description: Zaui's ID of the booking.}
      - {name: transaction_id, data_type: string, description: Zaui's ID of the transaction.}
      - {name: line_item_id, data_type: string, description: "The booking item that it is for, if it is for one."}
      - name: reseller_key
        data_type: string
        description: "The reseller, as a key of `dim_agents`."
        config: {meta: {references: dim_agents.agent_key}}
      - {name: is_resold, data_type: boolean, description: It names a reseller.}
      - name: occurred_date
        data_type: date
        description: Local day on which it took place.
        config: {meta: {references: dim_dates.date_day}}
      - {name: method_name, data_type: string, description: "Method, as the operator named it."}
      - name: method_type
        data_type: string
        description: "The kind of settlement, from the `payment_methods` seed. Null if unmapped."
      - name: ledger_entry
        data_type: string
        description: "Debit or credit. This, not the sign of the amount, gives the direction."
      - name: direction
        data_type: integer
        description: "1 for money in and -1 for money out, from the `ledger_entries` seed. Null if unmapped."
      - {name: transaction_status, data_type: string, description: Status in Zaui's own words.}
      - name: status_meaning
        data_type: string
        description: "`completed`, `pending` or `failed`, from the `statuses` seed. Null if unmapped."
      - name: currency_code
        data_type: string
        description: '{{ doc("currency_code") }}'
        config: {meta: {power_bi: {currency: true, relationship: inactive}}}
      - name: sent_amount
        data_type: decimal(18, 4)
        description: "The amount as Zaui sent it, to four decimals. Its sign does not give the direction."
      - name: signed_amount
        data_type: decimal(18, 4)
        description: "The amount, positive for money in, whatever its status."
      - name: booking_currency_code
        data_type: string
        description: "Currency of the booking, and of the settled amount."
        config: {meta: {power_bi: {currency: true}}}
      - name: settled_amount
        data_type: decimal(18, 4)
        description: "What it takes off the balance. 0 unless completed, and for a promise to pay later. For a transaction in another currency, its processed amount in whole minor units."
      - name: commission_amount
        data_type: decimal(38, 12)
        description: "The reseller's rate amount on a completed transaction, negative on a refund."
      - {name: processed_currency_code, data_type: string, description: Currency that it was processed in.}
      - name: processed_amount
        data_type: decimal(38, 18)
        description: "The amount times the exchange rate, where it was converted."
      - name: exchange_rate
        data_type: decimal(38, 18)
        description: "Units of the processed currency for one unit of `currency_code`."
      - {name: _row, data_type: integer, description: '{{ doc("file_row") }}'}
      - {name: _load_id, data_type: integer, description: '{{ doc("mart_load_id") }}'}
      - name: _converted_amount
        data_type: decimal(38, 12)
        description: "The amount before rounding, times the exchange rate. `data_quality` compares the processed amount with it."
      - name: _rounded_off_amount
        data_type: decimal(18, 6)
        description: "What the processed amount has beyond the whole minor units that it settles. Null if nothing."
      - {name: occurred_at, data_type: timestamptz, description: When it took place.}
      - {name: reseller_booking_reference, data_type: string, description: The reseller's own reference for the booking.}
      - {name: reseller_rate_name, data_type: string, description: Name of the reseller's rate.}
      - {name: reseller_rate, data_type: "decimal(38, 18)", description: The reseller's rate.}
      - name: sent_reseller_rate_amount
        data_type: decimal(38, 18)
        description: "What that rate comes to, as Zaui sent it, whatever the status. Add up `commission_amount` instead."
