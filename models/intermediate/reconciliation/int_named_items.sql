-- Each item that is being matched, once for each of its words and once with no word. `word_type` is `reference` or
-- `customer`. A line also gets a row of the type `booking` while it names any booking or payout, even one that has no
-- payment yet.
{{ config(materialized=bridgehead.ephemeral_on_duckdb()) }}

{% set columns = [
    'item_key', 'organization_id', 'item_type', 'is_line', 'route', 'item_date', 'item_at', 'days_before',
    'days_after', 'currency_code', 'amount', 'paid_currency_code', 'paid_amount', 'posts_as'
] %}

with items as (

    select * from {{ ref('int_items_to_match') }}

),

worded as (

    select
        items.{{ columns | join(', items.') }},
        words.word_type,
        words.word,
        {{ common_span(['items', 'words']) }}
    from items
    inner join {{ ref('int_item_words') }} as words on items.item_key = words.item_key
    where {{ overlap(['items', 'words']) }}

),

bookings_and_payouts as (

    select
        organization_id,
        word,
        from_load,
        to_load
    from {{ ref('int_item_words') }}
    where
        word_type = 'booking' and word in (
            select worded.word from worded
            where worded.is_line
        )
    union all
    select
        organization_id,
        word,
        from_load,
        to_load
    from worded
    where item_type in ('payout', 'transfer')

),

known as (

    {{ spans('bookings_and_payouts', ['organization_id', 'word']) }}

)

select * from worded
union all
select
    worded.{{ columns | join(', worded.') }},
    'booking' as word_type,
    worded.word,
    {{ common_span(['worded', 'known']) }}
from worded
inner join known on {{ same('worded', 'known', ['word']) }}
where worded.is_line and worded.word_type = 'reference' and {{ overlap(['worded', 'known']) }}
union all
select
    {{ columns | join(', ') }},
    null as word_type,
    null as word,
    from_load,
    to_load
from items
