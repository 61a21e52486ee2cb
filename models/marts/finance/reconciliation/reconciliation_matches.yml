models:
  - name: reconciliation_matches
    description: >
      One row per line and record that it settles, as of the latest load.
    columns:
      - {name: organization_id, data_type: string, description: '{{ doc("organization_id") }}'}
      - {name: line_key, data_type: string, description: "The line's `item_key`."}
      - name: record_key
        data_type: string
        description: "The record's `item_key` or, for a document, the ticket's or the booking's key."
      - {name: rule_name, data_type: string, description: The rule that made the match.}
      - {name: line_type, data_type: string, description: What kind of line it is.}
      - {name: line_date, data_type: date, description: The line's local day.}
      - {name: currency_code, data_type: string, description: '{{ doc("currency_code") }}'}
      - name: line_amount
        data_type: decimal(18, 4)
        description: The line's amount. It repeats for each record of a batch.
      - {name: record_type, data_type: string, description: "`payment`, `payout`, `transfer`, `ticket` or `booking`."}
      - {name: record_date, data_type: date, description: The record's day.}
      - {name: record_currency_code, data_type: string, description: The record's currency.}
      - {name: record_amount, data_type: "decimal(18, 4)", description: The record's whole amount.}
      - name: share_amount
        data_type: decimal(18, 4)
        description: The part of it that this line settles, which is all of it unless several lines do. Null for a document.
      - name: difference_amount
        data_type: decimal(18, 4)
        description: >
          For a bank or gateway line that a person matched, its amount less what it settles, in its own currency. It
          repeats for each record of a batch. Null if they have no currency in common.
      - name: overbilled_amount
        data_type: decimal(18, 4)
        description: >
          The total billed for a ticket less its price, shown on the latest line that bills it. If the ticket is void
          or in another currency, it is the whole amount billed.
      - {name: booking_id, data_type: string, description: Zaui's ID of the booking.}
