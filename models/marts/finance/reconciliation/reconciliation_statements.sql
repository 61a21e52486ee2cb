-- One row per bank account or gateway, currency and month: what moved, and how the last balance stated in the month
-- follows from the books. A month with no stated balance is taken to its end.
{{ config(materialized='bridgehead_view') }}

{% set account = ['account_type', 'account_name', 'currency_code'] %}
{% set grain = 'organization_id, ' ~ account | join(', ') %}

-- The month's last stated balance. Among those of one day, a person's wins, and then the last statement in the chain.
with stated as (

    select
        *,
        row_number() over (
            partition by {{ grain }}, {{ month_of('stated_date') }}
            order by stated_date desc, stated_by = 'person' desc, is_followed asc, place desc
        ) as recency
    from {{ ref('int_stated_balances') }}

),

calendar as (

    select
        starts.*,
        {{ each_day(
            month_of('starts.first_date'),
            'greatest(starts.last_date, ' ~ month_of('organizations.as_of_date') ~ ' - 1)'
        ) }} as posting_month
    from {{ ref('account_starts') }} as starts
    inner join {{ ref('dim_organizations') }} as organizations on {{ same('starts', 'organizations') }}

),

months as (

    select
        calendar.*,
        stated.stated_date,
        stated.stated_amount,
        stated.stated_by,
        coalesce(stated.stated_date, last_day(calendar.posting_month)) as proof_date
    from calendar
    left join stated
        on
            {{ same('calendar', 'stated', account) }}
            and calendar.posting_month = {{ month_of('stated.stated_date') }}
            and stated.recency = 1
    where calendar.posting_month = {{ month_of('calendar.posting_month') }}

),

{% set in_month = 'case when days.item_date >= months.posting_month then days.%s end' %}
{% set so_far = 'case when days.item_date <= months.proof_date then %s end' %}
{% set kept = ['organization_id'] + account + [
    'posting_month', 'start_source', 'base_amount', 'stated_date', 'stated_amount', 'stated_by', 'proof_date'
] %}

summed as (

    select
        months.{{ kept | join(', months.') }},
        -- From the cutover on, the proof starts at the cutover's balance and leaves out the earlier lines.
        max(case when months.proof_date >= months.cutover_date then months.before_cutover_amount else 0 end)
            as brought_forward_amount,
        months.base_amount + {{ total('days.amount') }} as closing_amount,
        {% for name in ['amount', 'in_amount', 'matched_amount', 'posted_amount', 'ignored_amount', 'open_amount'] -%}
            {{ total(in_month % name) }} as {{ name }},
        {% endfor -%}
        {{ tally(in_month % 'open_count') }} as open_count,
        {{ total(so_far % 'days.amount') }} as to_date_amount,
        {{ total(so_far % 'days.matched_amount + days.posted_amount') }} as posted_to_date_amount,
        {{ total(so_far % 'days.ignored_amount') }} as ignored_to_date_amount,
        {{ total(so_far % 'days.open_amount') }} as open_to_date_amount,
        {{ tally(so_far % 'days.open_count') }} as open_to_date_count,
        max(days.item_date) as last_line_date
    from months
    left join {{ ref('account_days') }} as days
        on {{ same('months', 'days', account) }} and days.item_date <= last_day(months.posting_month)
    group by months.{{ kept | join(', months.') }}

),

overdue as (

    select
        months.organization_id,
        months.{{ account | join(', months.') }},
        months.posting_month,
        count(*) as overdue_count
    from months
    inner join {{ ref('overdue_records') }} as records
        on {{ same('months', 'records', account) }} and months.proof_date >= records.due_date
    group by months.organization_id, months.{{ account | join(', months.') }}, months.posting_month

),

judged as (

    select
        summed.*,
        coalesce(overdue.overdue_count, 0) as overdue_count,
        case
            when summed.stated_amount is null then 'no balance is stated'
            when summed.stated_amount != summed.base_amount + summed.to_date_amount
                then case
                    when summed.start_source = 'none' then 'the balance before the first line is not stated'
                    else 'the stated balance differs'
                end
            when summed.open_to_date_count > 0 then 'lines are open'
            when summed.last_line_date > summed.stated_date then 'lines follow the last stated balance'
        end as problem
    from summed
    left join overdue on {{ same('summed', 'overdue', account + ['posting_month']) }}

)

select
    {{ grain }},
    posting_month,
    cast(closing_amount - amount as decimal(18, 4)) as opening_amount,
    in_amount,
    cast(in_amount - amount as decimal(18, 4)) as out_amount,
    cast(closing_amount as decimal(18, 4)) as closing_amount,
    start_source != 'none' as is_anchored,
    matched_amount,
    posted_amount,
    ignored_amount,
    open_amount,
    open_count,
    stated_date,
    stated_amount,
    cast(stated_amount - base_amount - to_date_amount as decimal(18, 4)) as difference_amount,
    problem is null as is_reconciled,
    problem,
    stated_by,
    start_source,
    cast(base_amount + brought_forward_amount as decimal(18, 4)) as start_amount,
    posted_to_date_amount,
    cast(ignored_to_date_amount - brought_forward_amount as decimal(18, 4)) as elsewhere_to_date_amount,
    open_to_date_amount,
    open_to_date_count,
    overdue_count
from judged
