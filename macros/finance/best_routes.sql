{#
Chooses how to convert each currency to the reporting currency on each day of `spans`: with a direct rate, or with a
cross rate through a third currency. The route whose oldest rate is the most recent wins, and a direct rate wins a tie.
A rate that is too old is null, with the status `stale`.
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

),

-- `other_rate` is 1 for a direct rate. For a cross it is the second rate, quoted in the same direction as `rate`.
chosen as (

    select
        *,
        case when not is_alike then {{ rate_ratio('1', 'home_rate') }} else coalesce(home_rate, 1) end as other_rate,
        case
            when {{ days_between('oldest_date', 'date_day') }} > {{ max_rate_age() }} then 'stale'
            when home_rate is not null then 'cross'
            when is_base then 'direct'
            else 'inverse'
        end as status
    from routes
    where precedence = 1

)

select
    organization_id,
    currency_code,
    date_day,
    case
        when status != 'stale'
            then {{ rate_ratio('case when is_base then rate else other_rate end', 'case when is_base then other_rate else rate end') }}
    end as rate,
    oldest_date as rate_date,
    case when status = 'cross' then through_code end as through_currency_code,
    status
from chosen

{% endmacro %}


{# For how many days after its date a rate may be used. #}
{% macro max_rate_age() -%}
    {%- set days = var('fx_max_age_days', 5) | string -%}
    {%- if not modules.re.fullmatch('[0-9]{1,5}', days) -%}
        {{ exceptions.raise_compiler_error('fx_max_age_days must be a whole number.') }}
    {%- endif -%}
    {{ days }}
{%- endmacro %}
