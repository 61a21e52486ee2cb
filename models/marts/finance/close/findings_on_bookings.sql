-- Whether the journal agrees with the bookings as Zaui has them, which is known only as of the cursor. Also the
-- cancellations to review, and the nights that no package covered.
{{ config(materialized=bridgehead.ephemeral_on_duckdb()) }}

{% set bookings %}
    (
        select bookings.*, coalesce(bookings.currency_code, organizations.currency_code) as known_currency_code,
            organizations.as_of_date
        from {{ ref('fct_bookings') }} as bookings
        inner join {{ ref('dim_organizations') }} as organizations on {{ same('bookings', 'organizations') }}
        where not bookings.is_historical
    )
{% endset %}
{% set is_gift = "split_part(split_part(items.offering_key, '|', 2), ':', 1) = 'gift_certificate'" %}

-- The journal's balances, less what each should be. Debits are positive.
with amounts as (

    select
        organization_id,
        account_role,
        currency_code,
        debit_amount - credit_amount as amount
    from {{ ref('journal_summary') }}
    where account_role in {{ control_roles() }}
    union all
    select
        bookings.organization_id,
        sides.account_role,
        bookings.known_currency_code as currency_code,
        case
            when sides.account_role = 'tax_payable' then bookings.tax_amount
            when bookings.balance_due_amount is not null then -bookings.balance_due_amount
            else bookings.settled_amount - coalesce(
                bookings.total_amount, coalesce(bookings.subtotal_amount, 0) + coalesce(bookings.tax_amount, 0)
            )
        end as amount
    from {{ bookings }} as bookings
    {{ both_sides('account_role', "'receivable'", "'tax_payable'") }}
    union all
    select
        items.organization_id,
        case when {{ is_gift }} then 'gift_liability' else 'deferred_revenue' end as account_role,
        items.currency_code,
        items.net_sales_amount as amount
    from {{ ref('fct_booking_items') }} as items
    inner join {{ bookings }} as bookings on items.booking_key = bookings.booking_key
    where
        items.currency_code is not distinct from bookings.known_currency_code
        and ({{ is_gift }} or (items.travel_date > bookings.as_of_date and not bookings.is_cancelled))
    union all
    select
        organization_id,
        'gift_liability' as account_role,
        case when settled_amount is null then currency_code else booking_currency_code end as currency_code,
        -coalesce(settled_amount, signed_amount) as amount
    from {{ ref('fct_transactions') }}
    where method_type = 'gift_certificate'

),

differences as (

    select
        organization_id,
        account_role,
        currency_code,
        sum(amount) as difference
    from amounts
    group by organization_id, account_role, currency_code

)

select
    {{ finding(
        "'ties'", 'journal_against_zaui', "'problem'", "'The journal differs by this much from the bookings as they stand today.'",
        "'Run `dbt build --full-refresh`. If it still differs, check any models that you have replaced, then report it.'",
        'differences.account_role', 'differences.currency_code', 'differences.difference'
    ) }}
from {{ ref('periods') }} as months
inner join differences on {{ same('months', 'differences') }}
where differences.difference != 0

union all

-- A cancelled booking may never be corrected, so it is a problem at one close, and again only if Zaui sends it again.
select
    {{ finding(
        "'ties'", 'cancelled_booking', "'problem'", "concat('A', substr(found.problem, 2), '.')",
        "'See `loader export finance.exceptions`. Correct it in Zaui, or accept it.'",
        "'Cancelled bookings'", 'found.currency_code', 'sum(found.amount)', 'count(*)', 'min(found.cancelled_date)'
    ) }}
from {{ ref('periods') }} as months
inner join {{ ref('exceptions') }} as found on {{ up_to_month_end('found', 'cancelled_date') }}
where found.needs_review and found.changed_date >= months.close_start_date
group by months.organization_id, months.posting_month, found.problem, found.currency_code

union all

select
    {{ finding(
        "'loaded'", 'missed_nights', "'problem'",
        "'No nightly package covers these days, so their changes are dated by the bootstrap that followed.'",
        "'Compare the month with a report from Zaui, then accept it.'",
        "'Missed nights'", count=days_between('gaps.first_date', 'gaps.last_date') ~ ' + 1', since='gaps.first_date'
    ) }}
from {{ ref('periods') }} as months
inner join {{ ref('unobserved_periods') }} as gaps on {{ up_to_month_end('gaps', 'first_date') }}
where gaps.last_date >= months.close_start_date and {{ is_plausible_date('gaps.first_date') }}
