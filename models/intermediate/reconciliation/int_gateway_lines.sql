-- Each gateway line once: its latest version, though one that knows its payout is never lost to one that does not.
with zones as (

    select
        runs.run_id,
        max_by(loads.time_zone, loads.load_id) as time_zone
    from {{ ref('stg_import_runs') }} as runs
    inner join {{ ref('int_loads') }} as loads on {{ same('runs', 'loads') }} and runs.load_id > loads.load_id
    where runs.kind = 'gateway-settlement'
    group by runs.run_id

),

sent as (

    select
        lines.*,
        {{ item_key('lines.organization_id', 'gateway', ['lines.gateway', 'lines.transaction_id']) }} as item_key,
        coalesce({{ local_date('lines.created_at', 'zones.time_zone') }}, lines.created_date) as line_date,
        {{ imported_span('lines') }}
    from {{ ref('input_gateway_settlement') }} as lines
    inner join zones on lines._run_id = zones.run_id

)

{{ prevailing('sent', 'item_key', 'payout_id is null, _load_id desc, _row', [
    'organization_id', 'gateway', 'line_type', 'line_date', 'created_at', 'currency_code', 'gross_amount',
    'fee_amount', 'net_amount', 'charged_amount', 'charged_currency_code', 'source_id', 'narrative', 'payout_id',
    'payout_date', 'payout_reference'
]) }}
