-- One row per accepted row of each committed run, including reversed runs.
-- Generated from loader/landing/catalog/opening-balances.toml by `make generate`.
{{ bridgehead.typed_input(source('imports', 'import_opening_balances'), reversed=true) }}
