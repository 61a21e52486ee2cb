models:
  - name: export_blockers
    description: >
      One row per problem that blocks an export.
    columns:
      - {name: target, data_type: string, description: "The accounting system, as named to `loader export`."}
      - {name: organization_id, data_type: string, description: '{{ doc("organization_id") }}'}
      - {name: seed, data_type: string, description: The seed to edit.}
      - {name: problem, data_type: string, description: What is wrong.}
      - {name: found_value, data_type: string, description: The value at issue.}
      - {name: advice, data_type: string, description: "What to do, where editing the seed is not all."}
