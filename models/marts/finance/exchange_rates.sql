-- One row per organization, currency and day: what a unit is worth in the reporting currency.
{% set reporting = var('reporting_currency', '') | string | upper %}
{% if not modules.re.fullmatch('([A-Z]{3})?', reporting) %}
    {{ exceptions.raise_compiler_error('reporting_currency must be three letters.') }}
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

)

{% set is_other = 'not coalesce(days.currency_code = days.reporting_currency_code, false)' %}

select
    days.organization_id,
    days.currency_code,
    days.date_day,
    days.reporting_currency_code,
    case when {{ is_other }} then chosen.rate else 1 end as rate,
    chosen.rate_date,
    chosen.through_currency_code,
    case when {{ is_other }} then coalesce(chosen.status, 'missing') else 'identity' end as status
from days
left join chosen on {{ same('days', 'chosen', ['currency_code', 'date_day']) }} and {{ is_other }}
