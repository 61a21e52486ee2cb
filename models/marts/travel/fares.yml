models:
  - name: fares
    description: >
      One row per fare or priced service, of a booking or of an offer. Its amounts are for all its
      passengers.
    columns:
      - {name: organization_id, data_type: string, description: '{{ doc("organization_id") }}'}
      - {name: supplier_ref, data_type: string, description: "The supplier's order ID, offer ID or record locator."}
      - {name: fare_id, data_type: string, description: The fare's key within its booking or offer.}
      - {name: is_offer, data_type: boolean, description: "True if the fare was only quoted, and not booked."}
      - {name: expires_at, data_type: timestamptz, description: When an offer lapses.}
      - {name: route, data_type: string, description: "The flights of its booking or offer, such as `LHR-BCN BCN-LHR`."}
      - name: passenger_name
        data_type: string
        description: "The passenger, if it is for one."
        config: {tags: [personal]}
      - {name: passenger_type, data_type: string, description: "Such as `ADT`, `CHD` or `INF`."}
      - {name: passenger_count, data_type: integer, description: How many passengers a fare is for.}
      - {name: fare_basis, data_type: string, description: The fare's basis codes.}
      - {name: currency_code, data_type: string, description: The currency of payment.}
      - {name: base_amount, data_type: "decimal(18, 4)", description: Its price before taxes.}
      - {name: tax_amount, data_type: "decimal(18, 4)", description: Its taxes and charges.}
      - {name: total_amount, data_type: "decimal(18, 4)", description: Its price.}
      - {name: updated_at, data_type: timestamptz, description: The time of the newest document that mentions it.}
      - {name: _run_id, data_type: integer, description: The import that last updated it.}
