-- Matches a bank line to a payment of its amount, in either currency, within 60 days, when the line has the name of a
-- customer on that booking. One within the route's days wins, and a tie is left for a person. The import found the
-- names and kept only the customers' IDs, so erasing a customer changes no match.
-- A line that names another booking comes last. It is matched only if that reference is this payment's, mistyped, and
-- the payer is not on the other booking too. A line is declined while another open payment fits it better.
{{ config(materialized=bridgehead.ephemeral_on_duckdb()) }}

with items as (

    select * from {{ ref('int_unmatched_items') }}

),

earlier as (

    select * from {{ ref('int_rule_reference') }}
    where rule_name = 'named' and line_key is null
    union all
    select * from {{ ref('int_rule_references_in_a_batch') }}
    union all
    select * from {{ ref('int_rule_charges_and_interest') }}

),

naming as (

    select
        line_key as item_key,
        from_load,
        to_load
    from {{ ref('int_rule_reference') }}
    where rule_name = 'named' and line_key is not null

),

payers as (

    select
        *,
        concat_ws('|', organization_id, word, either_currency_code, either_amount) as match_key,
        {{ day_number('item_date') }} as period,
        days_before as periods_before,
        days_after as periods_after
    from ({{ in_either_currency('items') }}) as priced
    where word_type = 'customer' and route != 'none'

),

{% set columns = ['is_line', 'match_key', 'period', 'periods_before', 'periods_after'] %}

untaken as (

    {{ unless_taken('payers', '(' ~ matched_items('earlier') ~ ')', columns) }}

),

eligible as (

    select
        *,
        1 as preference
    from ({{ unless_taken('untaken', 'naming', columns) }}) as plain
    union all
    select
        *,
        3 as preference
    from (
        select
            untaken.item_key,
            untaken.{{ columns | join(', untaken.') }},
            {{ common_span(['untaken', 'naming']) }}
        from untaken
        inner join naming on untaken.item_key = naming.item_key
        where {{ overlap(['untaken', 'naming']) }}
    ) as doubtful

),

pairs as (

    select
        line_key as item_key,
        record_key,
        from_load,
        to_load
    from ({{ only_candidates('eligible', closeness='preference', reach='60', furthest=4) }}) as found

),

mistyped as (

    select
        pairs.item_key,
        {{ common_span(['pairs', 'written', 'own']) }}
    from pairs
    inner join items as written on pairs.item_key = written.item_key and written.word_type = 'booking'
    inner join items as own on pairs.record_key = own.item_key and own.word_type = 'reference'
    where {{ is_mistyped('written.word', 'own.word') }} and {{ overlap(['pairs', 'written', 'own']) }}

),

barred as (

    {{ unless_taken('naming', 'mistyped', []) }}
    union all
    {{ lines_that_may_be_parts('pairs', 'items', 'customer') }}
    union all
    {{ lines_from_guests('items') }}

)

select
    item_key as line_key,
    record_key,
    'payer name' as rule_name,
    from_load,
    to_load
from ({{ unless_taken('pairs', 'barred', ['record_key']) }}) as kept
