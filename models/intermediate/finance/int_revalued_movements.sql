-- What moved the foreign balances that are revalued, by month and load. A receivable is revalued per booking, and
-- money per account, together with the manual and opening lines on that account. So are gift certificates, in lots by
-- the day of their rate. The opening balances take the place of both up to their day, but not of what bookings owe.
{{ config(materialized=bridgehead.ephemeral_on_duckdb()) }}

{% set money_roles = [
    'bank', 'clearing', 'gateway_advance', 'gateway_balance', 'gateway_reserve', 'on_account', 'payouts_in_transit',
    'suspense'
] %}

{% set is_monetary = 'accounts.account_role in ' ~ listed(money_roles + ['receivable']) %}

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

-- A manual or opening line counts as gift certificates only if its account holds nothing else.
revalued_accounts as (

    select
        accounts.organization_id,
        accounts.account_code,
        coalesce(min(case when {{ is_monetary }} then accounts.account_role end), 'gift_liability') as account_role,
        coalesce(min(case when {{ is_monetary }} then accounts.account_name end), min(accounts.account_name))
            as account_name
    from accounts
    group by accounts.organization_id, accounts.account_code
    having max({{ is_monetary }}) or min(accounts.account_role = 'gift_liability')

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
        lines.rate_date,
        lines.entry_type,
        case when lines.account_role = 'receivable' then lines.booking_key end as booking_key,
        case when lines.account_role = 'receivable' then lines.booking_id end as booking_id,
        case
            when lines.account_role in ('receivable', 'gift_liability') then lines.account_role
            else coalesce(revalued.account_role, lines.account_role)
        end as account_role,
        coalesce(lines.account_code, accounts.account_code) as account_code,
        coalesce(revalued.account_name, accounts.account_name) as account_name,
        last_day(lines.posting_date) as month_end
    from {{ ref('int_foreign_lines') }} as lines
    inner join {{ ref('int_books') }} as books on {{ same('lines', 'books') }}
    left join accounts on {{ same('lines', 'accounts', ['account_role', 'detail']) }}
    left join revalued_accounts as revalued
        on
            {{ same('lines', 'revalued') }}
            and coalesce(lines.account_code, accounts.account_code) = revalued.account_code
    where
        case
            when lines.account_role = 'receivable' then true
            when lines.account_role = 'opening' then revalued.account_role != 'receivable'
            when lines.posting_date <= books.cutover_date then false
            when lines.account_role = 'manual' then revalued.account_role is not null
            else lines.account_role in {{ listed(money_roles + ['gift_liability']) }}
        end

)

{% set account %}
    organization_id, booking_key, booking_id, account_role, account_code, currency_code, home_currency_code
{% endset %}
{% set of_lot = "case when account_role = 'gift_liability' then {} end" %}

select
    {{ account }},
    month_end,
    _load_id,
    concat_ws('|', coalesce(booking_key, concat_ws('|', organization_id, account_role, account_code)), currency_code)
        as balance_key,
    {{ of_lot.format('rate_date') }} as lot_date,
    {{ of_lot.format('entry_type') }} as lot_type,
    max(account_name) as account_name,
    sum(amount) as amount,
    coalesce(sum(home_amount), 0) as home_amount,
    max(home_amount is null) as is_unconverted,
    min(missing_rate_date) as missing_rate_date
from lines
group by {{ account }}, month_end, _load_id, {{ of_lot.format('rate_date') }}, {{ of_lot.format('entry_type') }}
