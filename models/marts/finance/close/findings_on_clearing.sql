-- What sat in clearing at the month's end, and the lines that nothing explains.
{{ config(materialized=bridgehead.ephemeral_on_duckdb()) }}

-- Each line that settles a record brings its own share of it.
with arrivals as (

    select
        record_key,
        line_date as arrival_date,
        share_amount
    from {{ ref('reconciliation_matches') }}

),

first_lines as (

    select
        organization_id,
        item_type = 'gateway line' as is_gateway,
        min(item_date) as first_date
    from {{ ref('reconciliation_items') }}
    where item_type in ('bank line', 'gateway line')
    group by organization_id, item_type

),

exceptions as (

    select * from {{ ref('reconciliation_exceptions') }}

),

-- The payments and payouts that had not arrived by the month's end, and are not listed as exceptions. One is `unproved`
-- if it was due by then, and the imported statements do not cover its days.
waiting as (

    select
        months.organization_id,
        months.posting_month,
        concat_ws(' ', items.item_type, nullif(items.account_name, '')) as name,
        items.currency_code,
        coalesce(arrivals.share_amount, items.amount) as amount,
        items.item_date,
        case
            when arrivals.arrival_date is not null or items.due_date > months.month_end_date then 'on its way'
            when items.route != 'none' and items.item_date >= first_lines.first_date then 'unproved'
            else 'not followed'
        end as state
    from {{ ref('periods') }} as months
    inner join {{ ref('reconciliation_items') }} as items on {{ up_to_month_end('items', 'item_date') }}
    inner join {{ ref('int_books') }} as books on {{ same('months', 'books') }}
    left join arrivals on items.item_key = arrivals.record_key
    left join first_lines on {{ same('items', 'first_lines') }} and first_lines.is_gateway = (items.route = 'gateway')
    where
        not items.is_line and coalesce(items.item_date > books.cutover_date, true)
        and (items.match_state = 'open' or arrivals.arrival_date > months.month_end_date)
        and not exists (
            select 1 from exceptions
            where exceptions.item_key = items.item_key
        )

)

select
    {{ finding(
        "'clearing'", 'open_items',
        "case when exceptions.item_type in ('BSP document', 'memo', 'supplier line') then 'information' else 'problem' end",
        "concat(upper(substr(exceptions.problem, 1, 1)), substr(exceptions.problem, 2), '.')",
        "'Run `loader export reconciliation`, fill in its Decisions sheet, and import it as `matches`.'",
        "concat_ws(' ', exceptions.item_type, nullif(exceptions.account_name, ''))", 'exceptions.currency_code',
        'sum(exceptions.open_amount)', 'count(*)', 'min(exceptions.item_date)'
    ) }}
from {{ ref('periods') }} as months
inner join exceptions on {{ up_to_month_end('exceptions', 'item_date') }}
group by
    months.organization_id, months.posting_month, exceptions.item_type, exceptions.account_name, exceptions.problem,
    exceptions.currency_code

union all

select
    {{ finding(
        "'clearing'", 'waiting', "case when state = 'unproved' then 'problem' else 'information' end",
        "case state
            when 'on its way' then 'This was on its way at the end of the month.'
            when 'unproved' then 'This was due by the end of the month, and no imported statement covers those days.'
            else 'This stays in clearing, since no statement was imported for it.'
        end",
        "case when state = 'unproved' then 'Import the bank statement or gateway report for those days.' end",
        'name', 'currency_code', 'sum(amount)', 'count(*)', 'min(item_date)'
    ) }}
from waiting as months
group by organization_id, posting_month, state, name, currency_code
