{#
Zaui's amounts have six decimals in staging and `core`, and four in the marts and the journal. This is the
only place where they are rounded. docs/journal.md states the rule, with an example.

An amount that is part of a sum is rounded `after` the exact total of the parts before it: it becomes the step
from that total, rounded, to the next total, rounded. The parts then add up to their rounded sum.

Most amounts need no rounding, and the first branch spares them the wide arithmetic.
#}
{% macro rounded(amount, after=none) -%}
    cast(case
        when not {{ bridgehead.needs_rounding(amount) }} then cast({{ amount }} as decimal(18, 4))
        {% if after -%}
            else {{ bridgehead.nearest(bridgehead.widened(after) ~ ' + (' ~ amount ~ ')') }} - {{ bridgehead.nearest(after) }}
        {%- else -%}
            else {{ bridgehead.nearest(amount) }}
        {%- endif %}
    end as decimal(18, 4))
{%- endmacro %}


{# Rounds each of the rows that share the columns `among`, after those that come before it in `order`. #}
{% macro rounded_in_order(amount, among, order, after='0') -%}
    {%- set earlier -%}
        coalesce(sum({{ amount }}) over (
            partition by {{ among }} order by {{ order }} rows between unbounded preceding and 1 preceding
        ), 0) + {{ after }}
    {%- endset -%}
    {{ bridgehead.rounded(amount, after=earlier) }}
{%- endmacro %}


{#
A converted payment settles whole minor units, but Zaui may work out the balance from the unrounded amounts. This is
the `difference` between the transactions and the balance if what was `rounded_off` explains it, and otherwise zero.
`rounded_count` is the number of such payments. Each allows for one step in the fourth decimal.
#}
{% macro conversion_rounding(difference, rounded_off, rounded_count) -%}
    cast(case
        when abs({{ difference }} - {{ rounded_off }}) <= cast({{ rounded_count }} as integer) * 0.0001 then {{ difference }}
        else 0
    end as decimal(18, 4))
{%- endmacro %}


{% macro needs_rounding(amount) -%}
    (({{ amount }}) % 0.0001 != 0)
{%- endmacro %}


{#
A half goes up, also below zero. If it went away from zero, a payment in whole cents would change whenever
it took a running total across zero.
#}
{% macro nearest(amount) -%}
    cast(floor({{ bridgehead.widened(amount) }} * 10000 + 0.5) * 0.0001 as decimal(26, 4))
{%- endmacro %}


{# An exact amount with room to add others to it. Two of the largest would overflow their own type. #}
{% macro widened(amount) -%}
    cast({{ amount }} as decimal(28, 6))
{%- endmacro %}
