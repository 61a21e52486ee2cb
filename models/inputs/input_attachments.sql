-- One row per sha256, as last imported.
-- Generated from loader/landing/catalog/attachments.toml by `make generate`.
{{ bridgehead.typed_input(source('imports', 'import_attachments'), key=['sha256']) }}
