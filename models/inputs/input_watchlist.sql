-- One row per accepted row of each committed run, except reversed runs.
-- Generated from loader/landing/catalog/watchlist.toml by `make generate`.
{{ bridgehead.typed_input(source('imports', 'import_watchlist')) }}
