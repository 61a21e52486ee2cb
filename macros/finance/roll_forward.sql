{#
A liability month by month: opening, what each kind of entry added or took, and closing.
`movements` maps each column to the sign and entry type that it shows. A restatement keeps the type of the entry that
it restates, so it is in those columns. `restated_amount` says how much of the month's change it makes up.
#}
{% macro roll_forward(role, movements) %}

with journal as (

    select * from {{ ref('journal_summary') }}
    where account_role = '{{ role }}'

),

monthly as (

    select
        periods.organization_id,
        currencies.currency_code,
        periods.posting_month,
        {% for column, (sign, entry_type) in movements.items() -%}
            {{ total("case when entry_type = '%s' then %d * (credit_amount - debit_amount) end" % (entry_type, sign)) }}
                as {{ column }},
        {% endfor -%}
        {{ total('case when restated_date is not null then credit_amount - debit_amount end') }} as restated_amount,
        {{ total('credit_amount - debit_amount') }} as net_amount
    from {{ ref('periods') }} as periods
    inner join (select distinct organization_id, currency_code from journal) as currencies
        on {{ same('periods', 'currencies') }}
    left join journal
        on
            {{ same('periods', 'journal') }}
            and currencies.currency_code is not distinct from journal.currency_code
            and periods.posting_month = {{ month_of('journal.posting_date') }}
    where periods.has_zaui_data
    group by periods.organization_id, currencies.currency_code, periods.posting_month

)

select
    organization_id,
    currency_code,
    posting_month,
    cast({{ running('net_amount') }} - net_amount as decimal(18, 4)) as opening_amount,
    {{ movements | join(', ') }},
    {{ running('net_amount') }} as closing_amount,
    restated_amount
from monthly

{% endmacro %}
