-- One row per accepted row of each committed run, including reversed runs.
-- Generated from loader/landing/catalog/gateway-settlement.toml by `make generate`.
{{ bridgehead.typed_input(source('imports', 'import_gateway_settlement'), reversed=true) }}
