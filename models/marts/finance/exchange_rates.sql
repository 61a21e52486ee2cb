-- One row per organization, currency and day: what a unit is worth in the reporting currency.
{% set reporting = var('reporting_currency', '') | string | upper %}
{% set max_age = var('fx_max_age_days', 5) | string %}
{% if not modules.re.fullmatch('([A-Z]{3})?', reporting) or not modules.re.fullmatch('[0-9]{1,5}', max_age) %}
    {{ exceptions.raise_compiler_error('reporting_currency must be three letters, and fx_max_age_days a whole number.') }}
{% endif %}

with used as (

    {% for mart, (day, _) in reported_marts().items() %}
        select
            organization_id,
            currency_code,
            {{ day }} as date_day
        from {{ ref(mart) }}
        union
    {% endfor %}
    select
        organization_id,
        currency_code,
        as_of_date as date_day
    from {{ ref('dim_organizations') }}

),

spans as (

    select
        organizations.organization_id,
        coalesce(nullif('{{ reporting }}', ''), organizations.currency_code) as reporting_currency_code,
        min(used.date_day) as first_day,
        max(used.date_day) as last_day
    from {{ ref('dim_organizations') }} as organizations
    inner join used on {{ same('organizations', 'used') }}
    where {{ is_plausible_date('used.date_day') }}
    group by organizations.organization_id, organizations.currency_code

),

chosen as (

    {{ best_routes(ref('input_fx_rates'), 'spans') }}

),

currencies as (

    {% for side in ['base', 'quote'] %}
        select
            organization_id,
            {{ side }}_currency_code as currency_code
        from {{ ref('input_fx_rates') }}
        union
    {% endfor %}
    select
        organization_id,
        currency_code
    from used
    where currency_code is not null

),

days as (

    select
        spans.organization_id,
        spans.reporting_currency_code,
        currencies.currency_code,
        {{ each_day('spans.first_day', 'spans.last_day') }} as date_day
    from spans
    inner join currencies on {{ same('spans', 'currencies') }}

),

judged as (

    select
        days.*,
        chosen.oldest_date,
        chosen.through_code,
        case when chosen.is_base then chosen.rate else chosen.other_rate end as dividend,
        case when chosen.is_base then chosen.other_rate else chosen.rate end as divisor,
        case
            when days.currency_code = days.reporting_currency_code then 'identity'
            when chosen.rate is null then 'missing'
            when {{ days_between('chosen.oldest_date', 'days.date_day') }} > {{ max_age }} then 'stale'
            when chosen.home_rate is not null then 'cross'
            when chosen.is_base then 'direct'
            else 'inverse'
        end as status
    from days
    left join chosen on {{ same('days', 'chosen', ['currency_code', 'date_day']) }}

)

select
    organization_id,
    currency_code,
    date_day,
    reporting_currency_code,
    case when status = 'identity' then 1 when status != 'stale' then {{ rate_ratio('dividend', 'divisor') }} end
        as rate,
    case when status != 'identity' then oldest_date end as rate_date,
    case when status = 'cross' then through_code end as through_currency_code,
    status
from judged
