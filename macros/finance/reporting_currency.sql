{# What is reported in one currency: each mart, with its day and its amounts. #}
{% macro reported_marts() %}
    {{ return({
        'daily_sales': ('booked_date', ['net_sales_amount', 'tax_amount', 'total_amount']),
        'journal_summary': ('posting_date', ['debit_amount', 'credit_amount'])
    }) }}
{% endmacro %}


{#
A mart's rows, each with the rate in force and, where it cannot be converted, the `problem`. A row with no date
has no rate, unless it is in the reporting currency already.
#}
{% macro at_rates(mart) %}
{% set day, amounts = reported_marts()[mart] %}

select
    mart.*,
    rates.reporting_currency_code,
    rates.rate,
    rates.rate_date,
    case
        when rates.rate is null then coalesce(rates.status, 'missing')
        when greatest(abs(mart.{{ amounts | join('), abs(mart.') }})) * cast(rates.rate as double) >= 1e13
            then 'too large'
    end as problem
from {{ ref(mart) }} as mart
left join (
    select organization_id, currency_code, max(date_day) as date_day
    from {{ ref('exchange_rates') }}
    where status = 'identity'
    group by organization_id, currency_code
) as unconverted on {{ same('mart', 'unconverted', ['currency_code']) }}
left join {{ ref('exchange_rates') }} as rates
    on {{ same('mart', 'rates', ['currency_code']) }} and coalesce(mart.{{ day }}, unconverted.date_day) = rates.date_day

{% endmacro %}


{#
A total of `at_rates` rows in the reporting currency: null unless every one of them converts.
It is rounded to 12 places first, so that an exact half still rounds up when an inverse rate is slightly too small.
#}
{% macro reporting_total(amount) -%}
    case
        when count(problem) = 0 then cast(
            sum(cast(case when problem is null then {{ amount }} end * rate as decimal(38, 12))) as decimal(18, 4)
        )
    end
{%- endmacro %}
