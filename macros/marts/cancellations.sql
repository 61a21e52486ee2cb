{#
What each booking earns and owes. docs/journal.md states the rule, with an example.

A booking earns the amounts that were sent, unless it `is_limited_to_paid`. Then it earns what was paid and not
refunded, up to its total less discounts, with tax in proportion. An unsold booking earns nothing. Whatever else was
paid is owed to the customer.
#}
{% macro with_earned_amounts(bookings) %}

{% set sent_tax = 'coalesce(sent_tax_amount, 0)' %}
{% set tax = up_to_amount(prorated(sent_tax, 'sale_amount', 'sent_sale_amount', 'known_currency_code'), sent_tax) %}

select
    *,
    case when is_limited_to_paid then cast(sale_amount - subtotal_amount as decimal(18, 4)) else sent_tax_amount end
        as tax_amount,
    case when is_limited_to_paid then sale_amount else sent_total_amount end as total_amount,
    case when is_limited_to_paid then cast(sale_amount - paid_amount as decimal(18, 4)) else sent_balance_amount end
        as balance_due_amount
from (
    select
        *,
        -- Rounding the tax to minor units must take neither it nor the subtotal beyond what was sent.
        case
            when is_limited_to_paid then {{ up_to_amount('sale_amount - ' ~ tax, 'sent_sale_amount - ' ~ sent_tax) }}
            else sent_subtotal_amount
        end as subtotal_amount
    from (
        select
            *,
            cast(case
                when not is_limited_to_paid then sent_sale_amount
                when is_unsold then 0
                else {{ up_to_amount('paid_amount', up_to_amount('sent_sale_amount - discount_amount', 'sent_sale_amount')) }}
            end as decimal(18, 4)) as sale_amount
        from {{ bookings }}
    ) as sold
) as taxed

{% endmacro %}


{# What a booking's status means. The query must join its row of `int_statuses` as `statuses`. #}
{% macro cancellation_flags(cancelled_at) -%}
    {%- set meaning = "coalesce(statuses.meaning, '')" -%}
    {%- set is_limited = "(%s is not null or %s in ('cancelled', 'unsold'))" % (cancelled_at, meaning) -%}
    statuses.meaning is not null as is_status_mapped,
    {{ is_limited }} or {{ meaning }} = 'cancelled_billed' as is_cancelled,
    {{ is_limited }} and {{ meaning }} != 'cancelled_billed' as is_limited_to_paid,
    {{ meaning }} = 'unsold' as is_unsold
{%- endmacro %}


{#
Shares what a cancelled booking earns among its lines or taxes, in proportion to their own amounts and never beyond
them. `amounts` maps each column of `parts` to the column with the booking's amount, and each gets a `COLUMN_share`.
Parts for which `is_later` holds get only what the others leave.

A share is the step between two rounded running totals, so the shares add up to the cent.
#}
{% macro shared_out(parts, amounts, order, is_later=none) %}

{% set booking = 'booking_load_id, booking_key' %}
{% set alike = booking ~ (', ' ~ is_later if is_later else '') %}

select
    *,
    {% for name in amounts -%}
        cast(
            {{ prorated(name ~ '_due', name ~ '_so_far', name ~ '_whole', 'booking_currency_code') }}
            - {{ prorated(name ~ '_due', '%s_so_far - %s' % (name, name), name ~ '_whole', 'booking_currency_code') }}
            as decimal(18, 4)
        ) as {{ name }}_share{{ ',' if not loop.last }}
    {% endfor %}
from (
    select
        *,
        {% for name, earned in amounts.items() -%}
            {% set taken = ' - case when %s then %s else 0 end' % (is_later, up_to_amount(earned, name ~ '_first')) -%}
            {{ up_to_amount(earned ~ (taken if is_later else ''), name ~ '_whole') }} as {{ name }}_due{{ ',' if not loop.last }}
        {% endfor %}
    from (
        select
            *,
            {% for name in amounts -%}
                {% if is_later -%}
                    sum(case when {{ is_later }} then 0 else {{ name }} end) over (partition by {{ booking }}) as {{ name }}_first,
                {% endif -%}
                sum({{ name }}) over (partition by {{ alike }}) as {{ name }}_whole,
                sum({{ name }}) over (partition by {{ alike }} order by {{ order }} rows unbounded preceding)
                    as {{ name }}_so_far{{ ',' if not loop.last }}
            {% endfor %}
        from {{ parts }} as parts
    ) as summed
) as limited

{% endmacro %}


{# `amount` times `part` over `whole`, in whole minor units. All of an amount is never rounded. #}
{% macro prorated(amount, part, whole, currency) -%}
    cast(case
        when {{ amount }} = 0 or {{ part }} = 0 then 0
        when {{ part }} = {{ whole }} then {{ amount }}
        when {{ amount }} = {{ whole }} then {{ part }}
        else {{ in_minor_units(scaled(amount, part, whole), currency) }}
    end as decimal(18, 4))
{%- endmacro %}


{# The amount, held between zero and a limit of either sign. #}
{% macro up_to_amount(amount, limit) -%}
    cast(greatest(least({{ limit }}, 0), least({{ amount }}, greatest({{ limit }}, 0))) as decimal(18, 4))
{%- endmacro %}
