models:
  - name: int_frozen_closes
    description: >
      One row per close whose journal lines are stored.
    columns:
      - {name: organization_id, description: '{{ doc("organization_id") }}'}
      - {name: close_id, description: The close.}
      - {name: frozen_through, description: The last day for which its lines are still in force.}
