-- One row per accepted row of each committed run, except reversed runs.
-- Generated from loader/landing/catalog/screening-decisions.toml by `make generate`.
{{ bridgehead.typed_input(source('imports', 'import_screening_decisions')) }}
