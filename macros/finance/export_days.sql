{# The rows of `export_blockers` that are about the days of the next batch, whose `amounts` are given. #}

{#
One row per currency that lacks a rate. A day before the start counts only if the batch has a late change for it.
#}
{% macro lacking_rates(amounts) %}

{% set day = 'coalesce(missing.restated_date, missing.posting_date)' %}

with days as (

    select distinct scopes.target, scopes.organization_id, missing.currency_code, missing.rate_date
    from {{ ref('missing_rates') }} as missing
    inner join {{ ref('export_scopes') }} as scopes on {{ same('missing', 'scopes') }}
    left join (
        select distinct target, organization_id, currency_code, coalesce(restated_date, journal_date) as journal_date
        from {{ amounts }}
        where is_unconverted
    ) as late
        on {{ same('missing', 'late', ['currency_code']) }} and scopes.target = late.target and {{ day }} = late.journal_date
    where
        late.target is not null
        or (coalesce({{ day }} >= scopes.start_date, true) and coalesce({{ day }} <= scopes.end_date, true))

)

select
    target,
    organization_id,
    null as seed,
    'an exchange rate is missing or stale' as problem,
    concat(coalesce(currency_code, '(empty)'), ' on ', case
        when count(*) <= 6 then {{ joined('cast(rate_date as string)', ', ', 'rate_date') }}
        else concat(count(*), ' days from ', min(rate_date), ' to ', max(rate_date))
    end) as found_value,
    'Import the rates with `loader import fx-rates FILE`, and build. finance.missing_rates lists the days.' as advice
from days
group by target, organization_id, currency_code

{% endmacro %}


{# Amounts that the books may already have, which only the user can say. #}
{% macro undecided_days(amounts) %}

{% set span = "concat(min(amounts.journal_date), ' to ', max(amounts.journal_date))" %}

select
    target,
    organization_id,
    null as seed,
    'an earlier release exported days that have foreign amounts' as problem,
    concat(currency_code, ', ', {{ span }}) as found_value,
    concat(
        case
            when target in ('xero', 'business-central') then 'It held those amounts back, for you to post by hand.'
            else 'It exported those amounts with no rate.'
        end,
        ' If your books have them, export with `--earlier-foreign skip`. If they have none of them, use',
        ' `--earlier-foreign send`. See docs/exports.md.'
    ) as advice
from {{ amounts }} as amounts
where may_be_in_books and currency_code != home_currency_code
group by target, organization_id, currency_code

union all

select
    amounts.target,
    amounts.organization_id,
    null as seed,
    'the opening balances were reversed, so the days that they held would be exported' as problem,
    {{ span }} as found_value,
    'Import the new balances and build, or give --start-date.' as advice
from {{ amounts }} as amounts
inner join {{ ref('export_scopes') }} as scopes on {{ same('amounts', 'scopes', ['target']) }}
inner join (
    select organization_id, max(balance_date) as balance_date
    from {{ ref('input_opening_balances') }}
    group by organization_id
) as reversed on {{ same('amounts', 'reversed') }} and amounts.journal_date <= reversed.balance_date
where scopes.start_date is null
group by amounts.target, amounts.organization_id

{% endmacro %}
