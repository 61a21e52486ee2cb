-- The next batch of each accounting system: what it should hold, less what was already exported. So each amount is
-- exported once, and an edited mapping is exported as a reclassification.
{% set cell = [
    'target', 'organization_id', 'load_id', 'journal_date', 'currency_code', 'entry_type',
    'account_role', 'detail', 'account', 'offering_dimension', 'channel_dimension'
] | join(', ') %}

with sides as (

    select
        {{ cell }},
        booking_key,
        amount,
        false as was_sent
    from {{ ref('export_dues') }}
    union all
    select
        {{ cell }},
        null as booking_key,
        -amount as amount,
        true as was_sent
    from {{ ref('exported_amounts') }}

),

netted as (

    select
        {{ cell }},
        booking_key,
        {{ total('amount') }} as amount,
        max(max(was_sent)) over (partition by target, organization_id, load_id, journal_date) as is_reclassification,
        max(max(case when was_sent then load_id end)) over (partition by target, organization_id) as last_sent_load_id
    from sides
    group by {{ cell }}, booking_key

),

dated as (

    select
        netted.*,
        scopes.batch_id,
        greatest(
            netted.journal_date,
            scopes.start_date,
            -- An amount that is still due from an exported load is a correction, and it cannot post in a closed month.
            case when netted.load_id <= netted.last_sent_load_id then scopes.first_open_date end
        ) as posting_date,
        -- These two accounting systems accept journals only in the home currency.
        coalesce(
            netted.target in ('xero', 'business-central') and netted.currency_code != scopes.home_currency_code,
            false
        ) as is_held
    from netted
    inner join {{ ref('export_scopes') }} as scopes on {{ same('netted', 'scopes', ['target']) }}
    left join {{ ref('stg_packages') }} as packages on netted.load_id = packages.load_id
    where
        netted.amount != 0
        and not coalesce(
            netted.journal_date < scopes.start_date
            and netted.load_id
            <= case when packages.load_id is null then scopes.chosen_load_id else scopes.start_load_id end,
            false
        )

)

select
    {{ cell }},
    booking_key,
    batch_id,
    concat('BH', batch_id, '-', dense_rank() over (
        partition by target, organization_id
        order by
            is_held, posting_date, is_reclassification, entry_type,
            currency_code nulls last, booking_key nulls last
    )) as voucher,
    posting_date,
    is_reclassification,
    is_held,
    amount
from dated
