models:
  - name: departures
    description: >
      Who is coming. One row per offering, day and time at which guests depart. Historical bookings give no ages.
    columns:
      - {name: organization_id, data_type: string, description: '{{ doc("organization_id") }}'}
      - {name: travel_date, data_type: date, description: Local day of travel.}
      - {name: offering_key, data_type: string, description: "Key of `dim_offerings`."}
      - {name: offering_name, data_type: string, description: "Name of the offering, or a stand-in."}
      - {name: party_count, data_type: bigint, description: Lines with guests on them.}
      - {name: guest_count, data_type: bigint, description: '{{ doc("guest_count") }}'}
      - {name: senior_count, data_type: bigint, description: Seniors among them.}
      - {name: adult_count, data_type: bigint, description: Adults among them.}
      - {name: student_count, data_type: bigint, description: Students among them.}
      - {name: child_count, data_type: bigint, description: Children among them.}
      - {name: infant_count, data_type: bigint, description: Infants among them.}
      - {name: travel_time, data_type: time, description: "The local time of departure, if it is known."}
