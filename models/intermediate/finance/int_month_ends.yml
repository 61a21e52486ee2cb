models:
  - name: int_month_ends
    description: >
      One row per organization with foreign lines and month end that its cursor has passed.
    columns:
      - {name: organization_id, description: '{{ doc("organization_id") }}'}
      - {name: month_end, description: The last day of the month.}
      - {name: load_id, description: The package that passed it.}
      - {name: next_load_id, description: "The package that passed the next one, if any has."}
