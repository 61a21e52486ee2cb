-- One row per accepted row of each committed run, including reversed runs.
-- Generated from loader/landing/catalog/manual-journal.toml by `make generate`.
{{ bridgehead.typed_input(source('imports', 'import_manual_journal'), reversed=true) }}
