-- The balance at the end of each day of a bank file that has a running balance.
{{ config(materialized=bridgehead.ephemeral_on_duckdb()) }}

{% set file = '_run_id, account_name, currency_code' %}

with lines as (

    select
        *,
        sum(amount) over (partition by {{ file }}, entry_date) as day_amount,
        first_value(entry_date) over (partition by {{ file }} order by _row)
        > first_value(entry_date) over (partition by {{ file }} order by _row desc) as is_newest_first
    from (
        select
            *,
            {{ bank_account('account_id') }} as account_name
        from {{ ref('input_bank_statement') }}
        where _reversed_load_id is null and statement_number is null
    ) as sent

),

-- Banks list a day's lines in either order. The day ends at the balance that lines reach more often than they leave.
edges as (

    select
        lines.*,
        sides.way,
        sum(sides.way) over (
            partition by
                {{ file }}, lines.entry_date,
                lines.balance_amount - case when sides.way = 1 then 0 else lines.amount end
        ) as arrivals
    from lines
    {{ both_sides('way', 1, -1) }}
    where lines.balance_amount is not null

),

ranked as (

    select
        *,
        row_number() over (
            partition by {{ file }}, entry_date
            order by arrivals > 0 desc, case when is_newest_first then _row else -_row end asc
        ) as recency
    from edges
    where way = 1

)

select
    organization_id,
    account_name,
    currency_code,
    'running balance' as stated_by,
    entry_date as first_date,
    balance_amount - day_amount as opening_amount,
    entry_date as stated_date,
    balance_amount as stated_amount,
    _load_id,
    _row
from ranked
where recency = 1
