-- One row per gateway line and span of loads. A line's latest version applies, except that a version with a
-- payout ID wins over a later one without, and one from a whole payout over one from a part of it. A line that comes
-- from an event applies until a settlement replaces it.
{% set columns = [
    'organization_id', 'gateway', 'line_type', 'line_date', 'created_at', 'currency_code', 'gross_amount',
    'fee_amount', 'net_amount', 'charged_amount', 'charged_currency_code', 'source_id', 'narrative', 'payout_id',
    'payout_date', 'payout_reference', 'provider_type', 'has_more'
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

-- A line that names a word list takes its type from the seed. Any other line keeps the type that it was imported with.
typed as (

    select
        imported.*,
        case when imported.word_list is null then imported.line_type else coalesce(words.meaning, 'other') end
            as seeded_type
    from {{ ref('input_gateway_settlement') }} as imported
    {{ join_gateway_words('words', 'imported', 'imported.word_list', 'imported.provider_type') }}

),

sent as (

    select
        {% for column in columns if column not in ('line_type', 'line_date', 'narrative') -%}
            lines.{{ column }},
        {% endfor -%}
        lines.transaction_id,
        lines._load_id,
        lines._row,
        -- A report with no descriptions does not take away what an earlier one gave.
        coalesce(lines.narrative, max(lines.narrative) over (
            partition by lines.organization_id, lines.gateway, lines.transaction_id order by lines._load_id
        )) as narrative,
        lines.seeded_type as line_type,
        {{ item_key('lines.organization_id', 'gateway', ['lines.gateway', 'lines.transaction_id']) }} as item_key,
        {{ business_day('lines.created_at', 'lines.created_date', 'zones.time_zone') }} as line_date,
        {{ imported_span('lines') }}
    from typed as lines
    inner join zones on lines._run_id = zones.run_id

),

from_events as (

    select
        lines.*,
        {{ local_date('lines.created_at', 'zones.time_zone') }} as line_date,
        cast(lines.gross_amount - lines.fee_amount as decimal(18, 4)) as net_amount,
        -- The only event that makes an `other` line is a payout that draws on the bank account.
        case when lines.line_type = 'other' then 'payout' end as provider_type,
        null as has_more,
        null as charged_amount,
        null as charged_currency_code,
        case when lines.line_type = 'payout' then lines.source_id end as payout_id
    from {{ ref('int_gateway_event_lines') }} as lines
    inner join zones on lines._run_id = zones.run_id

),

{# Each way in which another line replaces an event's line: where that line is, and the join condition. #}
{% set alike = same('event_line', 'other', ['gateway', 'line_type'])
    ~ ' and sign(event_line.gross_amount) = sign(other.gross_amount) and ' %}
{% set replacements = [
    ('sent', 'event_line.item_key = other.item_key'),
    ('sent', alike ~ 'event_line.source_id = other.source_id'),
    ('sent', alike ~ 'event_line.transaction_id = other.transaction_id'),
    ('sent', alike ~ "event_line.payment_intent_id = other.source_id and event_line.line_type = 'charge'"),
    ('sent', alike ~ 'event_line.payout_id = other.payout_id'),
    ('from_events', alike ~ 'event_line.source_id = other.payment_intent_id')
] %}
{# A refund without an ID is matched by day and amount, or by day alone if the currencies differ. #}
{% for days in [-1, 0, 1] %}
    {% do replacements.append(('sent', alike ~ 'event_line.source_id is null
        and other.line_date = event_line.line_date + ' ~ days ~ '
        and (event_line.gross_amount = coalesce(other.charged_amount, other.gross_amount)
        or event_line.currency_code != coalesce(other.charged_currency_code, other.currency_code))')) %}
{% endfor %}

replaced as (

    {% for rows, condition in replacements %}
        select
            event_line.item_key,
            {{ common_span(['event_line', 'other']) }}
        from from_events as event_line
        inner join {{ rows }} as other on {{ condition }}
        where {{ overlap(['event_line', 'other']) }}
        {{ 'union all' if not loop.last }}
    {% endfor %}

),

lines as (

    {{ prevailing('sent', 'item_key', 'payout_id is null, coalesce(has_more, false), _load_id desc, _row', columns) }}
    union all
    {{ unless_taken('from_events', 'replaced', columns) }}

)

-- Charges, refunds and payouts post through their matches and `int_payouts`, so they have no role here.
select
    lines.*,
    case case when lines.line_type = 'other' then coalesce(words.meaning, 'suspense') else lines.line_type end
        when 'fee' then 'gateway_fees'
        when 'dispute' then 'chargebacks'
        when 'adjustment' then 'gateway_adjustments'
        when 'bank_transfer' then 'payouts_in_transit'
        when 'reserve' then 'gateway_reserve'
        when 'advance' then 'gateway_advance'
        when 'conversion' then 'exchange_difference'
        when 'suspense' then 'suspense'
    end as posts_to
from lines
{{ join_gateway_words('words', 'lines', "'other_line'", 'lines.provider_type') }}
