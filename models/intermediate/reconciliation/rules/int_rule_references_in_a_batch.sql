-- Matches a bank line to all the open records that its text names within 60 days, when there are several and they add
-- up to its amount. Card payments, records with no amount in its currency and records that a second bank line names
-- are left out of the sum. It declines when the rest do not add up exactly: it never looks for a subset that does.
{{ config(materialized=bridgehead.ephemeral_on_duckdb()) }}

with items as (

    select * from {{ ref('int_unmatched_items') }}
    where route != 'gateway'

),

named as (

    select
        *,
        concat_ws('|', organization_id, word, either_currency_code) as match_key,
        {{ day_number('item_date') }} as period,
        60 as periods_before,
        60 as periods_after
    from ({{ in_either_currency('items') }}) as priced
    where word_type = 'reference'

),

members as (

    select
        line.item_key as line_key,
        record.item_key as record_key,
        line.amount as line_amount,
        {{ amount_in('record', 'line.currency_code') }} as amount,
        {{ common_span(['candidates', 'line', 'record']) }}
    from ({{ candidates_of('named') }}) as candidates
    inner join items as record on candidates.item_key = record.item_key and record.word_type is null  -- noqa: AL04
    inner join items as line on candidates.only_key = line.item_key and line.word_type is null  -- noqa: AL04
    where not candidates.is_line and {{ overlap(['candidates', 'line', 'record']) }}

),

totals as (

    {{ spans('members', ['line_key', 'line_amount'], {'weight': 1, 'amount': 'amount'}) }}

)

select
    members.line_key,
    members.record_key,
    'references in a batch' as rule_name,
    {{ common_span(['members', 'totals']) }}
from members
inner join totals on members.line_key = totals.line_key
where totals.weight > 1 and totals.amount = totals.line_amount and {{ overlap(['members', 'totals']) }}
