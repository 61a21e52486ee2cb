-- One row per organization, currency and day that has a usable rate to the home currency.
{{ config(
    materialized=bridgehead.for_target('incremental'),
    incremental_strategy='replace_by_key',
    unique_key=['organization_id']
) }}

{% set is_changed = not applied_load() or has_unapplied_import(['fx-rates']) %}
{% do replace_rows_where('true') if is_changed %}

with spans as (

    select
        books.organization_id,
        books.home_currency_code as reporting_currency_code,
        min(rates.rate_date) as first_day,
        max(rates.rate_date) + {{ max_rate_age() }} as last_day
    from {{ ref('int_books') }} as books
    inner join {{ ref('input_fx_rates') }} as rates on {{ same('books', 'rates') }}
    where {{ is_changed | lower }} and {{ is_plausible_date('rates.rate_date') }}
    group by books.organization_id, books.home_currency_code

)

select
    organization_id,
    currency_code,
    date_day,
    rate
from ({{ best_routes(ref('input_fx_rates'), 'spans') }}) as chosen
where rate is not null
