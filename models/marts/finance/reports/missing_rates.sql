-- One row per currency and day whose rate to the home currency is missing or stale, and day that needs it.
-- What the opening balances cover needs no rate. What a frozen month needs counts on the first open day.
with needs as (

    {% for model_name in ['int_foreign_lines', 'int_revaluations'] %}
        select
            organization_id,
            currency_code,
            missing_rate_date,
            posting_date,
            {{ "entry_type = 'opening'" if loop.first else 'true' }} as is_needed_at_cutover
        from {{ ref(model_name) }}
        where missing_rate_date is not null
        {{ 'union' if not loop.last }}
    {% endfor %}

),

limits as (

    {{ last_frozen_days() }}

)

select distinct
    needs.organization_id,
    needs.currency_code,
    books.home_currency_code,
    needs.missing_rate_date as rate_date,
    greatest(needs.posting_date, limits.frozen_through + 1) as posting_date,
    case when needs.posting_date <= limits.frozen_through then needs.posting_date end as restated_date
from needs
inner join {{ ref('int_books') }} as books on {{ same('needs', 'books') }}
left join limits on {{ same('needs', 'limits') }}
where needs.is_needed_at_cutover or coalesce(needs.posting_date > books.cutover_date, true)
