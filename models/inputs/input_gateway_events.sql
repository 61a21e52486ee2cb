-- One row per accepted row of each committed run, including reversed runs.
-- Generated from loader/landing/catalog/gateway-events.toml by `make generate`.
{{ bridgehead.typed_input(source('imports', 'import_gateway_events'), reversed=true) }}
