-- The journal lines that imports make, and their reversals. Each source is one branch of `sent`, with:
--   organization_id, run_id
--   entry_type               a singular noun, which the exports' descriptions make plural
--   journal_id, description  the entry. Its lines balance on each day, in each currency
--   original_date            if its period is closed, the line posts on the first open day
--   account_role, detail     what the `accounts` seed maps. The detail may be '', but not null
--   account_code             null, unless the line names its own account. That is then its detail too
--   currency_code, amount    debit less credit
--   _load_id, _reversed_load_id  the loads that post it and take it back. Later loads must change nothing else
with sent as (

    select
        organization_id,
        _run_id as run_id,
        'manual' as entry_type,
        journal_id,
        description,
        posting_date as original_date,
        'manual' as account_role,
        account_code as detail,
        account_code,
        currency_code,
        amount,
        _load_id,
        _reversed_load_id
    from {{ ref('input_manual_journal') }}

),

{% set roles = 'select distinct organization_id, account_role, detail from sent where account_code is null' %}

accounts as (

    {{ best_match(roles, ref('accounts'), 'account_role', 'detail', ['account_code', 'account_name']) }}

),

mapped as (

    select
        sent.organization_id,
        sent.run_id,
        sent.entry_type,
        sent.journal_id,
        sent.description,
        sent.original_date,
        sent.account_role,
        sent.detail,
        coalesce(sent.account_code, accounts.account_code) as account_code,
        accounts.account_name,
        sent.currency_code,
        sent.amount,
        sent._load_id,
        sent._reversed_load_id
    from sent
    left join accounts on {{ same('sent', 'accounts', ['account_role', 'detail']) }}

)

{{ posted_and_reversed('mapped') }}

union all

select
    organization_id,
    voucher_id,
    posting_date,
    original_date,
    entry_type,
    run_id,
    journal_id,
    description,
    account_role,
    detail,
    account_code,
    account_name,
    currency_code,
    amount,
    _load_id
from {{ ref('int_money_entries') }}
