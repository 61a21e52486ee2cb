-- Each bank entry once, however many downloads have it. The nth line of a day and amount in one download is
-- the nth in another, so two real payments that are alike stay two.
{% set text = "concat_ws('', lines.payer_reference, lines.counterparty, lines.narrative)" %}

with sent as (

    select
        lines.*,
        days.day_key,
        days.series,
        days.from_load,
        days.to_load,
        case
            when days.goes_by_wording
                then coalesce(lines.bank_reference, {{ bare(text) }})
            else ''
        end as wording
    from {{ ref('input_bank_statement') }} as lines
    inner join {{ ref('int_bank_days') }} as days
        on
            lines._run_id = days._run_id
            and {{ bare('lines.account_id') }} = days.account_id
            and lines.currency_code = days.currency_code
            and lines.entry_date = days.entry_date

),

{% set alike = 'day_key, from_load, amount' %}

repeated as (

    select
        *,
        concat_ws(' ', payer_reference, counterparty, narrative, bank_reference) as line_text,
        row_number() over (
            partition by {{ alike }}, series, payer_reference, counterparty, narrative, bank_reference
            order by _load_id, _row
        ) as repetition,
        row_number() over (partition by day_key, amount order by from_load, _load_id, _row) as place
    from sent

),

-- Lines are counted in the order in which their texts were first seen, since downloads list them either way.
seen as (

    select
        *,
        min(place) over (partition by day_key, amount, line_text, repetition) as first_place,
        count(*) over (partition by {{ alike }}, wording, series) as line_count
    from repeated

),

-- One download gives all the lines that are alike, or one line's text could stand for two.
copies as (

    select
        *,
        dense_rank() over (partition by {{ alike }}, wording order by line_count desc, series asc) as copy
    from seen

),

lines as (

    select
        concat_ws('|', day_key, amount, row_number() over (partition by {{ alike }} order by first_place, place))
            as item_key,
        organization_id,
        {{ bare('account_id') }} as account_id,
        entry_date,
        currency_code,
        amount,
        upper(transaction_code) as transaction_code,
        line_text as narrative,
        from_load,
        to_load
    from copies
    where copy = 1

),

{% set spaced = "concat(' ', trim(" ~ replace_all('lower(%s)', '[^a-z0-9]+', ' ') ~ "), ' ')" %}

rules as (

    select
        *,
        {{ spaced % 'words' }} as phrase
    from ({{ per_organization(ref('bank_rules'), ['looks_at', 'words'], ['posts_as', 'largest_amount']) }}) as seeded

),

spaced as (

    select
        *,
        {{ spaced % 'narrative' }} as words
    from lines

),

ruled as (

    select
        spaced.item_key,
        spaced.from_load,
        max(rules.posts_as) as posts_as
    from spaced
    inner join rules on {{ same('spaced', 'rules') }}
    where
        abs(spaced.amount) <= coalesce(try_cast(rules.largest_amount as decimal(18, 4)), abs(spaced.amount))
        and case
            when rules.looks_at = 'code' then lower(split_part(spaced.transaction_code, '/', -1)) = rules.words
            when trim(rules.phrase) != '' and contains(spaced.words, rules.phrase)
                then spaced.amount < 0 or rules.posts_as = 'interest'
        end
    group by spaced.item_key, spaced.from_load

)

select
    lines.*,
    ruled.posts_as
from lines
left join ruled on lines.item_key = ruled.item_key and lines.from_load = ruled.from_load
