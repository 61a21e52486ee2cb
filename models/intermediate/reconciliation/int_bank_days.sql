-- One row per account, day and download that covers it, with how that download stands to the others.
{{ config(materialized='view') }}

with statements as (

    select
        _run_id,
        {{ bare('account_id') }} as account_id,
        currency_code,
        min_by(opening_amount, _row) as opening_amount
    from {{ ref('input_bank_statement_statements') }}
    group by _run_id, {{ bare('account_id') }}, currency_code

),

summed as (

    select
        lines.organization_id,
        lines._run_id,
        {{ bare('lines.account_id') }} as account_id,
        lines.currency_code,
        lines.entry_date,
        sum(lines.amount) as amount,
        count(*) as line_count,
        {{ imported_span('lines') }}
    from {{ ref('input_bank_statement') }} as lines
    group by
        lines.organization_id, lines._run_id, {{ bare('lines.account_id') }}, lines.currency_code,
        lines.entry_date, lines._load_id, lines._reversed_load_id

),

balanced as (

    select
        summed.*,
        runs.layout,
        {{ item_key('summed.organization_id', 'bank', ['summed.account_id', 'summed.currency_code', 'summed.entry_date']) }}
            as day_key,
        statements.opening_amount + sum(summed.amount) over so_far as end_amount,
        -- A download may start or stop in the middle of its first and last day, but of no other.
        lag(summed.entry_date) over so_far is not null and lead(summed.entry_date) over so_far is not null as is_whole
    from summed
    inner join {{ ref('stg_import_runs') }} as runs on summed._run_id = runs.run_id
    left join statements
        on
            summed._run_id = statements._run_id
            and summed.account_id = statements.account_id
            and summed.currency_code = statements.currency_code
    window so_far as (partition by summed._run_id, summed.account_id, summed.currency_code order by summed.entry_date)

),

-- A day that a standing download already has whole, and alike, can change nothing.
telling as (

    select * from balanced
    where not exists (
        select 1 from balanced as earlier
        where
            earlier.day_key = balanced.day_key
            and earlier.is_whole
            and earlier.from_load < balanced.from_load
            and earlier.to_load >= balanced.to_load
            and earlier.line_count = balanced.line_count
            and earlier.amount = balanced.amount
    )

),

timed as (

    {{ over_time('telling', 'day_key') }}

),

-- Statements of one day that follow each other, balance to balance, add up instead of overlapping.
linked as (

    select
        timed.*,
        exists (
            select 1 from timed as other
            where
                other.day_key = timed.day_key
                and other.since = timed.since
                and other.end_amount - other.amount != timed.end_amount - timed.amount
                and (other.end_amount = timed.end_amount - timed.amount or other.end_amount - other.amount = timed.end_amount)
        ) as is_linked,
        row_number() over (partition by timed.day_key, timed.since, timed.end_amount, timed.amount order by timed.from_load)
            as copy,
        -- Only with nothing better to go by does the wording tell two lines apart.
        not max(timed.is_whole or timed.end_amount is not null) over same_day
        and min(timed.layout) over same_day = max(timed.layout) over same_day as goes_by_wording
    from timed
    window same_day as (partition by timed.day_key, timed.since)

)

select
    day_key,
    _run_id,
    account_id,
    currency_code,
    entry_date,
    case when is_linked then 0 else _run_id end as series,
    goes_by_wording,
    since as from_load,
    till as to_load
from linked
where copy = 1 or not is_linked
