-- One row per supplier_id, document_number, line_date, booking_reference, ticket_number, currency_code, amount,
-- occurrence, as last imported.
-- Generated from loader/landing/catalog/supplier-statement.toml by `make generate`.
{{ bridgehead.typed_input(source('imports', 'import_supplier_statement'), key=['supplier_id', 'document_number',
    'line_date', 'booking_reference', 'ticket_number', 'currency_code', 'amount', 'occurrence']) }}
