-- One row per item that a person must look at, with its age. An unmatched payment or payout is listed only when its
-- own account's files cover all the days on which it should have arrived.
{{ config(materialized='bridgehead_view') }}

with items as (

    select
        *,
        coalesce(route = 'gateway', false) as is_gateway
    from {{ ref('reconciliation_items') }}

),

covered as (

    select
        organization_id,
        is_gateway,
        max(item_date) as last_date
    from items
    where is_line and route is not null
    group by organization_id, is_gateway

),

open_records as (

    select
        organization_id,
        is_gateway,
        currency_code,
        amount,
        count(*) as record_count,
        min(item_key) as item_key,
        {{ each_day('item_date - 3', 'item_date + 10') }} as reached_date
    from items
    where not is_line and match_state = 'open'
    group by organization_id, is_gateway, currency_code, amount, item_date

),

candidates as (

    select
        items.item_key,
        {{ tally('open_records.record_count') }} as record_count,
        min(open_records.item_key) as record_key
    from items
    inner join open_records
        on
            {{ same('items', 'open_records', ['is_gateway', 'currency_code', 'amount']) }}
            and items.item_date = open_records.reached_date
    where items.is_line and items.route is not null and items.match_state = 'open'
    group by items.item_key

),

suggested as (

    select
        line_key,
        case when count(*) = 1 then min(record_key) end as record_key
    from {{ ref('reconciliation_suggestions') }}
    group by line_key

),

differences as (

    select
        line_key,
        'the matched amounts differ' as problem,
        cast(null as string) as booking_id,
        cast(null as string) as ticket_key,
        cast(max(line_amount) - sum(record_amount) as decimal(18, 4)) as amount
    from {{ ref('reconciliation_matches') }}
    where record_type != 'booking' and currency_code = record_currency_code and rule_name = 'confirmed'
    group by line_key
    having max(line_amount) != sum(record_amount)
    union all
    select
        line_key,
        case
            when currency_code != record_currency_code then 'its ticket is in another currency'
            else 'it differs from its ticket'
        end as problem,
        booking_id,
        record_key as ticket_key,
        overbilled_amount as amount
    from {{ ref('reconciliation_matches') }}
    where overbilled_amount != 0

),

found as (

    select
        items.*,
        case
            when differences.line_key is not null then differences.problem
            when not items.is_line then 'it has not arrived'
            when items.item_type = 'gateway line' and items.route is null then 'its type is not known'
            when suggested.line_key is not null then 'only its amount and date fit'
            when items.decision = 'match' then 'its record is gone, or two lines claim it'
            when items.decision = 'unmatch' then 'a person unmatched it'
            when candidates.record_count > 1 then 'several records fit'
            when candidates.record_count = 1 then 'one record may fit'
            else 'no record fits'
        end as problem,
        coalesce(differences.amount, items.amount) as open_amount,
        coalesce(items.booking_id, differences.booking_id) as found_booking_id,
        case
            when suggested.line_key is not null then suggested.record_key
            when candidates.record_count = 1 then candidates.record_key
            else differences.ticket_key
        end as record_key,
        overdue.account_name as expected_account_name,
        greatest(0, {{ days_between('items.item_date', 'greatest(organizations.as_of_date, covered.last_date)') }})
            as age_days
    from items
    inner join {{ ref('dim_organizations') }} as organizations on {{ same('items', 'organizations') }}
    left join covered on {{ same('items', 'covered', ['is_gateway']) }}
    left join candidates on items.item_key = candidates.item_key
    left join suggested on items.item_key = suggested.line_key
    left join {{ ref('overdue_records') }} as overdue on items.item_key = overdue.item_key
    left join differences on items.item_key = differences.line_key
    where
        differences.line_key is not null
        or (items.match_state = 'open' and items.is_line)
        or overdue.item_key is not null

)

select
    organization_id,
    item_type,
    account_name,
    item_date,
    age_days,
    case
        when age_days > 90 then '4: over 90 days'
        when age_days > 30 then '3: 31 to 90 days'
        when age_days > 7 then '2: 8 to 30 days'
        else '1: up to 7 days'
    end as age_band,
    currency_code,
    open_amount,
    problem,
    found_booking_id as booking_id,
    item_reference,
    narrative,
    item_key,
    record_key,
    expected_account_name
from found
