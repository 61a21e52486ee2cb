seeds:
  - name: travel_statuses
    description: >
      Which billed documents are memos, which memos post to the journal, and what suppliers' status codes mean for
      bookings, flights and tickets.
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
        description: "`document`, `memo word`, `memo`, `booking`, `flight` or `ticket`."
      - name: status
        description: >
          In any letter case. For a document, its transaction code or the code's first three letters. For a memo word,
          a status as a list of memos writes it. For a memo, one of its four statuses. Otherwise a supplier's code, in
          which `%` stands for any text and `_` for any one character.
      - name: meaning
        description: >
          For a document, `sale`, `refund`, `debit memo`, `credit memo` or `other`. For a memo word, `open`, `billed`,
          `disputed` or `cancelled`. For a memo, `posted` or `not posted`. For a booking, `active` or `cancelled`. For a
          flight, `flown`, `no show`, `confirmed`, `waitlisted`, `requested` or `cancelled`. For a ticket, `issued`,
          `void`, `refunded` or `exchanged`. If they are not listed, a document is `other`, a memo `posted`, a booking
          `active`, a flight `unknown` and a ticket `issued`.
