-- The lines and records that the rules by text must look at again: those that have changed, and all that a shared
-- word or a decision connects to them, in any number of steps. The rules by text look beyond such a group only for
-- a mistyped reference. So a bank line that is on time for a changed transfer of its amount is looked at again too, and
-- the results of every other item stand.
{{ config(materialized=bridgehead.ephemeral_on_duckdb()) }}

{% if target.type == 'duckdb' %}

    -- Items and words are nodes, known by a hash. If two hashes are equal, a few more items are matched again.
    with recursive links as (

        select
            hash(words.item_key) as item_node,
            hash(words.organization_id, words.word, words.is_line) as own_node,
            hash(words.organization_id, words.word, not words.is_line) as other_node,
            {{ is_changed('words') }} as is_changed
        from {{ ref('int_item_words') }} as words
        where {{ matched_load() }} > 0
        union all
        select
            hash(case when sides.is_line then decisions.line_key else decisions.record_key end) as item_node,
            hash(coalesce(decisions.record_key, decisions.line_key), sides.is_line) as own_node,
            hash(coalesce(decisions.record_key, decisions.line_key), not sides.is_line) as other_node,
            {{ is_changed('decisions') }} as is_changed
        from {{ ref('int_decisions') }} as decisions
        {{ both_sides('is_line', 'true', 'false') }}
        where sides.is_line or decisions.record_key is not null

    ),

    transfers as (

        select distinct
            items.organization_id,
            items.currency_code,
            items.amount,
            items.item_date,
            items.days_before,
            items.days_after
        from {{ ref('int_settlement_items') }} as items
        where
            {{ matched_load() }} > 0 and items.item_type = 'payment' and items.route = 'bank' and (
                {{ is_changed('items') }} or hash(items.item_key) in (
                    select links.item_node from links
                    where links.is_changed
                )
            )

    ),

    -- A line leads only to the records that have its word, so a word that only lines use connects nothing.
    reached as (

        select item_node as node from links
        where is_changed
        union
        select hash(item_key) as node from {{ ref('int_settlement_items') }} as items
        where {{ is_changed('items') }}
        union
        select hash(line.item_key) as node from {{ ref('int_settlement_items') }} as line
        inner join transfers on {{ same('line', 'transfers', ['currency_code', 'amount']) }}
        where line.item_type = 'bank line' and {{ is_on_time('line', 'transfers') }}
        union
        select links.item_node as node from links
        where links.other_node in (
            select own.own_node from links as own
            inner join reached on own.item_node = reached.node
        )

    )

    select * from {{ ref('int_settlement_items') }}  -- noqa: AM04
    where hash(item_key) in (select reached.node from reached)

{% else %}

    select * from {{ ref('int_settlement_items') }}

{% endif %}
