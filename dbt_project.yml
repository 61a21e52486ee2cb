name: bridgehead
profile: bridgehead
require-dbt-version: [">=1.11.0", "<2.0.0"]

test-paths: [tests/dbt]

flags:
  send_anonymous_usage_stats: false
  log_level_file: info

on-run-start:
  - "{{ bridgehead.start_run() }}"
on-run-end:
  - "{{ bridgehead.finish_run(results) }}"

# On DuckDB, tables and incremental models use dbt's own materializations. The `bridgehead_` ones are
# in macros/view.sql and macros/spark/materialize.sql.
models:
  bridgehead:
    +on_schema_change: sync_all_columns
    +pre-hook: "{{ bridgehead.reset_table_if_starting_over() }}"
    +post-hook: "{{ bridgehead.record_progress() }}"
    staging:
      +schema: staging
      +materialized: bridgehead_view
      +docs: {node_color: "#7f8c9b"}
    inputs:
      +tags: [imports]
      +materialized: bridgehead_view
      +docs: {node_color: "#2f8f6f"}
    core:
      +schema: core
      +materialized: &incremental "{{ 'bridgehead_incremental' if target.type == 'spark' else 'incremental' }}"
      +tags: [canonical]
      +docs: {node_color: "#7a4fc9"}
    intermediate:
      +schema: intermediate
      +materialized: bridgehead_view
      +docs: {node_color: "#7f8c9b"}
      # Spark stores other views as tables. These are large, and read a few loads at a time.
      int_bookings: &stays_a_view {+meta: {stays_a_view: true}}
      finance:
        int_booking_entries: *stays_a_view
      reconciliation:
        +tags: [imports]
        +materialized: *incremental
        +incremental_strategy: rebuild
    marts:
      +materialized: "{{ 'bridgehead_table' if target.type == 'spark' else 'table' }}"
      +docs: {node_color: "#b8741a"}
      +contract: {enforced: true}
      +on_schema_change: append_new_columns
      bi:
        +schema: bi
        facts:
          +materialized: *incremental
          +incremental_strategy: replace_by_key
          +unique_key: [organization_id, booking_id]
        dimensions:
          +materialized: *incremental
          +incremental_strategy: replace_by_key
        history:
          +materialized: *incremental
          +incremental_strategy: append_loads
        reports:
          +materialized: bridgehead_view
      finance:
        +schema: finance
        reports:
          +materialized: bridgehead_view
        close:
          # Steps to the trial balance, and what `loader period` reads for one month. They are not published.
          +materialized: bridgehead_view
          +schema: intermediate
          +contract: {enforced: false}
          +meta: {stays_a_view: true}
        reconciliation:
          +tags: [imports]
          # These are for `loader erase`. They are not published.
          booking_mentions: &unpublished {+schema: intermediate, +contract: {enforced: false}}
          line_bookings: *unpublished
          line_copies: *unpublished
        exports:
          +materialized: bridgehead_view
          # These are steps from the journal to `unexported_amounts`. They are not published.
          export_dues: *unpublished
          export_differences: *unpublished
          export_scopes: *unpublished
      travel:
        +schema: travel
        +materialized: bridgehead_view
        +tags: [imports]
      d365:
        +schema: d365
        +materialized: bridgehead_view
      ops:
        # `ops` itself is the loader's.
        +schema: monitoring

# They test logic, which does not change from night to night: dbt test --vars '{unit_tests: true}'
unit_tests:
  bridgehead:
    +enabled: "{{ var('unit_tests', false) | as_bool }}"
