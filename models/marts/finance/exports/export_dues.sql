-- The amounts that each accounting system should hold once everything is exported: rounded to minor units, with a
-- rounding line that balances them again. If vouchers per booking were chosen, that applies to entries not yet
-- exported. A restatement of an earlier year's profit goes to retained earnings, where the trial balance shows it.
{% set entry = 'target, organization_id, _load_id, posting_date, restated_date, currency_code, entry_type' %}
{% set line = 'account_role, detail, account_code, account_name, offering_dimension, channel_dimension' %}

with scopes as (

    select * from {{ ref('export_scopes') }}

),

sent as (

    {% for day in ['journal_date', 'moved_date'] %}
        select distinct
            target,
            organization_id,
            load_id as _load_id,
            {{ day }} as posting_date,
            restated_date,
            currency_code,
            entry_type
        from {{ ref('exported_amounts') }}
        where home_amount is not null and {{ day }} is not null
        {{ 'union' if loop.first }}
    {% endfor %}

),

summary as (

    select
        journal.*,
        scopes.target,
        scopes.is_by_booking and sent.target is null as is_by_booking
    from {{ ref('journal_summary') }} as journal
    inner join scopes on {{ same('journal', 'scopes') }}
    left join sent
        on
            scopes.target = sent.target
            and journal.posting_date = sent.posting_date
            and {{ same_entries('journal', 'sent') }}
    -- Opening balances came from the accounting system, so they are not exported back to it.
    where journal.entry_type != 'opening' and coalesce(journal.posting_date <= scopes.end_date, true)

),

detailed as (

    select distinct {{ entry }} from summary
    where is_by_booking

),

amounts as (

    select
        {{ entry }},
        {{ line }},
        null as booking_key,
        rounded_amount as amount,
        home_rounded_amount as home_amount,
        unconverted_count > 0 as is_unconverted
    from summary
    where not is_by_booking
    union all
    select
        detailed.{{ entry | replace(', ', ', detailed.') }},
        {{ line }},
        lines.booking_key,
        {{ rounded_line() }} as amount,
        coalesce({{ rounded_line('home_') }}, 0) as home_amount,
        lines.home_debit_amount is null as is_unconverted
    from {{ ref('journal_lines') }} as lines
    inner join detailed on lines.posting_date = detailed.posting_date and {{ same_entries('lines', 'detailed') }}

),

-- A month that was closed before release 0.3.0 can have a role with no account. It takes today's.
{% set roles = 'select distinct organization_id, account_role, detail from summary where account_code is null' %}

seeded as (

    {{ best_match(roles, ref('accounts'), 'account_role', 'detail', ['account_code', 'account_name']) }}

),

lines as (

    select
        amounts.{{ entry | replace(', ', ', amounts.') }},
        amounts.booking_key,
        amounts.account_role,
        amounts.detail,
        coalesce(amounts.account_code, seeded.account_code) as account_code,
        coalesce(amounts.account_name, accounts.account_name, seeded.account_name) as account_name,
        amounts.offering_dimension,
        amounts.channel_dimension,
        amounts.amount,
        amounts.home_amount,
        amounts.is_unconverted
    from amounts
    left join {{ ref('ledger_accounts') }} as accounts on {{ same('amounts', 'accounts', ['account_code']) }}
    left join seeded on {{ same('amounts', 'seeded', ['account_role', 'detail']) }} and amounts.account_code is null
    union all
    -- `export_differences` gives the rounding its account.
    select
        {{ entry }},
        booking_key,
        'rounding' as account_role,
        'export' as detail,
        null as account_code,
        null as account_name,
        null as offering_dimension,
        null as channel_dimension,
        {{ total('-amount') }} as amount,
        {{ total('-home_amount') }} as home_amount,
        false as is_unconverted
    from amounts
    group by {{ entry }}, booking_key
    having sum(amounts.amount) != 0 or sum(amounts.home_amount) != 0

),

placed as (

    select
        lines.*,
        targets.retained_account,
        targets.retained_account_code,
        {{ is_of_an_earlier_year(
            'classes.is_profit_and_loss', 'lines.restated_date', 'lines.posting_date',
            fiscal_year_start('lines.posting_date')
        ) }} as is_retained
    from lines
    inner join {{ ref('export_targets') }} as targets on {{ same('lines', 'targets', ['target']) }}
    left join {{ ref('account_classes') }} as classes on {{ same('lines', 'classes', ['account_code']) }}

)

select
    target,
    organization_id,
    _load_id as load_id,
    posting_date as journal_date,
    restated_date,
    currency_code,
    entry_type,
    booking_key,
    account_role,
    detail,
    case when is_retained then retained_account_code else account_code end as account_code,
    case when is_retained then retained_account when target = 'quickbooks' then account_name else account_code end
        as journal_account,
    {% for dimension in ['offering_dimension', 'channel_dimension'] -%}
        coalesce(case when target != 'business-central' and not is_retained then {{ dimension }} end, '')
            as {{ dimension }},
    {% endfor -%}
    amount,
    home_amount,
    is_unconverted
from placed
