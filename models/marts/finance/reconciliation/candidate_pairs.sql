-- One row per open line and offer that may fit it, with what they have in common. They meet on a key: an amount, a
-- word, or both. On each key a line takes only the three offers before it and the three after it, so that the number
-- of pairs stays in proportion to the number of lines.
{{ config(materialized=bridgehead.ephemeral_on_duckdb(), schema='intermediate', contract={'enforced': false}) }}

{% set so_far %}
    partition by match_key order by moment, is_line, offer_key rows between unbounded preceding and current row
{% endset %}

with items as (

    select
        *,
        coalesce({{ unix_seconds('item_at') }}, cast({{ day_number('item_date') }} as bigint) * 86400 + 43200) as moment
    from {{ ref('open_amounts') }}

),

worded as (

    select
        items.*,
        words.word_type,
        concat_ws('|', items.organization_id, words.word_type, words.word, items.amount > 0) as word_key
    from items
    inner join {{ ref('int_item_words') }} as words on items.offer_key = words.item_key
    where words.to_load = {{ forever() }}

),

-- What the open lines with each word come to. A line with no word may be the rest of the record that they name.
named_totals as (

    select
        word_key,
        currency_code,
        sum(amount) as amount
    from worded
    where is_line
    group by word_key, currency_code

),

{% set item = 'offer_key, is_line, moment' %}

keyed as (

    select
        {{ item }},
        concat_ws('|', word_key, currency_code, amount) as match_key,
        word_type as clue
    from worded
    union
    select
        {{ item }},
        word_key as match_key,
        word_type as clue
    from worded
    union
    select
        {{ item }},
        concat_ws('|', organization_id, route = 'gateway', currency_code, amount) as match_key,
        'amount' as clue
    from items
    where route != 'none'
    union
    select
        {{ item }},
        concat_ws('|', 'rest', organization_id, route = 'gateway', currency_code, amount) as match_key,
        'rest' as clue
    from items
    where is_line
    union
    select
        worded.offer_key,
        worded.is_line,
        worded.moment,
        concat_ws(
            '|', 'rest', worded.organization_id, worded.route = 'gateway', worded.currency_code,
            cast(worded.amount - named_totals.amount as decimal(38, 4))
        ) as match_key,
        'rest' as clue
    from worded
    inner join named_totals
        on worded.word_key = named_totals.word_key and worded.currency_code = named_totals.currency_code
    where not worded.is_line and abs(named_totals.amount) < abs(worded.amount)

),

placed as (

    select
        *,
        {{ count_where('not is_line') }} over (partition by match_key) as offer_count,
        {{ count_where('not is_line') }} over ({{ so_far }}) as offer_place,
        {{ count_where('is_line') }} over (partition by match_key) as line_count,
        {{ count_where('is_line') }} over ({{ so_far }}) as line_place
    from keyed
    where match_key in (
        select sided.match_key from keyed as sided
        group by sided.match_key
        having min(sided.is_line) != max(sided.is_line)
    )

),

-- If a key has as many lines as offers, the first line probably settles the first offer, and so on.
wanted as (

    select
        offer_key as line_key,
        match_key,
        false as is_in_turn,
        {{ each_number('offer_place - 2', 'offer_place + 3') }} as offer_place
    from placed
    where is_line
    union all
    select
        offer_key as line_key,
        match_key,
        true as is_in_turn,
        line_place as offer_place
    from placed
    where is_line and line_count = offer_count

)

select
    wanted.line_key,
    placed.offer_key,
    max(placed.clue = 'reference') as has_reference,
    max(placed.clue = 'customer') as has_name,
    max(placed.clue = 'rest') as is_rest,
    max(wanted.is_in_turn) as is_in_turn
from wanted
inner join placed on wanted.match_key = placed.match_key and wanted.offer_place = placed.offer_place
where not placed.is_line
group by wanted.line_key, placed.offer_key
