-- One row per month whose trial balance is not stored, with the day from which its profit and loss is counted and the
-- account that takes earlier years.
{{ config(materialized=bridgehead.ephemeral_on_duckdb()) }}

{% set wanted %}
    select organization_id, 'retained_earnings' as account_role, '' as detail from {{ ref('int_books') }}
{% endset %}

with months as (

    select
        *,
        {{ fiscal_year_start('posting_month') }} as year_start_date
    from {{ ref('periods') }} as periods
    where not exists (
        select 1 from {{ source('ops', 'closed_balances') }} as closed
        where {{ same('periods', 'closed', ['close_id']) }}
    )

),

retained as (

    {{ best_match(wanted, ref('accounts'), 'account_role', 'detail', ['account_code', 'account_name']) }}

)

select
    months.organization_id,
    months.posting_month,
    months.month_end_date,
    months.close_start_date,
    books.home_currency_code,
    -- Release 0.2.0 had no year end and stored no trial balance, so a month that it closed keeps all earlier years.
    -- In the year of the cutover, the opening balances say what belongs to earlier years.
    case
        when months.is_closed then null
        when books.cutover_date between months.year_start_date and months.month_end_date then null
        else months.year_start_date
    end as year_start_date,
    case when books.cutover_date <= months.month_end_date then books.cutover_date end as cutover_date,
    coalesce(retained.account_code, 'retained_earnings') as retained_code,
    coalesce(retained.account_name, 'Retained Earnings') as retained_name
from months
inner join {{ ref('int_books') }} as books on {{ same('months', 'books') }}
left join retained on {{ same('months', 'retained') }}
