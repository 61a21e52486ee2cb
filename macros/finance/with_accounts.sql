{# The unapplied rows of `int_valued_lines`, with the accounts and dimensions that the seeds give them. #}
{% macro lines_with_accounts() %}

{# The roles are read from the stored tables behind the view, which is much quicker than reading the view twice. #}
{% set entries = '(' ~ unapplied(ref('int_journal_entries')) ~ ') as entries' %}
{% set roles %}
    select organization_id, account_role, coalesce(detail, '') as detail from {{ entries }}
    union
    select organization_id, contra_role, {{ contra_detail() }} from {{ entries }}
    union
    select organization_id, account_role, detail from ({{ unapplied(ref('int_imported_entries')) }}) as imported
    {% for role, detail in [('exchange_difference', 'realised'), ('exchange_difference', 'unrealised'), ('rounding', '')] %}
        union
        select organization_id, '{{ role }}', '{{ detail }}' from {{ ref('int_books') }}
    {% endfor %}
{% endset %}

{% set members %}
    select organization_id, 'offering' as dimension, coalesce(detail, '') as detail from {{ entries }}
    where account_role = 'revenue'
    union
    select organization_id, 'channel', coalesce(channel_id, '') from {{ entries }}
    where account_role = 'revenue'
{% endset %}

with accounts as (

    {{ best_match(roles, ref('accounts'), 'account_role', 'detail', ['account_code', 'account_name']) }}

),

dimensions as (

    {{ best_match(members, ref('dimensions'), 'dimension', 'zaui_id', ['code']) }}

)

select
    lines.organization_id,
    lines.voucher_id,
    lines.posting_date,
    lines.original_date,
    lines.entry_type,
    lines.booking_key,
    lines.booking_id,
    lines.transaction_id,
    lines.run_id,
    lines.journal_id,
    lines.description,
    lines.account_role,
    lines.detail,
    coalesce(lines.account_code, accounts.account_code) as account_code,
    coalesce(lines.account_name, accounts.account_name) as account_name,
    offerings.code as offering_dimension,
    channels.code as channel_dimension,
    lines.currency_code,
    lines.amount,
    lines.foreign_currency_code,
    lines.foreign_amount,
    lines.home_currency_code,
    lines.exchange_rate,
    lines.home_amount,
    lines._load_id
from ({{ unapplied(ref('int_valued_lines')) }}) as lines
left join accounts on {{ same('lines', 'accounts', ['account_role', 'detail']) }}
left join dimensions as offerings
    on
        {{ same('lines', 'offerings') }}
        and offerings.dimension = 'offering'
        and offerings.detail = case when lines.account_role = 'revenue' then lines.detail end
left join dimensions as channels
    on
        {{ same('lines', 'channels') }}
        and channels.dimension = 'channel'
        and channels.detail = case when lines.account_role = 'revenue' then coalesce(lines.channel_id, '') end

{% endmacro %}
