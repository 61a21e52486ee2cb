models:
  - name: int_open_periods
    description: >
      One row per load that arrived after a period had been closed, and one per organization for how its
      periods stand now.
    columns:
      - {name: organization_id, description: '{{ doc("organization_id") }}'}
      - {name: load_id, description: "The package, import or reversal. Null in the row for now."}
      - {name: first_open_date, description: The first day that is not in a closed period.}
