-- One row per account that the chart lists, the seed maps or a role has posted to, with what kind of account it is.
{{ config(materialized=bridgehead.ephemeral_on_duckdb()) }}

{% set profit_and_loss = listed([
    'revenue', 'discount', 'commission_expense', 'rounding', 'interest', 'gateway_fees', 'chargebacks',
    'gateway_adjustments', 'bank_charges', 'airline_memos', 'exchange_difference'
]) %}

with roles as (

    select
        organization_id,
        account_role,
        detail,
        account_code
    from ({{ seeded_accounts() }}) as mapped
    where account_code is not null
    union
    select
        organization_id,
        account_role,
        detail,
        coalesce(account_code, account_role) as account_code
    from {{ ref('journal_summary') }}
    where account_role not in ('manual', 'opening')

),

-- A role that only holds differences may share any account, so it says nothing about the account's class.
by_role as (

    select
        organization_id,
        account_code,
        min(case when account_role in {{ profit_and_loss }} then account_role end) as profit_and_loss_role,
        min(case when account_role in {{ control_roles() }} then account_role end) as control_role,
        min(case
            when
                account_role not in {{ profit_and_loss }} and account_role != 'split_voucher'
                and not {{ is_suspense('account_role', 'detail') }}
                then account_role
        end) as balance_sheet_role
    from roles
    group by organization_id, account_code

)

select
    coalesce(by_role.organization_id, chart.organization_id) as organization_id,
    coalesce(by_role.account_code, chart.account_code) as account_code,
    chart.account_name,
    chart.account_class,
    coalesce(by_role.profit_and_loss_role, by_role.control_role, by_role.balance_sheet_role) as main_role,
    by_role.account_code is not null
    and coalesce(by_role.profit_and_loss_role, by_role.balance_sheet_role) is null as is_suspense,
    case
        when chart.account_class is not null then chart.account_class in ('revenue', 'expense')
        when by_role.account_code is null then null
        when by_role.profit_and_loss_role is null then false
        when by_role.balance_sheet_role is null then true
    end as is_profit_and_loss
from by_role
full join {{ ref('ledger_accounts') }} as chart on {{ same('by_role', 'chart', ['account_code']) }}
