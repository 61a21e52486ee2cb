-- One row per kind, as last imported.
-- Generated from loader/landing/catalog/approval-thresholds.toml by `make generate`.
{{ bridgehead.typed_input(source('imports', 'import_approval_thresholds'), key=['kind']) }}
