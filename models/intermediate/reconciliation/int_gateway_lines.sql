-- Each gateway line once: its latest version, though one that knows its payout is never lost to one that does not.
-- An event's line stands in until a settlement has it.
{% set columns = [
    'organization_id', 'gateway', 'line_type', 'line_date', 'created_at', 'currency_code', 'gross_amount',
    'fee_amount', 'net_amount', 'charged_amount', 'charged_currency_code', 'source_id', 'narrative', 'payout_id',
    'payout_date', 'payout_reference', 'provider_type'
] %}

with zones as (

    select
        runs.run_id,
        max_by(loads.time_zone, loads.load_id) as time_zone
    from {{ ref('stg_import_runs') }} as runs
    inner join {{ ref('int_loads') }} as loads on {{ same('runs', 'loads') }} and runs.load_id > loads.load_id
    where runs.kind in ('gateway-settlement', 'gateway-events')
    group by runs.run_id

),

sent as (

    select
        lines.*,
        {{ item_key('lines.organization_id', 'gateway', ['lines.gateway', 'lines.transaction_id']) }} as item_key,
        {{ business_day('lines.created_at', 'lines.created_date', 'zones.time_zone') }} as line_date,
        {{ imported_span('lines') }}
    from {{ ref('input_gateway_settlement') }} as lines
    inner join zones on lines._run_id = zones.run_id

),

told as (

    select
        lines.*,
        {{ local_date('lines.created_at', 'zones.time_zone') }} as line_date,
        cast(lines.gross_amount - lines.fee_amount as decimal(18, 4)) as net_amount,
        null as provider_type,
        null as charged_amount,
        null as charged_currency_code,
        case when lines.line_type = 'payout' then lines.source_id end as payout_id
    from {{ ref('int_gateway_event_lines') }} as lines
    inner join zones on lines._run_id = zones.run_id

),

{# What replaces an event's line: rows, and the condition on them. #}
{% set alike = same('told', 'other', ['gateway', 'line_type'])
    ~ ' and sign(told.gross_amount) = sign(other.gross_amount) and ' %}
{% set replacements = [
    ('sent', 'told.item_key = other.item_key'),
    ('sent', alike ~ 'told.source_id = other.source_id'),
    ('sent', alike ~ 'told.transaction_id = other.transaction_id'),
    ('sent', alike ~ "told.payment_intent_id = other.source_id and told.line_type = 'charge'"),
    ('sent', alike ~ 'told.payout_id = other.payout_id'),
    ('told', alike ~ 'told.source_id = other.payment_intent_id')
] %}
{# A refund that no event names goes by its day and amount. One that was converted has no amount to compare. #}
{% for days in [-1, 0, 1] %}
    {% do replacements.append(('sent', alike ~ 'told.source_id is null
        and other.line_date = told.line_date + ' ~ days ~ '
        and (told.gross_amount = coalesce(other.charged_amount, other.gross_amount)
        or told.currency_code != coalesce(other.charged_currency_code, other.currency_code))')) %}
{% endfor %}

replaced as (

    {% for rows, condition in replacements %}
        select
            told.item_key,
            {{ common_span(['told', 'other']) }}
        from told
        inner join {{ rows }} as other on {{ condition }}
        where {{ overlap(['told', 'other']) }}
        {{ 'union all' if not loop.last }}
    {% endfor %}

)

{{ prevailing('sent', 'item_key', 'payout_id is null, _load_id desc, _row', columns) }}

union all

{{ unless_taken('told', 'replaced', columns) }}
