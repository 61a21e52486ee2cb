-- The pairs of `candidate_pairs`, ranked for each line. A reference counts most, then a name, an equal amount, a
-- mistyped reference or the usual words, and a date within the route's days. Among equals, the nearest comes first.
{{ config(materialized=bridgehead.ephemeral_on_duckdb(), schema='intermediate', contract={'enforced': false}) }}

with amounts as (

    select * from {{ ref('open_amounts') }}

),

pairs as (

    select * from {{ ref('candidate_pairs') }}

),

mistyped as (

    select distinct
        pairs.line_key,
        pairs.offer_key
    from pairs
    inner join amounts as offer on pairs.offer_key = offer.offer_key
    inner join {{ ref('int_item_words') }} as words on pairs.line_key = words.item_key
    where
        not pairs.has_reference and words.word_type = 'reference' and words.to_load = {{ forever() }}
        and {{ is_mistyped('words.word', bare('offer.item_reference')) }}

),

texts as (

    select
        pairs.line_key,
        offer.*,
        line.narrative
    from pairs
    inner join amounts as offer on pairs.offer_key = offer.offer_key
    inner join {{ ref('reconciliation_items') }} as line on pairs.line_key = line.item_key

),

usual as (

    {{ with_usual_words('texts', ['line_key', 'offer_key']) }}

),

-- The two are compared in a currency in which they agree, or else in one that they share.
compared as (

    select
        pairs.*,
        offer.organization_id,
        offer.offer_type,
        offer.detail,
        offer.first_date,
        offer.item_date,
        offer.currency_code,
        offer.amount,
        case when line.currency_code = offer.currency_code then line.amount - offer.amount end as difference,
        mistyped.line_key is not null as is_mistyped,
        usual.line_key is not null as has_usual_words,
        {{ days_between('offer.item_date', 'line.item_date') }} as delay,
        {{ days_between('offer.item_date', 'line.item_date') }} between -offer.days_before and offer.days_after
            as is_due,
        abs({{ unix_seconds('line.item_at') }} - {{ unix_seconds('offer.item_at') }}) as seconds_apart,
        row_number() over (
            partition by pairs.line_key, pairs.offer_key
            order by
                line.currency_code = offer.currency_code desc, line.amount = offer.amount desc, offer.is_as_paid desc,
                line.is_as_paid desc
        ) as preference
    from pairs
    inner join amounts as line on pairs.line_key = line.offer_key
    inner join amounts as offer on pairs.offer_key = offer.offer_key
    left join mistyped on pairs.line_key = mistyped.line_key and pairs.offer_key = mistyped.offer_key
    left join usual on pairs.line_key = usual.line_key and pairs.offer_key = usual.offer_key
    where line.route = 'bank' or offer.item_type = 'payment'

),

scored as (

    select
        *,
        case when has_reference then 8 when is_mistyped then 3 else 0 end
        + case when has_name then 5 else 0 end
        + case when has_usual_words then 3 else 0 end
        + case when difference = 0 or is_rest then 4 else 0 end
        + case when is_due then 2 else 0 end as points
    from compared
    where preference = 1 and abs(delay) <= case when has_reference or has_name then 60 else 30 end

)

select
    *,  -- noqa: AM04
    row_number() over (
        partition by line_key
        order by
            points desc, is_in_turn desc, abs(delay) asc, seconds_apart asc nulls last, first_date desc, offer_key asc
    ) as choice
from scored
