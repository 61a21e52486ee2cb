{# Whether two rows belong to the entries that one load posts, of one kind and in one currency. #}
{% macro same_entries(left, right) -%}
    {{ same(left, right, ['_load_id', 'entry_type']) }}
    and {{ left }}.restated_date is not distinct from {{ right }}.restated_date
    and {{ left }}.currency_code is not distinct from {{ right }}.currency_code
{%- endmacro %}


{# A journal line's debit less credit in whole minor units. With `home_`, in the home currency. #}
{% macro rounded_line(prefix='') -%}
    {{ in_minor_units('lines.{0}debit_amount - lines.{0}credit_amount'.format(prefix), 'lines.%scurrency_code' % prefix) }}
{%- endmacro %}


{# Only Dynamics 365 Finance imports a rate with each line. The other targets get the home currency. #}
{% macro takes_rates() -%}
    target = 'd365-finance'
{%- endmacro %}


{% macro makes_a_line(amount, home_amount) -%}
    ({{ home_amount }} != 0 or ({{ takes_rates() }} and {{ amount }} != 0))
{%- endmacro %}


{#
Gives each of `lines` the currency, amount and rate that its target gets, so that the target comes to our home amount.

A line sums journal lines, which were rounded one by one and can have different rates. So it gets the day's rate
only if that gives its home amount, and otherwise the shortest rate that does. Where amounts at different rates have
nearly cancelled out, no likely rate does. It then gets the day's rate, and a second line in the home currency holds
the rest. A line with only a home amount, such as a revaluation, is in the home currency too.
#}
{% macro in_written_currency(lines) %}

{% set rate = 'decimal(20, 12)' %}

with compared as (

    select
        lines.*,
        coalesce(lines.currency_code != lines.home_currency_code, false) and lines.amount != 0 as is_foreign,
        rates.rate as day_rate,
        case
            when lines.currency_code != lines.home_currency_code and lines.amount != 0 and lines.home_amount != 0
                -- Both are scaled down, to bring large amounts within the range of a rate.
                then {{ rate_ratio('abs(lines.home_amount) * 0.0001', 'abs(lines.amount) * 0.0001') }}
        end as own_rate
    from {{ lines }} as lines
    left join {{ ref('int_home_rates') }} as rates
        on {{ same('lines', 'rates', ['currency_code']) }} and lines.posting_date = rates.date_day

),

rated as (

    select
        *,
        case
            when not is_foreign then null
            when {{ in_minor_units('amount * cast(day_rate as %s)' % rate, 'home_currency_code') }} = home_amount
                then cast(day_rate as {{ rate }})
            -- Whatever this rate converts, the second line takes back. So even the last resort changes no balance.
            when sign(amount) != sign(home_amount) or own_rate > day_rate * 2 or own_rate * 2 < day_rate
                then cast(coalesce(day_rate, own_rate, 1) as {{ rate }})
            {% for places in [4, 6, 8, 10] -%}
                {% set rounded = 'cast(round(own_rate, %s) as %s)' % (places, rate) -%}
                when {{ in_minor_units('amount * ' ~ rounded, 'home_currency_code') }} = home_amount then {{ rounded }}
            {% endfor -%}
            else cast(own_rate as {{ rate }})
        end as line_rate
    from compared

),

converted as (

    select
        *,
        {{ in_minor_units('amount * line_rate', 'home_currency_code') }} as converted_amount,
        is_foreign and {{ takes_rates() }} as is_sent_foreign
    from rated

),

parts as (

    select
        converted.*,
        sides.line_parts,
        is_sent_foreign and sides.line_parts = 1 as is_foreign_part,
        cast(case
            when not is_sent_foreign then home_amount
            when sides.line_parts = 1 then converted_amount
            else home_amount - converted_amount
        end as decimal(18, 4)) as written_home_amount
    from converted
    {{ both_sides('line_parts', 1, 2) }}
    where sides.line_parts = 1 or (is_sent_foreign and converted_amount != home_amount)

)

select
    *,
    case when is_foreign_part then currency_code else home_currency_code end as written_currency_code,
    case when is_foreign_part then amount else written_home_amount end as written_amount,
    case when is_foreign_part or (line_parts = 1 and converted_amount = home_amount) then line_rate end as exchange_rate
from parts

{% endmacro %}
