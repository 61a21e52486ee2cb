-- One row per supplier_id, document_number, line_date, booking_reference, ticket_number, currency_code, amount,
-- occurrence, as last imported.
-- Generated from loader/landing/catalog/supplier-statement.toml by `make generate`.
with sent as (

    {{ bridgehead.imported(
        source('imports', 'import_supplier_statement'),
        key=['supplier_id', 'document_number', 'line_date', 'booking_reference', 'ticket_number', 'currency_code',
        'amount', 'occurrence']
    ) }}

)

select
    organization_id,
    supplier_id,
    document_number,
    cast(line_date as date) as line_date,
    booking_reference,
    ticket_number,
    currency_code,
    cast(amount as decimal(18, 4)) as amount,
    cast(charge_amount as decimal(18, 4)) as charge_amount,
    cast(credit_amount as decimal(18, 4)) as credit_amount,
    cast(balance_amount as decimal(18, 4)) as balance_amount,
    narrative,
    cast(occurrence as integer) as occurrence,
    _run_id,
    _row,
    _line,
    _load_id
from sent
