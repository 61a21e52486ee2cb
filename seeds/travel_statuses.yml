seeds:
  - name: travel_statuses
    description: >
      Which airline memos post to the journal, and what suppliers' status codes mean for bookings, flights and tickets.
    config:
      schema: seeds
      tags: [imports]
      column_types: {organization_id: string, applies_to: string, status: string, meaning: string}
    data_tests:
      - bridgehead.mapped_once:
          name: travel_statuses_are_mapped_once
          arguments: {key: [applies_to, status]}
    columns:
      - name: organization_id
        description: Empty for every organization. A row that names one wins over a row that does not.
      - name: applies_to
        description: "`memo`, `booking`, `flight` or `ticket`."
      - name: status
        description: >
          One of a memo's four statuses, or a supplier's code, in any letter case. In a supplier's code, `%` stands
          for any text and `_` for any one character.
      - name: meaning
        description: >
          For a memo, `posted` or `not posted`. For a booking, `active` or `cancelled`. For a flight, `flown`,
          `no show`, `confirmed`, `waitlisted`, `requested` or `cancelled`. For a ticket, `issued`, `void`,
          `refunded` or `exchanged`. A status that is not listed counts as `posted`, `active`, `unknown` or `issued`.
