-- One row per accepted row of each committed run, including reversed runs.
-- Generated from loader/landing/catalog/arc-report.toml by `make generate`.
{{ bridgehead.typed_input(source('imports', 'import_arc_report'), reversed=true) }}
