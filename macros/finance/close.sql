{# Whether a line's role is one that holds a difference until somebody explains it. #}
{% macro is_suspense(role, detail) -%}
    (
        {{ role }} in ('suspense', 'unallocated_sales', 'unexplained_balance', 'settlement_difference')
        or ({{ role }} = 'tax_payable' and {{ detail }} = '(unitemized)')
    )
{%- endmacro %}


{#
Whether the trial balance shows a line in retained earnings. A restatement belongs to the year of the day that it
restates. The loader uses this too, to say where each line is shown.
#}
{% macro is_of_an_earlier_year(is_profit_and_loss, restated_date, posting_date, year_start_date) -%}
    coalesce({{ is_profit_and_loss }} and coalesce({{ restated_date }}, {{ posting_date }}) < {{ year_start_date }}, false)
{%- endmacro %}


{# The roles that are kept for each booking, and that their accounts in the ledger must agree with. #}
{% macro control_roles() -%}
    ('receivable', 'deferred_revenue', 'gift_liability', 'tax_payable')
{%- endmacro %}


{% macro age_band(amount, days_overdue) -%}
    case
        when {{ amount }} < 0 then '6: in credit'
        when {{ days_overdue }} > 90 then '5: over 90 days'
        when {{ days_overdue }} > 60 then '4: 61 to 90 days'
        when {{ days_overdue }} > 30 then '3: 31 to 60 days'
        when {{ days_overdue }} > 0 then '2: 1 to 30 days'
        else '1: not yet due'
    end
{%- endmacro %}


{# The columns of `close_findings`, for a query that calls its periods `months`. Each argument but `check` is SQL. #}
{% macro finding(question, check, severity, text, advice='null', subject='null', currency='null', amount='null', count='null', since='null') -%}
    months.organization_id,
    months.posting_month,
    {{ question }} as question,
    '{{ check }}' as check_name,
    {{ severity }} as severity,
    cast({{ subject }} as string) as subject,
    cast({{ currency }} as string) as currency_code,
    cast({{ amount }} as decimal(18, 4)) as amount,
    cast({{ count }} as bigint) as item_count,
    cast({{ since }} as date) as oldest_date,
    {{ text }} as finding,
    cast({{ advice }} as string) as advice
{%- endmacro %}


{# Joins each month to the rows that are dated up to its last day. #}
{% macro up_to_month_end(relation, day) -%}
    {{ same('months', relation) }} and {{ relation }}.{{ day }} <= months.month_end_date
{%- endmacro %}
