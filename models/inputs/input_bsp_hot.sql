-- One row per accepted row of each committed run, including reversed runs.
-- Generated from loader/landing/catalog/bsp-hot.toml by `make generate`.
{{ bridgehead.typed_input(source('imports', 'import_bsp_hot'), reversed=true) }}
