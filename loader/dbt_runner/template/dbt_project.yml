# This file is yours: Bridgehead never changes it.
name: warehouse
profile: bridgehead

vars:
  fiscal_year_start_month: 1

flags:
  send_anonymous_usage_stats: false
  log_level_file: info
  require_ref_searches_node_package_before_root: true

# A night does not need Bridgehead's unit tests. To run them: dbt test --vars '{unit_tests: true}'
unit_tests:
  bridgehead:
    +enabled: "{{ var('unit_tests', false) | as_bool }}"
