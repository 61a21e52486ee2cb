models:
  - name: tickets
    description: >
      One row per ticket or EMD.
    columns:
      - {name: organization_id, data_type: string, description: '{{ doc("organization_id") }}'}
      - {name: ticket_key, data_type: string, description: "Its `record_key` in `reconciliation_matches`."}
      - {name: ticket_number, data_type: string, description: "The ticket or EMD: 13 digits, with no check digit."}
      - name: primary_ticket_number
        data_type: string
        description: "For a conjunction ticket, the one that carries the price."
      - {name: supplier_ref, data_type: string, description: "The supplier's order ID, offer ID or record locator."}
      - {name: record_locator, data_type: string, description: "The GDS's record locator, or the airline's if there is none."}
      - {name: booking_id, data_type: string, description: "Zaui's ID of the booking, if a reference leads to one."}
      - {name: ticket_status, data_type: string, description: "`issued`, `void`, `refunded` or `exchanged`."}
      - {name: supplier_status, data_type: string, description: "Its status, in the supplier's own codes."}
      - name: passenger_name
        data_type: string
        description: "The passenger, as SURNAME/GIVEN."
        config: {tags: [personal]}
      - {name: carrier_code, data_type: string, description: "The airline that issued it, if the document says."}
      - {name: issue_date, data_type: date, description: The ticket's day of issue.}
      - {name: currency_code, data_type: string, description: The currency of payment.}
      - {name: base_amount, data_type: "decimal(18, 4)", description: Its price before taxes.}
      - {name: tax_amount, data_type: "decimal(18, 4)", description: Its taxes and charges.}
      - {name: total_amount, data_type: "decimal(18, 4)", description: "Its price, if the document gives one."}
      - {name: updated_at, data_type: timestamptz, description: The time of the newest document that mentions it.}
      - {name: _run_id, data_type: integer, description: The import that last updated it.}
