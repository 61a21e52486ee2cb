-- Money or gift certificates in another currency at the cutover, which the opening balances do not give in it.
-- They would never be revalued, and spending them would leave a false exchange difference.
{{ config(materialized=bridgehead.ephemeral_on_duckdb()) }}

with held as (

    select
        organization_id,
        case when account_type = 'bank' then 'bank' else 'gateway_balance' end as account_role,
        account_name as detail,
        currency_code,
        cutover_date + 1 as known_date,
        base_amount + before_cutover_amount as amount
    from {{ ref('account_starts') }}
    where start_source = 'stated balance'

    union all

    -- What was on its way at the cutover is known once it arrives.
    select
        matches.organization_id,
        case when matches.record_type = 'payment' then 'clearing' else 'payouts_in_transit' end as account_role,
        records.account_name as detail,
        matches.record_currency_code as currency_code,
        matches.line_date as known_date,
        matches.share_amount as amount
    from {{ ref('reconciliation_matches') }} as matches
    inner join {{ ref('reconciliation_items') }} as records on matches.record_key = records.item_key
    inner join {{ ref('int_books') }} as books on {{ same('matches', 'books') }}
    where matches.record_date <= books.cutover_date and matches.line_date > books.cutover_date

    union all

    select
        journal.organization_id,
        journal.account_role,
        '' as detail,
        journal.currency_code,
        books.cutover_date + 1 as known_date,
        sum(journal.debit_amount - journal.credit_amount) as amount
    from {{ ref('journal_summary') }} as journal
    inner join {{ ref('int_books') }} as books on {{ same('journal', 'books') }}
    where journal.account_role = 'gift_liability' and journal.posting_date <= books.cutover_date
    group by journal.organization_id, journal.account_role, journal.currency_code, books.cutover_date
    having sum(journal.debit_amount - journal.credit_amount) < 0

),

{% set roles = 'select distinct organization_id, account_role, detail from held' %}

accounts as (

    {{ best_match(roles, ref('accounts'), 'account_role', 'detail', ['account_code']) }}

)

select
    {{ finding(
        "'balances'", 'foreign_opening', "'problem'",
        "'This was held at the cutover. The opening balances do not give it in this currency, so it is not revalued.'",
        "'Reverse the opening balances, and import them with a row for this account in this currency. See docs/journal.md.'",
        'accounts.account_code', 'held.currency_code', 'sum(held.amount)'
    ) }}
from {{ ref('periods') }} as months
inner join held on {{ up_to_month_end('held', 'known_date') }}
inner join {{ ref('int_books') }} as books on {{ same('held', 'books') }}
inner join accounts on {{ same('held', 'accounts', ['account_role', 'detail']) }}
where
    held.currency_code != books.home_currency_code
    and not exists (
        select 1 from {{ ref('input_opening_balances') }} as given
        where
            {{ same('held', 'given', ['currency_code']) }} and given.account_code = accounts.account_code
            and given._reversed_load_id is null
    )
group by months.organization_id, months.posting_month, accounts.account_code, held.currency_code
having sum(held.amount) != 0
