models:
  - name: exported_bookings
    description: >
      Traces an exported file to its bookings. One row per exported voucher, account and journal line behind it. Filter
      it by `voucher`.
    columns:
      - {name: target, data_type: string, description: "The accounting system, as named to `loader export`."}
      - {name: organization_id, data_type: string, description: '{{ doc("organization_id") }}'}
      - {name: batch_id, data_type: integer, description: The number of the batch.}
      - {name: voucher, data_type: string, description: "The exported voucher, without the suffix of a split part."}
      - name: account
        data_type: string
        description: "The account as the target knows it: by name for QuickBooks, otherwise by code."
      - name: is_reclassification
        data_type: boolean
        description: "It corrects an earlier batch, after the journal changed."
      - {name: booking_id, data_type: string, description: Zaui's ID of the booking.}
      - {name: voucher_id, data_type: string, description: The journal's own voucher.}
      - name: original_date
        data_type: date
        description: The day on which it happened. Earlier than the posting date if that period was closed.
      - {name: account_role, data_type: string, description: '{{ doc("account_role") }}'}
      - name: detail
        data_type: string
        description: "The method, tax name, offering or reseller that it is for, if any."
      - name: offering_dimension
        data_type: string
        description: "For revenue, your code for its offering, from the `dimensions` seed."
      - name: channel_dimension
        data_type: string
        description: "For revenue, your code for its channel, from the `dimensions` seed."
      - {name: currency_code, data_type: string, description: '{{ doc("currency_code") }}'}
      - {name: debit_amount, data_type: "decimal(18, 4)", description: "Debit, never negative."}
      - {name: credit_amount, data_type: "decimal(18, 4)", description: "Credit, never negative."}
      - name: exported_amount
        data_type: decimal(18, 4)
        description: >
          Its share of the exported line, in its own currency: rounded, debits positive, and reversed on the account
          that a reclassification leaves. Zero where a correction is not a plain move between accounts.
      - {name: run_id, data_type: integer, description: "The import that the line is from, or that it takes back."}
      - {name: journal_id, data_type: string, description: '{{ doc("journal_id") }}'}
      - {name: description, data_type: string, description: '{{ doc("line_description") }}', config: {tags: [personal]}}
      - {name: exported_home_amount, data_type: "decimal(18, 4)", description: Its share in the home currency.}
