-- One row per accepted row of each committed run, including reversed runs.
-- Generated from loader/landing/catalog/arc-report.toml by `make generate`.
with sent as (

    {{ bridgehead.imported(
        source('imports', 'import_arc_report'),
        reversed=true
    ) }}

)

select
    organization_id,
    document_number,
    transaction_code,
    cast(issue_date as date) as issue_date,
    cast(period_end as date) as period_end,
    agent_code,
    airline_code,
    record_locator,
    related_document_number,
    passenger_name,
    currency_code,
    cast(remittance_amount as decimal(18, 4)) as remittance_amount,
    cast(fare_amount as decimal(18, 4)) as fare_amount,
    cast(tax_amount as decimal(18, 4)) as tax_amount,
    cast(total_amount as decimal(18, 4)) as total_amount,
    cast(commission_amount as decimal(18, 4)) as commission_amount,
    _run_id,
    _row,
    _line,
    _load_id,
    _reversed_load_id
from sent
