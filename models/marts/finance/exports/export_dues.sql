-- The amounts that each accounting system should hold once everything is exported: rounded to minor units, with a
-- rounding line that balances them again. If vouchers per booking were chosen, that applies to days not yet
-- exported.
with scopes as (

    select * from {{ ref('export_scopes') }}

),

sent_days as (

    select distinct
        target,
        organization_id,
        load_id,
        journal_date
    from {{ ref('exported_amounts') }}

),

summary as (

    select
        journal.*,
        scopes.target,
        scopes.is_by_booking and sent_days.load_id is null as is_by_booking
    from {{ ref('journal_summary') }} as journal
    inner join scopes on {{ same('journal', 'scopes') }}
    left join sent_days
        on
            {{ same('scopes', 'sent_days', ['target']) }}
            and journal._load_id = sent_days.load_id
            and journal.posting_date = sent_days.journal_date
    -- Opening balances came from the accounting system, so they are not exported back to it.
    where journal.entry_type != 'opening'

),

detailed_days as (

    select distinct
        target,
        _load_id,
        posting_date
    from summary
    where is_by_booking

),

{% set columns %}
    organization_id, currency_code, entry_type, account_role, detail, account_code, account_name,
    offering_dimension, channel_dimension
{% endset %}

amounts as (

    select
        target,
        _load_id,
        posting_date,
        {{ columns }},
        null as booking_key,
        rounded_amount as amount
    from summary
    where not is_by_booking
    union all
    select
        detailed_days.target,
        detailed_days._load_id,
        detailed_days.posting_date,
        {{ columns }},
        lines.booking_key,
        {{ in_minor_units('lines.debit_amount - lines.credit_amount', 'lines.currency_code') }} as amount
    from {{ ref('journal_lines') }} as lines
    inner join detailed_days
        on lines._load_id = detailed_days._load_id and lines.posting_date = detailed_days.posting_date

)

select
    amounts.target,
    amounts.organization_id,
    amounts._load_id as load_id,
    amounts.posting_date as journal_date,
    amounts.currency_code,
    amounts.entry_type,
    amounts.booking_key,
    amounts.account_role,
    amounts.detail,
    case
        when amounts.target = 'quickbooks' then coalesce(amounts.account_name, accounts.account_name)
        else amounts.account_code
    end as account,
    coalesce(case when amounts.target != 'business-central' then amounts.offering_dimension end, '')
        as offering_dimension,
    coalesce(case when amounts.target != 'business-central' then amounts.channel_dimension end, '')
        as channel_dimension,
    amounts.amount
from amounts
left join {{ ref('ledger_accounts') }} as accounts on {{ same('amounts', 'accounts', ['account_code']) }}

union all

select
    amounts.target,
    amounts.organization_id,
    amounts._load_id as load_id,
    amounts.posting_date as journal_date,
    amounts.currency_code,
    amounts.entry_type,
    amounts.booking_key,
    'rounding' as account_role,
    '' as detail,
    scopes.rounding_account as account,
    '' as offering_dimension,
    '' as channel_dimension,
    {{ total('-amounts.amount') }} as amount
from amounts
inner join scopes on {{ same('amounts', 'scopes', ['target']) }}
group by
    amounts.target, amounts.organization_id, amounts._load_id, amounts.posting_date,
    amounts.currency_code, amounts.entry_type, amounts.booking_key, scopes.rounding_account
having sum(amounts.amount) != 0
