-- Whether anything besides the amount and date supports each pair. Anyone can pay into a bank account, so a bank line
-- must have the gateway's name, or words that the `bank_words` seed gives for the record's method, route or gateway.
-- A gateway line needs no words if it or its payment has no time. If both have one, the times differ, since the rule
-- by time has left them, and the line may be another sale's.
{{ config(materialized=bridgehead.ephemeral_on_duckdb()) }}

with items as (

    select * from {{ ref('int_amount_candidates') }}

),

pairs as (

    select
        pairs.line_key,
        pairs.record_key,
        pairs.route,
        line.organization_id,
        record.item_type = 'payment' as is_payment,
        line.item_at is null or record.item_at is null as is_untimed,
        {{ spaced_words('record.detail') }} as record_name,
        {{ spaced_words('line.narrative') }} as line_words,
        -- Slip numbers and the bank's own references say nothing about who paid.
        {{ spaced_words(replace_all('line.narrative', '[A-Za-z]*[0-9][A-Za-z0-9]*', ' ')) }} as plain_words,
        {{ common_span(['pairs', 'line', 'record']) }}
    from {{ ref('int_amount_pairs') }} as pairs
    inner join items as line on pairs.line_key = line.item_key
    inner join items as record on pairs.record_key = record.item_key
    where {{ overlap(['pairs', 'line', 'record']) }}

),

words as (

    select
        organization_id,
        applies_to,
        {{ spaced_words('name') }} as record_name,
        {{ spaced_words('words') }} as phrase,
        placement
    from ({{ per_organization(ref('bank_words'), ['applies_to', 'name', 'words'], ['placement']) }}) as seeded

)

select
    pairs.line_key,
    pairs.record_key,
    pairs.route,
    coalesce(
        (pairs.route = 'gateway' and pairs.is_untimed)
        or (not pairs.is_payment and contains(pairs.line_words, pairs.record_name))
        or count(words.phrase) > 0,
        false
    ) as is_supported,
    pairs.from_load,
    pairs.to_load
from pairs
left join words
    on
        {{ same('pairs', 'words') }}
        and trim(words.phrase) != ''
        and case words.applies_to
            when 'gateway' then not pairs.is_payment and contains(pairs.record_name, words.record_name)
            when 'method' then pairs.is_payment and pairs.record_name = words.record_name
            when 'route' then pairs.is_payment and pairs.route = trim(words.record_name)
        end
        and case words.placement
            when 'anywhere' then contains(pairs.line_words, words.phrase)
            when 'alone' then pairs.plain_words = words.phrase
        end
group by
    pairs.line_key, pairs.record_key, pairs.route, pairs.is_payment, pairs.is_untimed, pairs.record_name,
    pairs.line_words, pairs.from_load, pairs.to_load
