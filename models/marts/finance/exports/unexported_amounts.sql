-- The amounts of each accounting system's next batch, with their dates, vouchers and accounts in its files. Each
-- posts on its day in the journal, or in that month, so that the batches add up to the journal month by month.
with settings as (

    {{ per_organization(ref('export_settings'), key=['target', 'setting'], values=['value'], keep_case=true) }}

),

differences as (

    select * from {{ ref('export_differences') }}

),

last_days as (

    select
        target,
        organization_id,
        max(journal_date) as journal_date
    from differences
    group by target, organization_id

),

{% set day = 'greatest(differences.journal_date, scopes.start_date)' %}

dated as (

    select
        differences.*,
        scopes.batch_id,
        scopes.home_currency_code,
        replacements.value as replacement,
        case
            when not scopes.is_by_month then {{ day }}
            else least(
                last_day({{ day }}), coalesce(scopes.end_date, greatest(last_days.journal_date, scopes.start_date))
            )
        end as posting_date
    from differences
    inner join last_days on {{ same('differences', 'last_days', ['target']) }}
    inner join {{ ref('export_scopes') }} as scopes on {{ same('differences', 'scopes', ['target']) }}
    left join settings as replacements
        on
            {{ same('differences', 'replacements', ['target']) }}
            and replacements.setting = 'account:' || lower(differences.journal_account)

)

select
    target,
    organization_id,
    load_id,
    journal_date,
    currency_code,
    entry_type,
    account_role,
    detail,
    coalesce(replacement, journal_account) as account,
    offering_dimension,
    channel_dimension,
    booking_key,
    batch_id,
    concat('BH', batch_id, '-', dense_rank() over (
        partition by target, organization_id
        order by
            posting_date, is_reclassification, restated_date is not null, entry_type,
            currency_code nulls last, booking_key nulls last
    )) as voucher,
    posting_date,
    is_reclassification,
    amount,
    home_currency_code,
    home_amount,
    journal_account,
    restated_date,
    case
        when target != 'quickbooks' then coalesce(replacement, journal_account)
        when replacement is null then account_code
    end as account_code,
    is_unconverted,
    may_be_in_books
from dated
