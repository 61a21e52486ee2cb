-- One row per problem that blocks an export, with the seed to edit or what else to do.
with targets as (

    select * from {{ ref('export_targets') }}

),

amounts as (

    select * from {{ ref('unexported_amounts') }}

),

{% set is_retained %}
    restated_date < {{ fiscal_year_start('journal_date') }}
    and organization_id in (select unset.organization_id from targets as unset where unset.retained_account is null)
{% endset %}

pending as (

    select distinct
        target,
        organization_id,
        -- A restatement of an earlier year has no account when retained earnings has none.
        case when {{ is_retained }} then 'retained_earnings' else account_role end as account_role,
        case when {{ is_retained }} then '' else detail end as detail,
        account,
        currency_code
    from amounts
    union
    select
        target,
        organization_id,
        'split_voucher' as account_role,
        '' as detail,
        split_voucher_account as account,
        'any' as currency_code
    from targets

),

posted as (

    {{ posted_accounts('amounts', 'targets') }}

),

lacking as (

    {{ lacking_rates('amounts') }}

),

undecided as (

    {{ undecided_days('amounts') }}

),

unknown_names as (

    {{ unknown_settings('targets') }}

),

unmapped as (

    select distinct
        targets.target,
        targets.organization_id,
        quality.check_name,
        coalesce(quality.found_value, '(empty)') as found_value
    from {{ ref('data_quality') }} as quality
    inner join targets on {{ same('quality', 'targets') }}
    where quality.category = 'unmapped' and not quality.is_historical

),

{% set pending_checks = [
    ("coalesce(account, '') = '' and account_role != 'manual'",
        'accounts', 'no account', "concat_ws(' ', account_role, nullif(nullif(detail, ''), 'export'))"),
    ("account is null and account_role = 'manual'",
        none, 'import a chart of accounts that names the account of a manual journal', 'detail'),
    ('not coalesce(length(currency_code) = 3, false)',
        none, 'Zaui sent no three-letter currency', "coalesce(currency_code, '(empty)')")
] %}

{% set setting_checks = [
    ('home_currency_code is null', none, 'Zaui sent no currency for the organization', 'organization_id'),
    ("target = 'd365-finance' and source_format is null", 'export_settings', 'setting is missing', "'source_format'"),
    ('not coalesce(voucher_lines between 3 and file_lines, false)',
        'export_settings', 'voucher_lines must be from 3 to file_lines', 'cast(voucher_lines as string)'),
    ("date_format not in ('ymd', 'dmy', 'mdy')", 'export_settings', 'date_format must be ymd, dmy or mdy', 'date_format'),
    ("rate_per not in ('1', '100')", 'export_settings', 'rate_per must be 1 or 100', 'rate_per'),
    ("target = 'xero' and tax_rate is null", 'export_settings', 'setting is missing', "'tax_rate'"),
    ('length(customer_prefix) > 4', 'export_settings', 'customer_prefix is over 4 characters', 'customer_prefix'),
    ("target = 'd365-finance' and not coalesce(length(journal_name) <= 10 and length(customer_group) <= 10, false)",
        'export_settings', 'journal_name and customer_group need 1 to 10 characters', "concat_ws(' ', journal_name, customer_group)"),
    ("account_format not like '%{account}%'", 'export_settings', 'account_format lacks {account}', 'account_format')
] %}

found as (

    {{ failing('pending', pending_checks) }}
    union all
    {{ failing('targets', setting_checks) }}
    union all
    {{ refused_accounts('posted') }}
    union all
    select * from lacking
    union all
    select * from undecided
    union all
    select * from unknown_names
    union all
    select
        target,
        organization_id,
        {{ seed_that_maps('check_name') }} as seed,
        'unmapped ' || replace(check_name, '_', ' ') as problem,
        found_value,
        null as advice
    from unmapped

)

select distinct * from found
