-- One row per accepted row of each committed run, including reversed runs.
-- Generated from loader/landing/catalog/bank-statement.toml by `make generate`.
{{ bridgehead.typed_input(source('imports', 'import_bank_statement_statements'), reversed=true) }}
