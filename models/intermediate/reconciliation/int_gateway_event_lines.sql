-- The gateway lines that events imply. The latest event about an object decides, in whatever order they arrived.
with events as (

    select
        sent.*,
        {{ item_key('sent.organization_id', 'charge', ['sent.gateway', 'coalesce(sent.charge_id, sent.object_id)']) }}
            as charge_key,
        objects.meaning as line_type,
        case
            when statuses.meaning is not null then statuses.meaning
            when sent.object_status is not null and objects.meaning = 'dispute' then 'counts'
            when sent.object_status is not null then 'ignored'
        end as outcome,
        {{ imported_span('sent') }}
    from {{ ref('input_gateway_events') }} as sent
    {{ join_gateway_words('objects', 'sent', "'event_object'", 'sent.object_type') }}
    {{ join_gateway_words('statuses', 'sent', "concat(objects.meaning, '_status')", 'sent.object_status') }}
    where sent.is_counted

),

timed as (

    select
        *,
        case when line_type = 'charge' then coalesce(charge_id, object_id) else object_id end as source_id,
        outcome in ('counts', 'won', 'lost') as has_moved
    from ({{ over_time('events', 'charge_key') }}) as spanned
    where line_type is not null

),

-- Rank each object's events. Their times are whole seconds, so in a tie a final status comes first.
-- An event that shows a charge as paid outranks all others, since a paid charge cannot become unpaid.
ranked as (

    select
        *,
        max(case when line_type = 'charge' then narrative end) over (partition by charge_key, since)
            as charge_narrative,
        max(case when line_type = 'charge' then has_moved end) over (partition by charge_key, since) as is_paid,
        min(case when outcome = 'won' then event_at end) over (partition by charge_key, since, source_id)
            as won_at,
        row_number() over (
            partition by charge_key, since, line_type, source_id
            order by
                coalesce(line_type = 'charge' and has_moved, false) desc, object_type asc, event_at desc,
                coalesce(outcome in ('failed', 'won', 'lost'), false) desc,
                coalesce(has_moved, false) desc, event_id desc, _load_id desc, _row asc
        ) as recency
    from timed

),

-- Stripe reports the release of an uncaptured charge as a refund. No money moved, so it is left out.
standing as (

    select * from ranked
    where recency = 1 and has_moved and amount != 0 and (line_type != 'refund' or coalesce(is_paid, true))

),

unnamed as (

    {{ unnamed_refunds('ranked') }}

),

{#
The three sources of lines, each with SQL for the line's ID, type, source, instant and gross amount.
The second adds a line that returns the money of a dispute that was won. An event's fee and transaction belong only to
the first, which is the line of the event's own object.
#}
{% set sources = [
    ('standing', 'source_id', "case when line_type = 'payout' and amount < 0 then 'other' else line_type end",
        'source_id', 'created_at', "case when line_type = 'charge' then amount else -amount end"),
    ("standing where outcome = 'won'", "concat(source_id, ':won')", 'line_type', 'source_id', 'won_at', 'amount'),
    ('unnamed', "concat(source_id, ':', cast(refunded_amount as string))", "'refund'", 'null', 'event_at', '-rise')
] %}

lines as (

    {% for rows, line_id, line_type, source_id, instant, gross in sources %}
        select
            {{ item_key('organization_id', 'gateway', ['gateway', line_id]) }} as item_key,
            organization_id,
            gateway,
            {{ line_type }} as line_type,
            {{ source_id }} as source_id,
            {{ 'transaction_id' if loop.first else 'null' }} as transaction_id,
            payment_intent_id,
            {{ instant }} as created_at,
            currency_code,
            cast({{ gross }} as decimal(18, 4)) as gross_amount,
            cast({{ 'coalesce(fee_amount, 0)' if loop.first else 0 }} as decimal(18, 4)) as fee_amount,
            nullif(concat_ws('; ', nullif(narrative, charge_narrative), charge_narrative), '') as narrative,
            payout_date,
            payout_reference,
            _run_id,
            since as from_load,
            till as to_load
        from {{ rows }}
        {{ 'union all' if not loop.last }}
    {% endfor %}

)

select * from lines
