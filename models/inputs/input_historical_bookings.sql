-- One row per booking_id, as last imported.
-- Generated from loader/landing/catalog/historical-bookings.toml by `make generate`.
{{ bridgehead.typed_input(source('imports', 'import_historical_bookings'), key=['booking_id']) }}
