-- One row per accepted row of each committed run, including reversed runs.
-- Generated from loader/landing/catalog/gateway-events.toml by `make generate`.
with sent as (

    {{ bridgehead.imported(
        source('imports', 'import_gateway_events'),
        reversed=true
    ) }}

)

select
    organization_id,
    gateway,
    event_id,
    event_type,
    cast(event_at as {{ bridgehead.type_instant() }}) as event_at,
    cast(is_live as boolean) as is_live,
    cast(is_counted as boolean) as is_counted,
    object_type,
    object_id,
    object_status,
    charge_id,
    payment_intent_id,
    transaction_id,
    cast(created_at as {{ bridgehead.type_instant() }}) as created_at,
    currency_code,
    cast(amount as decimal(18, 4)) as amount,
    cast(fee_amount as decimal(18, 4)) as fee_amount,
    cast(refunded_amount as decimal(18, 4)) as refunded_amount,
    cast(refunded_before_amount as decimal(18, 4)) as refunded_before_amount,
    narrative,
    cast(payout_date as date) as payout_date,
    payout_reference,
    _run_id,
    _row,
    _line,
    _load_id,
    _reversed_load_id
from sent
