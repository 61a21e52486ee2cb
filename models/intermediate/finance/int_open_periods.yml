models:
  - name: int_open_periods
    description: >
      One row per load that arrived after a period had been closed, and one per organization for the
      current state of its periods.
    columns:
      - {name: organization_id, description: '{{ doc("organization_id") }}'}
      - {name: load_id, description: "The package, import or reversal. Null in the row for now."}
      - {name: closed_through, description: The last closed day.}
      - {name: first_open_date, description: The first day that is not in a closed period.}
