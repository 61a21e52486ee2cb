-- One row per accepted row of each committed run, including reversed runs.
-- Generated from loader/landing/catalog/gateway-settlement.toml by `make generate`.
with sent as (

    {{ bridgehead.imported(
        source('imports', 'import_gateway_settlement'),
        reversed=true
    ) }}

)

select
    organization_id,
    gateway,
    transaction_id,
    line_type,
    provider_type,
    provider_status,
    cast(created_at as {{ bridgehead.type_instant() }}) as created_at,
    cast(created_date as date) as created_date,
    currency_code,
    cast(gross_amount as decimal(18, 4)) as gross_amount,
    cast(fee_amount as decimal(18, 4)) as fee_amount,
    cast(net_amount as decimal(18, 4)) as net_amount,
    cast(charged_amount as decimal(18, 4)) as charged_amount,
    charged_currency_code,
    source_id,
    narrative,
    payout_id,
    cast(payout_date as date) as payout_date,
    payout_reference,
    word_list,
    _run_id,
    _row,
    _line,
    _load_id,
    _reversed_load_id
from sent
