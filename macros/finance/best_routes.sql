{#
Chooses how to convert each currency to the reporting currency on each day of `spans`: with a direct rate, or with a
cross rate through a third currency. The route whose oldest rate is the most recent wins, and a direct rate wins a tie.
`other_rate` is 1 for a direct rate. For a cross rate it is the second rate, quoted in the same direction as `rate`.
#}
{% macro best_routes(rates, spans) %}

with quotes as (

    select
        *,
        lead(rate_date) over (partition by organization_id, base_currency_code, quote_currency_code order by rate_date)
            as next_date
    from {{ rates }}
    where base_currency_code != quote_currency_code

),

-- The latest rate of each currency pair on each day. It appears twice, once for each of the two currencies.
legs as (

    {% for own, other in [('base', 'quote'), ('quote', 'base')] %}
        select
            quotes.organization_id,
            spans.reporting_currency_code,
            quotes.{{ own }}_currency_code as currency_code,
            quotes.{{ other }}_currency_code as through_code,
            {{ own == 'base' }} as is_base,
            quotes.rate,
            quotes.rate_date,
            {{ each_day('greatest(quotes.rate_date, spans.first_day)', 'least(quotes.next_date - 1, spans.last_day)') }}
                as date_day
        from quotes
        inner join {{ spans }} as spans on {{ same('quotes', 'spans') }}
        {% if not loop.last %}union all{% endif %}
    {% endfor %}

),

routes as (

    select
        own.*,
        home.rate as home_rate,
        home.is_base = own.is_base as is_alike,
        least(own.rate_date, home.rate_date) as oldest_date,
        row_number() over (
            partition by own.organization_id, own.currency_code, own.date_day
            order by
                least(own.rate_date, home.rate_date) desc, home.rate is not null asc, own.is_base desc,
                own.through_code asc, home.is_base asc
        ) as precedence
    from legs as own
    left join legs as home
        on {{ same('own', 'home', ['through_code', 'date_day']) }} and home.currency_code = home.reporting_currency_code
    where own.through_code = own.reporting_currency_code or home.rate is not null

)

select
    *,
    case when not is_alike then {{ rate_ratio('1', 'home_rate') }} else coalesce(home_rate, 1) end as other_rate
from routes
where precedence = 1

{% endmacro %}
