-- The balance of each account of money, and what sat in suspense at the month's end.
{{ config(materialized=bridgehead.ephemeral_on_duckdb()) }}

{% set is_entered = "journal.account_role in ('manual', 'opening')" %}

with balances as (

    select
        months.organization_id,
        months.posting_month,
        classes.account_code,
        classes.account_name,
        classes.is_suspense,
        classes.main_role,
        max(journal.home_currency_code) as currency_code,
        sum(journal.home_debit_amount - journal.home_credit_amount) as amount,
        {{ count_where(is_entered) }} > 0 as has_entered_lines,
        -- Where statements clear the account, the payments that wait in it have findings of their own.
        case
            when {{ count_where("journal.entry_type not in ('payment', 'revaluation')") }} = 0
                then min(journal.posting_date)
        end as first_date
    from {{ ref('periods') }} as months
    inner join {{ ref('journal_summary') }} as journal on {{ up_to_month_end('journal', 'posting_date') }}
    inner join {{ ref('account_classes') }} as classes on {{ same('journal', 'classes', ['account_code']) }}
    where classes.is_suspense or classes.main_role in ('clearing', 'payouts_in_transit', 'bank', 'gateway_balance')
    group by
        months.organization_id, months.posting_month, classes.account_code, classes.account_name, classes.is_suspense,
        classes.main_role

),

-- Two bookings' differences can cancel out in the account, so each booking is counted on its own.
items as (

    select
        months.organization_id,
        months.posting_month,
        lines.account_code,
        max(lines.account_name) as account_name,
        max(lines.home_currency_code) as currency_code,
        sum(lines.home_debit_amount - lines.home_credit_amount) as amount,
        min(lines.original_date) as first_date
    from {{ ref('periods') }} as months
    inner join {{ ref('journal_lines') }} as lines on {{ up_to_month_end('lines', 'posting_date') }}
    where {{ is_suspense('lines.account_role', 'lines.detail') }}
    group by months.organization_id, months.posting_month, lines.account_code, lines.booking_key, lines.currency_code
    having sum(lines.debit_amount - lines.credit_amount) != 0

),

-- If a manual journal or the opening balances posted to a suspense account, its balance counts in place of its items.
-- So a journal that brings it to zero clears the finding.
suspended as (

    select
        items.organization_id,
        items.posting_month,
        concat_ws(' ', items.account_code, max(items.account_name)) as name,
        max(items.currency_code) as currency_code,
        coalesce(max(entered.amount), sum(items.amount)) as amount,
        count(*) as item_count,
        min(items.first_date) as first_date
    from items
    left join balances as entered
        on
            {{ same('items', 'entered', ['posting_month', 'account_code']) }}
            and entered.is_suspense and entered.has_entered_lines
    where coalesce(entered.amount != 0, true)
    group by items.organization_id, items.posting_month, items.account_code

)

select
    {{ finding(
        "'clearing'", 'suspense', "'problem'", "'This is in suspense.'",
        "'`loader export finance.exceptions` and `loader export reconciliation` list the causes. Correct them, or clear the account with a manual journal.'",
        'name', 'currency_code', 'amount', 'item_count', 'first_date'
    ) }}
from suspended as months

union all

select
    {{ finding(
        "case when months.main_role in ('bank', 'gateway_balance') then 'balances' else 'clearing' end",
        'account_balance', "case when months.is_suspense then 'problem' else 'information' end",
        "case when months.is_suspense then 'A manual journal or the opening balances left this in suspense.'
            else 'This is its balance in the ledger.' end",
        "case when months.is_suspense then 'Clear the account with a manual journal.' end",
        "concat_ws(' ', months.account_code, months.account_name)", 'months.currency_code', 'months.amount',
        since='months.first_date'
    ) }}
from balances as months
where months.amount != 0 and (not months.is_suspense or months.has_entered_lines) and not exists (
    select 1 from items
    where {{ same('months', 'items', ['posting_month', 'account_code']) }} and months.is_suspense
)
