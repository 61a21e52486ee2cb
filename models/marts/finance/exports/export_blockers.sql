-- One row per problem that blocks an export, with the seed to edit.
with targets as (

    select * from {{ ref('export_targets') }}

),

{% set line = 'target, organization_id, voucher, account, offering_dimension, channel_dimension' %}

amounts as (

    select
        {{ line }},
        account_role,
        detail,
        currency_code,
        sum(sum(amount)) over (partition by {{ line }}) != 0 as is_written
    from {{ ref('unexported_amounts') }}
    where not is_held
    group by {{ line }}, account_role, detail, currency_code

),

pending as (

    select distinct
        target,
        organization_id,
        account_role,
        detail,
        account,
        offering_dimension,
        channel_dimension,
        currency_code
    from amounts
    union
    select
        target,
        organization_id,
        'split_voucher' as account_role,
        '' as detail,
        split_voucher_account as account,
        '' as offering_dimension,
        '' as channel_dimension,
        'any' as currency_code
    from targets

),

uncharted as (

    {{ uncharted('amounts', 'targets', line) }}

),

unmapped as (

    select distinct
        organization_id,
        check_name,
        coalesce(found_value, '(empty)') as found_value
    from {{ ref('data_quality') }}
    where category = 'unmapped' and not is_historical

),

{# Each check: what it reads, when it blocks, and the seed, problem and value to show. #}
{% set checks = [
    ('pending', "coalesce(account, '') = '' and account_role != 'manual'",
        'accounts', 'no account', "concat_ws(' ', account_role, nullif(detail, ''))"),
    ('pending', "account is null and account_role = 'manual'",
        none, 'import a chart of accounts that names the account of a manual journal', 'detail'),
    ('uncharted', "account_code != ''", 'accounts', 'account is not in the chart of accounts', 'account_code'),
    ('uncharted', "account_role = 'manual'", none, 'the account of a manual journal is not in the chart of accounts', 'detail'),
    ('pending', "length(account) > case target when 'xero' then 10 when 'quickbooks' then 100 else 20 end",
        'accounts', 'account is too long for the target', 'account'),
    ('pending', "target = 'd365-finance' and " ~ matches('concat(account, offering_dimension, channel_dimension)', '.*[,"].*'),
        'accounts', 'a code has a comma or a quote', "concat_ws(' ', account, offering_dimension, channel_dimension)"),
    ('pending', 'not coalesce(length(currency_code) = 3, false)',
        none, 'Zaui sent no three-letter currency', "coalesce(currency_code, '(empty)')"),
    ('targets', "target != 'quickbooks' and home_currency_code is null",
        none, 'Zaui sent no currency for the organization', 'organization_id'),
    ('targets', "target = 'd365-finance' and source_format is null", 'export_settings', 'setting is missing', "'source_format'"),
    ('targets', 'not coalesce(voucher_lines between 3 and file_lines, false)',
        'export_settings', 'voucher_lines must be from 3 to file_lines', 'cast(voucher_lines as string)'),
    ('targets', "date_format not in ('ymd', 'dmy', 'mdy')", 'export_settings', 'date_format must be ymd, dmy or mdy', 'date_format'),
    ('targets', "target = 'xero' and tax_rate is null", 'export_settings', 'setting is missing', "'tax_rate'"),
    ('targets', 'length(customer_prefix) > 4', 'export_settings', 'customer_prefix is over 4 characters', 'customer_prefix'),
    ('targets', "target = 'd365-finance' and not coalesce(length(journal_name) <= 10 and length(customer_group) <= 10, false)",
        'export_settings', 'journal_name and customer_group need 1 to 10 characters', "concat_ws(' ', journal_name, customer_group)"),
    ('targets', "account_format not like '%{account}%'", 'export_settings', 'account_format lacks {account}', 'account_format')
] %}

found as (

    {% for relation, condition, seed, problem, shown in checks %}
        select
            target,
            organization_id,
            {{ "'%s'" % seed if seed else 'null' }} as seed,
            '{{ problem }}' as problem,
            {{ shown }} as found_value
        from {{ relation }}
        where {{ condition }}
        union all
    {% endfor %}
    select
        targets.target,
        targets.organization_id,
        case unmapped.check_name
            when 'ledger_entry' then 'ledger_entries'
            when 'payment_method' then 'payment_methods'
            else 'statuses'
        end as seed,
        'unmapped ' || replace(unmapped.check_name, '_', ' ') as problem,
        unmapped.found_value
    from unmapped
    inner join targets on {{ same('unmapped', 'targets') }}

)

select distinct * from found
