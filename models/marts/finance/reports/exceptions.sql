-- One row per booking and difference, unmapped word or finding about its cancellation, and one per mapped account that
-- does not fit the chart.
with parked_lines as (

    -- An `or` would make DuckDB read every line of the journal in full.
    select * from {{ ref('journal_lines') }}
    where account_role in ('unallocated_sales', 'unexplained_balance')
    union all
    select * from {{ ref('journal_lines') }}
    where account_role = 'tax_payable' and detail = '(unitemized)'

),

parked as (

    select
        organization_id,
        booking_key,
        booking_id,
        case account_role
            when 'unallocated_sales' then 'lines do not add up to the total'
            when 'tax_payable' then 'tax rows do not add up to the tax'
            else 'transactions do not explain the balance'
        end as problem,
        account_code as found_value,
        currency_code,
        {{ total('debit_amount - credit_amount') }} as amount
    from parked_lines
    group by organization_id, booking_key, booking_id, account_role, account_code, currency_code

),

problems as (

    select * from parked
    where amount != 0

    union all

    select
        organization_id,
        booking_key,
        booking_id,
        'unmapped ' || replace(check_name, '_', ' ') as problem,
        coalesce(found_value, '(empty)') as found_value,
        currency_code,
        cast(stated_amount as decimal(18, 4)) as amount
    from {{ ref('data_quality') }}
    where category = 'unmapped' and not is_historical

    union all

    select
        organization_id,
        null as booking_key,
        null as booking_id,
        case
            when is_in_chart
                then concat('the ', contradicted_role, ' role is mapped to an account of class ', account_class)
            else 'a mapped account is not in the chart of accounts'
        end as problem,
        account_code as found_value,
        null as currency_code,
        null as amount
    from {{ ref('ledger_accounts') }}
    where has_chart and (not is_in_chart or contradicted_role is not null)

),

commissions as (

    select
        booking_key,
        sum(commission_amount) as commission_amount
    from {{ ref('fct_transactions') }}
    where abs(commission_amount) < 10000000000000 and currency_code = booking_currency_code
    group by booking_key

),

cancelled as (

    select
        bookings.*,
        commissions.commission_amount,
        coalesce(bookings.sent_total_amount, bookings.sent_subtotal_amount + coalesce(bookings.sent_tax_amount, 0))
            as header_amount,
        greatest(loads.first_date, least(bookings.cancelled_date, loads.last_date)) as changed_date
    from {{ ref('fct_bookings') }} as bookings
    inner join {{ ref('int_loads') }} as loads on bookings._load_id = loads.load_id
    left join commissions on bookings.booking_key = commissions.booking_key
    where bookings.is_limited_to_paid and not bookings.is_historical

)

select
    *,
    true as needs_review,
    cast(null as date) as cancelled_date,
    cast(null as date) as changed_date
from problems

{# Zaui may work out a cancelled booking's balance from its total or from zero, or clear it. #}
{% set unexplained = 'header_amount - settled_amount - sent_balance_amount' %}
{% for problem, condition, amount, needs_review in [
    ('did not earn its whole total', 'total_amount != header_amount', 'header_amount - total_amount', 'false'),
    ('has not been refunded', 'is_kept_in_full', 'paid_amount', 'true'),
    ('has more commission than it earned', 'commission_amount > greatest(total_amount, 0)', 'commission_amount', 'true'),
    ('has a balance that its transactions do not explain',
        'least(abs(%s), abs(settled_amount + sent_balance_amount), abs(sent_balance_amount)) >= 0.01' % unexplained,
        unexplained, 'true')
] %}
    union all

    select
        organization_id,
        booking_key,
        booking_id,
        'a cancelled booking {{ problem }}' as problem,
        booking_status as found_value,
        currency_code,
        cast({{ amount }} as decimal(18, 4)) as amount,
        {{ needs_review }} as needs_review,
        coalesce(cancelled_date, changed_date) as cancelled_date,
        changed_date
    from cancelled
    where {{ condition }}
{% endfor %}
