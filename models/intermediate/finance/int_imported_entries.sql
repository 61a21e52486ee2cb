-- The journal lines that imports make, and their reversals. Each source is one branch, and gives:
--   entry_type               a singular noun, which the exports' descriptions make plural
--   voucher_id               its lines balance on each day, in each currency
--   account_role, detail     what the `accounts` seed maps. The detail may be '', but not null
--   account_code             null, unless the line names its own account. That is then its detail too
--   _load_id                 the load that posts the line. Later loads must not change it
{{ config(materialized=bridgehead.for_target('incremental'), incremental_strategy='append_loads') }}
{{ sets_matched_load() }}

with sent as (

    select
        organization_id,
        _run_id as run_id,
        'manual' as entry_type,
        journal_id,
        description,
        posting_date as original_date,
        account_code,
        currency_code,
        amount,
        _load_id,
        _reversed_load_id
    from {{ ref('input_manual_journal') }}

    union all

    -- Opening balances are never reversed by a line. `int_posted_lines` keeps only those in force.
    select
        organization_id,
        _run_id as run_id,
        'opening' as entry_type,
        null as journal_id,
        'Opening balance' as description,
        balance_date as original_date,
        account_code,
        currency_code,
        amount,
        _load_id,
        null as _reversed_load_id
    from {{ ref('input_opening_balances') }}

),

-- A line that is dated in a closed month posts on the first open day. A reversal is never dated before its line.
lines as (

    select
        sent.organization_id,
        {{ imported_voucher('sent', "case when sides.sign = -1 then 'reversal' end") }} as voucher_id,
        greatest(sent.original_date, at_import.first_open_date, at_reversal.first_open_date) as posting_date,
        sent.original_date,
        sent.entry_type,
        sent.run_id,
        sent.journal_id,
        sent.description,
        sent.entry_type as account_role,
        sent.account_code as detail,
        sent.account_code,
        sent.currency_code,
        cast(sides.sign * sent.amount as decimal(18, 4)) as amount,
        sent.original_date as rate_date,
        cast(null as string) as foreign_currency_code,
        cast(null as decimal(38, 18)) as foreign_amount,
        case when sides.sign = 1 then sent._load_id else sent._reversed_load_id end as _load_id
    from sent
    {{ both_sides('sign', 1, -1) }}
    left join {{ ref('int_open_periods') }} as at_import on sent._load_id = at_import.load_id
    left join {{ ref('int_open_periods') }} as at_reversal
        on at_reversal.load_id = case when sides.sign = -1 then sent._reversed_load_id end
    where sides.sign = 1 or sent._reversed_load_id is not null

)

{{ unapplied('lines') }}

union all

select
    organization_id,
    voucher_id,
    posting_date,
    original_date,
    entry_type,
    null as run_id,
    journal_id,
    null as description,
    account_role,
    detail,
    null as account_code,
    currency_code,
    amount,
    rate_date,
    foreign_currency_code,
    foreign_amount,
    _load_id
from {{ ref('int_money_entries') }}
where _load_id > {{ applied_load() }}
