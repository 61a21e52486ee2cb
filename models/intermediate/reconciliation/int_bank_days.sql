-- One row per account, day and download that covers it, for each span of loads in which the downloads
-- of that day stay the same.
{{ config(materialized='bridgehead_view') }}

with statements as (

    select
        _run_id,
        {{ bank_account('account_id') }} as account_id,
        currency_code,
        min_by(opening_amount, case when opening_amount is not null then _row end) as opening_amount
    from {{ ref('input_bank_statement_statements') }}
    group by _run_id, {{ bank_account('account_id') }}, currency_code

),

summed as (

    select
        lines.organization_id,
        lines._run_id,
        {{ bank_account('lines.account_id') }} as account_id,
        lines.currency_code,
        lines.entry_date,
        sum(lines.amount) as amount,
        count(*) as line_count,
        {{ imported_span('lines') }}
    from {{ ref('input_bank_statement') }} as lines
    group by
        lines.organization_id, lines._run_id, {{ bank_account('lines.account_id') }}, lines.currency_code,
        lines.entry_date, lines._load_id, lines._reversed_load_id

),

balanced as (

    select
        summed.*,
        {{ item_key('summed.organization_id', 'bank', [
            'summed.account_id', 'summed.currency_code', 'summed.entry_date'
        ]) }} as day_key,
        statements.opening_amount + sum(summed.amount) over so_far as end_amount,
        -- A download may stop in the middle of its last day, and the next statement may open there.
        lag(summed.entry_date) over so_far is not null and lead(summed.entry_date) over so_far is not null as is_whole
    from summed
    left join statements
        on
            summed._run_id = statements._run_id
            and summed.account_id = statements.account_id
            and summed.currency_code = statements.currency_code
    window so_far as (partition by summed._run_id, summed.account_id, summed.currency_code order by summed.entry_date)

),

-- Ignore this day while an earlier download covers it fully, with the same count and total.
needed as (

    select
        day_key,
        _run_id,
        account_id,
        currency_code,
        entry_date,
        line_count,
        end_amount - amount as start_amount,
        end_amount,
        greatest(from_load, max(case when is_whole then to_load end) over (
            partition by day_key, line_count, amount
            order by from_load, _run_id rows between unbounded preceding and 1 preceding
        )) as from_load,
        to_load
    from balanced

),

timed as (

    {{ over_time('(select * from needed where from_load < to_load)', 'day_key') }}

),

-- Two statements of one day are linked if one opens at the other's closing balance. Their lines add up.
linked as (

    select
        timed.*,
        exists(
            select 1 from timed as other
            where
                other.day_key = timed.day_key
                and other.since = timed.since
                and other.start_amount != timed.start_amount
                and (other.end_amount = timed.start_amount or other.start_amount = timed.end_amount)
        ) as is_linked
    from timed

)

select
    day_key,
    _run_id,
    account_id,
    currency_code,
    entry_date,
    -- Linked statements form series 0. If several open or close at the same balance, only the longest joins it.
    case
        when
            is_linked
            {%- for edge in ['start_amount', 'end_amount'] %}
                and row_number() over (
                    partition by day_key, since, is_linked, {{ edge }} order by line_count desc, _run_id asc
                ) = 1
            {%- endfor %}
            then 0
        else _run_id
    end as series,
    since as from_load,
    till as to_load
from linked
