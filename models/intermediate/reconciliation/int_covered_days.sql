-- The unbroken ranges of days that each bank account's or gateway's files cover. A file covers the days from its
-- first line to its last, and a statement those between its balances. Two ranges join if one opens at the other's
-- closing balance, or if no more than a long weekend lies between them.
{{ config(materialized=bridgehead.ephemeral_on_duckdb()) }}

{% set grain = 'organization_id, account_type, account_name, currency_code' %}
{# Each source of lines: the model and its filter, then the account's type and name, the day and the file. #}
{% set sources = [
    ('input_bank_statement', '_reversed_load_id is null', 'bank', bank_account('account_id'), 'entry_date', '_run_id'),
    ('input_gateway_settlement', "_reversed_load_id is null and line_type in ('charge', 'refund')", 'gateway',
        'gateway', 'created_date', '_run_id'),
    ('int_gateway_lines', 'to_load = ' ~ forever() ~ " and line_type in ('charge', 'refund')", 'gateway',
        'gateway', 'line_date', 'from_load')
] %}

with ranges as (

    select
        {{ grain }},
        case
            when lag(stated_amount) over in_order = opening_amount
                then least(first_date, lag(stated_date) over in_order)
            else first_date
        end as first_date,
        stated_date as last_date
    from {{ ref('int_stated_balances') }}
    where first_date is not null
    window in_order as (partition by {{ grain }} order by stated_date, place)
    {% for model_name, condition, account_type, account_name, day, file in sources %}
        union all
        select
            organization_id,
            '{{ account_type }}' as account_type,
            {{ account_name }} as account_name,
            currency_code,
            min({{ day }}) as first_date,
            -- A gateway takes payments all day, so its last day may be incomplete.
            max({{ day }}){{ ' - 1' if account_type == 'gateway' }} as last_date
        from {{ ref(model_name) }}
        where {{ condition }}
        group by organization_id, {{ account_name }}, currency_code, {{ file }}
    {% endfor %}

),

marked as (

    select
        *,
        case
            when first_date <= 4 + max(last_date) over (
                partition by {{ grain }} order by first_date, last_date rows between unbounded preceding and 1 preceding
            ) then 0
            else 1
        end as starts_anew
    from ranges

),

numbered as (

    select
        *,
        sum(starts_anew) over (partition by {{ grain }} order by first_date, last_date) as range_number
    from marked

)

select
    {{ grain }},
    min(first_date) as first_date,
    max(last_date) as last_date
from numbered
group by {{ grain }}, range_number
