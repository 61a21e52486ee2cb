-- Applies the decisions that people have imported. A `match` decision settles its line with the record that it
-- names, whatever their amounts. Several lines may settle one record. It declines when the record no longer exists,
-- and when several lines claim it that cannot be its parts: one of them also claims another record, or one covers the
-- record alone and together they do not come to its amount.
-- Every decision also gets a row of its own, which keeps its line and record away from the later rules.
{{ config(materialized=bridgehead.ephemeral_on_duckdb()) }}

with items as (

    select * from {{ ref('int_items_to_match') }}

),

decided as (

    select
        decisions.line_key,
        decisions.record_key,
        decisions.action,
        items.currency_code,
        items.amount,
        items.paid_currency_code,
        items.paid_amount,
        {{ common_span(['decisions', 'items']) }}
    from {{ ref('int_decisions') }} as decisions
    inner join items on decisions.line_key = items.item_key
    where {{ overlap(['decisions', 'items']) }}

),

{% set as_paid = amount_in('decided', 'record.paid_currency_code') %}

claimed as (

    select
        decided.line_key,
        decided.record_key,
        lines.weight > 1 as is_batch,
        coalesce({{ as_paid }}, {{ amount_in('decided', 'record.currency_code') }}, 0) as part,
        case when {{ as_paid }} is null then record.amount else record.paid_amount end as whole,
        {{ common_span(['decided', 'lines', 'record']) }}
    from decided
    inner join ({{ spans('decided', ['line_key']) }}) as lines on decided.line_key = lines.line_key  -- noqa: ST05
    inner join items as record on decided.record_key = record.item_key
    where {{ overlap(['decided', 'lines', 'record']) }}

),

-- `weight` is the number of lines that claim the record.
claims as (

    {{ spans('claimed', ['record_key'], {
        'weight': 1,
        'total': 'part',
        'batch_count': 'case when is_batch then 1 else 0 end',
        'covering_count': 'case when abs(part) >= abs(whole) then 1 else 0 end',
        'wholes': 'whole'
    }) }}

)

select
    claimed.line_key,
    claimed.record_key,
    'confirmed' as rule_name,
    {{ common_span(['claimed', 'claims']) }}
from claimed
inner join claims on claimed.record_key = claims.record_key
where
    {{ overlap(['claimed', 'claims']) }}
    and (
        claims.weight = 1
        or (claims.batch_count = 0 and (claims.covering_count = 0 or claims.total * claims.weight = claims.wholes))
    )

union all

select
    line_key,
    record_key,
    case action
        when 'charge' then 'bank_charges'
        when 'interest' then 'interest'
        when 'ignore' then 'ignored'
        else 'held'
    end as rule_name,
    from_load,
    to_load
from decided
