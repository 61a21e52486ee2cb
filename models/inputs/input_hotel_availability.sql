-- One row per accepted row of each committed run, except reversed runs.
-- Generated from loader/landing/catalog/hotel-availability.toml by `make generate`.
{{ bridgehead.typed_input(source('imports', 'import_hotel_availability')) }}
