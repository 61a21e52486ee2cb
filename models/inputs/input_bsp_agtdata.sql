-- One row per accepted row of each committed run, including reversed runs.
-- Generated from loader/landing/catalog/bsp-agtdata.toml by `make generate`.
{{ bridgehead.typed_input(source('imports', 'import_bsp_agtdata'), reversed=true) }}
