-- Matches several lines to one record when they add up to its amount, in either currency. Each line must have the
-- record's reference or, if it names no booking, the name of one of its customers. It must point in that way to no
-- other open record within the route's days or, if there is none, within 60 days. It declines when all such lines do
-- not add up exactly: it never looks for a subset that does.
{{ config(materialized=bridgehead.ephemeral_on_duckdb()) }}

with earlier as (

    select * from {{ ref('int_rule_references_in_a_batch') }}
    union all
    select * from {{ ref('int_rule_charges_and_interest') }}
    union all
    select * from {{ ref('int_rule_payer_name') }}

),

taken as (

    {{ matched_items('earlier') }}

),

items as (

    {{ unless_taken(ref('int_unmatched_items'), 'taken', [
        'organization_id', 'is_line', 'route', 'item_date', 'days_before', 'days_after', 'currency_code', 'amount',
        'paid_currency_code', 'paid_amount', 'word_type', 'word'
    ]) }}

),

-- A card payment's parts are gateway lines, and a refund's parts are money out.
keyed as (

    select
        *,
        concat_ws('|', organization_id, word_type, word, route = 'gateway', amount > 0) as match_key,
        {{ day_number('item_date') }} as period,
        days_before as periods_before,
        days_after as periods_after
    from items

),

{% set columns = ['is_line', 'match_key', 'period', 'periods_before', 'periods_after'] %}

pointing as (

    select item_key, {{ columns | join(', ') }}, from_load, to_load from keyed
    where word_type = 'reference'
    union all
    {{ unless_taken(
        "(select * from keyed where word_type = 'customer' and route != 'none')",
        "(select * from keyed where word_type = 'booking')",
        columns
    ) }}

),

chosen as (

    select * from ({{ candidates_of('pointing', reach='60', furthest=2) }}) as candidates
    where is_line and only_key is not null

),

-- A line has one row for each of the record's currencies in which it has an amount.
parts as (

    select
        line.item_key as line_key,
        record.item_key as record_key,
        record.either_currency_code,
        record.either_amount,
        {{ amount_in('line', 'record.either_currency_code') }} as part,
        {{ common_span(['pairs', 'line', 'record']) }}
    from ({{ spans('chosen', ['item_key', 'only_key']) }}) as pairs
    inner join items as line on pairs.item_key = line.item_key and line.word_type is null
    inner join ({{ in_either_currency('items') }}) as record
        on pairs.only_key = record.item_key and record.word_type is null
    where {{ overlap(['pairs', 'line', 'record']) }}

),

totals as (

    {{ spans('parts', ['record_key', 'either_currency_code', 'either_amount'], {
        'weight': 1, 'total': 'coalesce(part, 0)', 'unknown_count': 'case when part is null then 1 else 0 end'
    }) }}

),

settled as (

    select
        parts.line_key,
        parts.record_key,
        {{ common_span(['parts', 'totals']) }}
    from parts
    inner join totals
        on parts.record_key = totals.record_key and parts.either_currency_code = totals.either_currency_code
    where
        totals.weight > 1 and totals.unknown_count = 0 and totals.total = totals.either_amount
        and {{ overlap(['parts', 'totals']) }}

)

select
    line_key,
    record_key,
    'paid in parts' as rule_name,
    from_load,
    to_load
from ({{ spans('settled', ['line_key', 'record_key']) }}) as merged
