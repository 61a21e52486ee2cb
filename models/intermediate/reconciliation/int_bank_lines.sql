-- One row per bank entry and span of loads, with the account role that a bank rule gives it.
with lines as (

    select * from {{ ref('int_distinct_bank_lines') }}

),

rules as (

    select
        *,
        {{ spaced_words('words') }} as phrase
    from ({{ per_organization(ref('bank_rules'), ['looks_at', 'words'], ['posts_as', 'largest_amount']) }}) as seeded

),

spaced as (

    select
        *,
        {{ spaced_words('narrative') }} as words
    from lines

),

ruled as (

    select
        spaced.item_key,
        spaced.from_load,
        -- No shipped rule says `elsewhere`, so one that does is the user's own, and wins.
        coalesce(max(case when rules.posts_as = 'elsewhere' then rules.posts_as end), max(rules.posts_as)) as posts_as
    from spaced
    inner join rules on {{ same('spaced', 'rules') }}
    where
        abs(spaced.amount) <= coalesce(try_cast(rules.largest_amount as decimal(18, 4)), abs(spaced.amount))
        and case
            when rules.looks_at = 'code' then lower(split_part(spaced.transaction_code, '/', -1)) = rules.words
            when trim(rules.phrase) != '' and contains(spaced.words, rules.phrase)
                then spaced.amount < 0 or rules.posts_as != 'bank_charges'
        end
    group by spaced.item_key, spaced.from_load

)

select
    lines.item_key,
    lines.organization_id,
    lines.account_id,
    lines.entry_date,
    lines.currency_code,
    lines.amount,
    lines.transaction_code,
    lines.narrative,
    lines.payer_ids,
    lines.from_load,
    lines.to_load,
    ruled.posts_as
from lines
left join ruled on lines.item_key = ruled.item_key and lines.from_load = ruled.from_load
