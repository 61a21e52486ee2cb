-- What moved the foreign balances that are revalued, by month and load. A receivable is revalued per booking, and
-- money per account, together with the manual and opening lines on that account. The opening balances take the place
-- of all money up to their day, but not of what bookings owe.
{{ config(materialized=bridgehead.ephemeral_on_duckdb()) }}

{% set money_roles = [
    'bank', 'clearing', 'gateway_advance', 'gateway_balance', 'gateway_reserve', 'on_account', 'payouts_in_transit',
    'suspense'
] %}

{% set mapped_roles %}
    select distinct books.organization_id, lower({{ trimmed('seed.account_role') }}) as account_role, seed.detail
    from {{ ref('int_books') }} as books
    cross join {{ ref('accounts') }} as seed
    union
    select organization_id, account_role, detail from {{ ref('int_foreign_lines') }}
{% endset %}

with accounts as (

    {{ best_match(mapped_roles, ref('accounts'), 'account_role', 'detail', ['account_code', 'account_name']) }}

),

monetary_accounts as (

    select
        organization_id,
        account_code,
        min(account_role) as account_role,
        min(account_name) as account_name
    from accounts
    where account_role in {{ listed(money_roles + ['receivable']) }}
    group by organization_id, account_code

),

lines as (

    select
        lines.organization_id,
        lines.currency_code,
        lines.home_currency_code,
        lines.amount,
        lines.home_amount,
        lines.missing_rate_date,
        lines._load_id,
        case when lines.account_role = 'receivable' then lines.booking_key end as booking_key,
        case when lines.account_role = 'receivable' then lines.booking_id end as booking_id,
        coalesce(case when lines.account_role != 'receivable' then monetary.account_role end, lines.account_role)
            as account_role,
        coalesce(lines.account_code, accounts.account_code) as account_code,
        coalesce(monetary.account_name, accounts.account_name) as account_name,
        last_day(lines.posting_date) as month_end
    from {{ ref('int_foreign_lines') }} as lines
    inner join {{ ref('int_books') }} as books on {{ same('lines', 'books') }}
    left join accounts on {{ same('lines', 'accounts', ['account_role', 'detail']) }}
    left join monetary_accounts as monetary
        on
            {{ same('lines', 'monetary') }}
            and coalesce(lines.account_code, accounts.account_code) = monetary.account_code
    where
        case
            when lines.account_role = 'receivable' then true
            when lines.account_role = 'opening' then monetary.account_role != 'receivable'
            when lines.posting_date <= books.cutover_date then false
            when lines.account_role = 'manual' then monetary.account_role is not null
            else lines.account_role in {{ listed(money_roles) }}
        end

)

{% set account %}
    organization_id, booking_key, booking_id, account_role, account_code, currency_code, home_currency_code
{% endset %}

select
    {{ account }},
    month_end,
    _load_id,
    concat_ws('|', coalesce(booking_key, concat_ws('|', organization_id, account_role, account_code)), currency_code)
        as balance_key,
    max(account_name) as account_name,
    sum(amount) as amount,
    coalesce(sum(home_amount), 0) as home_amount,
    max(home_amount is null) as is_unconverted,
    min(missing_rate_date) as missing_rate_date
from lines
group by {{ account }}, month_end, _load_id
