-- One row per month, role, currency and source: how the balance moved in the home currency. Manual journals and
-- opening balances on a role's accounts have rows of their own, so that a role's rows add up to the trial balance.
{% set grain = 'organization_id, account_role, currency_code, is_from_bookings' %}
{% set movements = ['sale', 'release', 'payment', 'revaluation', 'restatement', 'other'] %}
{% set is_this_month = 'monthly.posted_month = months.posting_month' %}

with lines as (

    select
        journal.organization_id,
        case when journal.account_role in ('manual', 'opening') then classes.main_role else journal.account_role end
            as account_role,
        journal.currency_code,
        journal.account_role not in ('manual', 'opening') as is_from_bookings,
        {{ month_of('journal.posting_date') }} as posted_month,
        case
            when journal.restated_date is not null then 'restatement'
            when journal.entry_type in {{ listed(movements) }} then journal.entry_type
            else 'other'
        end as movement,
        journal.debit_amount - journal.credit_amount as amount,
        journal.home_debit_amount - journal.home_credit_amount as home_amount,
        case when journal.unconverted_count > 0 then journal.posting_date end as unconverted_date
    from {{ ref('journal_summary') }} as journal
    left join {{ ref('account_classes') }} as classes on {{ same('journal', 'classes', ['account_code']) }}

),

monthly as (

    select
        {{ grain }},
        posted_month,
        movement,
        sum(amount) as amount,
        sum(home_amount) as home_amount,
        max(unconverted_date) as unconverted_date
    from lines
    where account_role in {{ control_roles() }}
    group by {{ grain }}, posted_month, movement

)

select
    months.organization_id,
    months.posting_month,
    monthly.account_role,
    monthly.currency_code,
    monthly.is_from_bookings,
    {{ total('case when monthly.posted_month < months.posting_month then monthly.home_amount end') }}
        as home_opening_amount,
    {% for name in movements -%}
        {{ total("case when %s and monthly.movement = '%s' then monthly.home_amount end" % (is_this_month, name)) }}
            as home_{{ name }}_amount,
    {% endfor -%}
    {{ total('monthly.home_amount') }} as home_closing_amount,
    {{ total('monthly.amount') }} as closing_amount,
    {{ count_where('monthly.unconverted_date >= greatest(months.close_start_date, books.cutover_date + 1)') }} = 0
        as is_converted
from {{ ref('periods') }} as months
inner join monthly on {{ up_to_month_end('monthly', 'posted_month') }}
left join {{ ref('int_books') }} as books on {{ up_to_month_end('books', 'cutover_date') }}
group by
    months.organization_id, months.posting_month, monthly.account_role, monthly.currency_code, monthly.is_from_bookings
