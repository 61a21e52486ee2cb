models:
  - name: int_rate_changes
    description: >
      One row per load that changes a rate which a posted line may have used.
    columns:
      - {name: load_id, description: "The import of rates, or its reversal."}
      - {name: first_affected_load_id, description: The first load whose lines must be valued again.}
