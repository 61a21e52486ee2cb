models:
  - name: reconciliation_suggestions
    description: >
      One row per open bank or gateway line, candidate among its three best, and record of that candidate.
      `loader confirm` accepts one candidate of a line.
    columns:
      - {name: organization_id, data_type: string, description: '{{ doc("organization_id") }}'}
      - {name: line_key, data_type: string, description: "The line's `item_key`."}
      - {name: choice, data_type: integer, description: "The candidate's rank, from 1. It repeats for a day's takings."}
      - {name: record_key, data_type: string, description: "The record's `item_key`."}
      - {name: reasons, data_type: string, description: What speaks for and against the candidate.}
      - {name: account_name, data_type: string, description: The bank account or gateway.}
      - {name: line_date, data_type: date, description: The line's day.}
      - {name: currency_code, data_type: string, description: '{{ doc("currency_code") }}'}
      - {name: line_amount, data_type: "decimal(18, 4)", description: The line's amount.}
      - name: narrative
        data_type: string
        description: The line's own text.
        config: {tags: [personal]}
      - {name: candidate_currency_code, data_type: string, description: The currency in which the two are compared.}
      - {name: candidate_amount, data_type: "decimal(18, 4)", description: "What is open of the candidate's records, together."}
      - name: difference_amount
        data_type: decimal(18, 4)
        description: The line's amount less the candidate's, in that currency. Null if the line has no amount in it.
      - {name: record_type, data_type: string, description: "`payment`, `payout` or `transfer`."}
      - {name: record_name, data_type: string, description: "The payment's method, or the gateway."}
      - {name: record_date, data_type: date, description: The record's day.}
      - {name: record_amount, data_type: "decimal(18, 4)", description: "The record's amount, in its own currency."}
      - {name: booking_id, data_type: string, description: Zaui's ID of the booking.}
      - {name: item_reference, data_type: string, description: "The booking's reference, or the ID of the payout."}
