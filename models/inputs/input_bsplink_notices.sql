-- One row per notice_id, as last imported.
-- Generated from loader/landing/catalog/bsplink-notices.toml by `make generate`.
{{ bridgehead.typed_input(source('imports', 'import_bsplink_notices'), key=['notice_id']) }}
