-- What brings each foreign balance to the rate of a month end. The load that passes the month end posts it, and a
-- later load that changes that balance posts the difference. A booking's revaluation is reversed the next day, so
-- that its payment realises the whole difference. An account of money keeps its value until the next month end.
-- So do gift certificates, but they are brought to the rates of their sales, which realises what redeeming them cost.
{{ config(materialized=bridgehead.for_target('incremental'), incremental_strategy='append_loads') }}
{{ rewind_for_changed_rates() }}

{% set account %}
    organization_id, balance_key, booking_key, booking_id, account_role, account_code, currency_code, home_currency_code
{% endset %}

with month_ends as (

    select * from {{ ref('int_month_ends') }}
    where
        greatest(load_id, next_load_id) > {{ applied_load() }}
        or month_end >= (select min(added.posting_date) from ({{ unapplied(ref('int_foreign_lines')) }}) as added)

),

movements as (

    select
        *,
        -- A booking that is settled has nothing to revalue at later month ends.
        case
            when booking_key is not null and sum(amount) over (partition by balance_key) = 0
                then max(month_end) over (partition by balance_key)
        end as settled_month_end,
        max(_load_id) over (partition by balance_key) as last_load_id
    from {{ ref('int_revalued_movements') }}
    where organization_id in (select month_ends.organization_id from month_ends)

),

known as (

    select
        movements.*,
        month_ends.month_end as valued_date,
        month_ends.next_load_id,
        greatest(movements._load_id, month_ends.load_id) as load_id
    from movements
    inner join month_ends on {{ same('movements', 'month_ends') }} and movements.month_end <= month_ends.month_end
    where
        coalesce(month_ends.month_end < movements.settled_month_end, true)
        or month_ends.load_id < movements.last_load_id

),

-- Each balance at each month end, as it was known after each load.
balances as (

    select
        {{ account }},
        valued_date as month_end,
        next_load_id,
        load_id,
        max(account_name) as account_name,
        sum(sum(amount)) over so_far as amount,
        sum(sum(home_amount)) over so_far as home_amount,
        max(max(is_unconverted)) over so_far as is_unconverted,
        min(min(missing_rate_date)) over so_far as missing_rate_date
    from known
    group by {{ account }}, valued_date, next_load_id, load_id
    window so_far as (partition by balance_key, valued_date order by load_id)

),

certificates as (

    {{ outstanding_certificates('balances', 'known') }}

),

revalued as (

    select
        balances.*,
        balances.amount != 0 and rates.rate is null and balances.account_role != 'gift_liability' as lacks_own_rate,
        case
            when balances.amount = 0 and balances.booking_key is not null then 0
            when balances.is_unconverted then null
            when balances.amount = 0 then -balances.home_amount
            when balances.account_role = 'gift_liability' then certificates.home_amount - balances.home_amount
            else {{ at_home('balances.amount', 'rates.rate') }} - balances.home_amount
        end as difference
    from balances
    left join {{ ref('int_home_rates') }} as rates
        on {{ same('balances', 'rates', ['currency_code']) }} and balances.month_end = rates.date_day
    left join certificates
        on
            balances.balance_key = certificates.balance_key and balances.month_end = certificates.month_end
            and balances.load_id = certificates.load_id

),

changes as (

    select
        *,
        coalesce(difference, 0)
        - coalesce(lag(difference) over (partition by balance_key, month_end order by load_id), 0) as change
    from revalued

),

signed as (

    select
        {{ account }},
        account_name,
        month_end as posting_date,
        load_id as _load_id,
        change,
        case when difference is null then coalesce(missing_rate_date, month_end) end as lacking_date
    from changes
    union all
    select
        {{ account }},
        account_name,
        case when booking_key is null then last_day(month_end + 1) else month_end + 1 end as posting_date,
        greatest(load_id, case when booking_key is null then next_load_id end) as _load_id,
        -change as change,
        null as lacking_date
    from changes
    where booking_key is not null or next_load_id is not null
    union all
    -- A balance can lack the rates of both its lines and the month end. Both are reported at once.
    select
        {{ account }},
        account_name,
        month_end as posting_date,
        load_id as _load_id,
        0 as change,
        month_end as lacking_date
    from changes
    where lacks_own_rate

)

select
    {{ account }},
    posting_date,
    _load_id,
    max(account_name) as account_name,
    {{ total('change') }} as home_amount,
    lacking_date as missing_rate_date
from signed
where _load_id > {{ applied_load() }}
group by {{ account }}, posting_date, _load_id, lacking_date
having sum(change) != 0 or lacking_date is not null
