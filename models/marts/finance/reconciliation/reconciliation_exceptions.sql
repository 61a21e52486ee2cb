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

suggested as (

    select
        line_key,
        max(choice) as candidate_count,
        case when count(*) = 1 then min(record_key) end as record_key
    from {{ ref('reconciliation_suggestions') }}
    group by line_key

),

differences as (

    select distinct
        line_key,
        'the matched amounts differ' as problem,
        cast(null as string) as booking_id,
        cast(null as string) as ticket_key,
        difference_amount as amount
    from {{ ref('reconciliation_matches') }}
    where difference_amount != 0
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
            when items.decision = 'match' then 'its record is gone, or two lines claim it'
            when items.decision = 'unmatch' then 'a person unmatched it'
            when suggested.candidate_count > 1 then 'several records fit'
            when suggested.candidate_count = 1 then 'one record may fit'
            else 'no record fits'
        end as problem,
        coalesce(differences.amount, items.amount) as open_amount,
        coalesce(items.booking_id, differences.booking_id) as found_booking_id,
        coalesce(suggested.record_key, differences.ticket_key) as record_key,
        overdue.account_name as expected_account_name,
        greatest(0, {{ days_between('items.item_date', 'greatest(organizations.as_of_date, covered.last_date)') }})
            as age_days
    from items
    inner join {{ ref('dim_organizations') }} as organizations on {{ same('items', 'organizations') }}
    left join covered on {{ same('items', 'covered', ['is_gateway']) }}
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
