-- What each accounting system should hold, less what was already exported. So each amount is exported once, and
-- whatever has changed in the journal since is exported as a correction. History, which the books had before the
-- first export, is left out.
{{ config(materialized=bridgehead.ephemeral_on_duckdb()) }}

{% set load = 'target, organization_id, load_id' %}
{% set cell %}
    target, organization_id, load_id, journal_date, restated_date, currency_code, entry_type, account_role, detail,
    offering_dimension, channel_dimension
{% endset %}

with sides as (

    select
        {{ cell }},
        journal_account,
        account_code,
        booking_key,
        amount,
        home_amount,
        is_unconverted,
        false as was_sent,
        cast(null as date) as moved_date
    from {{ ref('export_dues') }}
    union all
    select
        {{ cell }},
        -- The export's own rounding is not in the journal, so a new account for it moves nothing that was sent.
        case when not (account_role = 'rounding' and detail = 'export') then journal_account end as journal_account,
        null as account_code,
        null as booking_key,
        -amount as amount,
        -home_amount as home_amount,
        false as is_unconverted,
        true as was_sent,
        moved_date
    from {{ ref('exported_amounts') }}
    where home_amount is not null

),

netted as (

    select
        {{ cell }},
        journal_account,
        booking_key,
        max(account_code) as account_code,
        {{ total('amount') }} as amount,
        {{ total('home_amount') }} as home_amount,
        max(is_unconverted) as is_unconverted,
        max(was_sent) as was_sent,
        max(moved_date) as moved_date,
        coalesce(max(moved_date), journal_date) as sent_date,
        coalesce(restated_date, journal_date) as own_date
    from sides
    group by {{ cell }}, journal_account, booking_key

),

-- These three are small, so joining them is much quicker than a window over every amount.
sent_entries as (

    select distinct {{ load }}, sent_date, restated_date, currency_code, entry_type from netted
    where was_sent

),

days_sent_late as (

    select distinct {{ load }}, own_date from netted
    where moved_date is not null

),

sent_exchanges as (

    select {{ load }}, own_date, currency_code, entry_type from netted
    where was_sent or account_role = 'exchange_difference'
    group by {{ load }}, own_date, currency_code, entry_type
    having max(was_sent) and max(account_role = 'exchange_difference')

),

-- Loads whose foreign amounts were exported before release 0.3.0, but only in batches that are now void.
voided as (

    select
        batches.target,
        batches.organization_id,
        amounts.load_id
    from {{ source('ops', 'export_amounts') }} as amounts
    inner join {{ source('ops', 'export_batches') }} as batches
        on amounts.batch_id = batches.batch_id and {{ same_loader('amounts', 'batches') }}
    where amounts.home_amount is null and batches.target in ('d365-finance', 'quickbooks')
    group by batches.target, batches.organization_id, amounts.load_id
    having count(batches.voided_at) = count(*)

),

judged as (

    select
        netted.*,
        scopes.rounding_account,
        scopes.rounding_account_code,
        scopes.has_earlier_foreign,
        sent_entries.target is not null as is_reclassification,
        coalesce(netted.own_date <= scopes.cutover_date and days_sent_late.target is null, false) or coalesce(
            netted.own_date < scopes.chosen_date
            and netted.load_id
            <= case when packages.load_id is null then scopes.chosen_load_id else scopes.start_load_id end,
            false
        ) as is_history,
        -- Only the user knows whether the books have the foreign amounts of the loads exported before release 0.3.0.
        -- Where money changed currency, its half in the home currency is sent or skipped with the foreign half.
        coalesce(
            netted.load_id <= scopes.earlier_foreign_load_id and voided.load_id is null
            and (netted.currency_code != scopes.home_currency_code or sent_exchanges.target is not null),
            false
        ) as is_earlier_foreign
    from netted
    inner join {{ ref('export_scopes') }} as scopes on {{ same('netted', 'scopes', ['target']) }}
    left join {{ ref('stg_packages') }} as packages on netted.load_id = packages.load_id
    left join voided on {{ same('netted', 'voided', ['target', 'load_id']) }}
    {% for name, columns in [
        ('sent_entries', ['sent_date', 'restated_date', 'currency_code', 'entry_type']),
        ('days_sent_late', ['own_date']),
        ('sent_exchanges', ['own_date', 'currency_code', 'entry_type'])
    ] %}
        left join {{ name }}
            on
                {{ same('netted', name, ['target']) }}
                {% for column in ['load_id'] + columns -%}
                    and netted.{{ column }} is not distinct from {{ name }}.{{ column }}
                {% endfor %}
    {% endfor %}
    where
        (netted.amount != 0 or netted.home_amount != 0)
        and coalesce(greatest(netted.journal_date, scopes.start_date) <= scopes.end_date, true)

)

select
    {{ cell }},
    {% for name, own in [('rounding_account', 'journal_account'), ('rounding_account_code', 'account_code')] %}
        case when account_role = 'rounding' and detail = 'export' then {{ name }} else {{ own }} end as {{ own }},
    {% endfor %}
    booking_key,
    amount,
    home_amount,
    is_unconverted,
    is_reclassification,
    is_earlier_foreign and has_earlier_foreign is null as may_be_in_books
from judged
where not is_history and not (is_earlier_foreign and coalesce(has_earlier_foreign, false))
