-- One row per voucher and account. Frozen months show the lines that their close stored. Open months show what
-- today's rules and seeds post, and the restatement of whatever those would post differently in the frozen ones.
{{ config(materialized=bridgehead.for_target('incremental'), incremental_strategy='append_loads') }}
{{ rewind_for_changed_rates() }}

with posted as (

    {{ lines_with_accounts() }}

),

mapped as (

    select * from posted

    union all

    select
        organization_id,
        voucher_id,
        posting_date,
        posting_date as original_date,
        'opening' as entry_type,
        null as booking_key,
        null as booking_id,
        null as transaction_id,
        run_id,
        null as journal_id,
        'Already in the opening balance' as description,
        'opening' as account_role,
        account_code as detail,
        account_code,
        null as account_name,
        null as offering_dimension,
        null as channel_dimension,
        currency_code,
        amount,
        null as foreign_currency_code,
        null as foreign_amount,
        home_currency_code,
        case when currency_code = home_currency_code then 1 end as exchange_rate,
        home_amount,
        _load_id
    from ({{ unapplied(ref('int_opening_entries')) }}) as opening

),

limits as (

    {{ last_frozen_days() }}

),

ruled as (

    select
        mapped.*,
        cast(null as date) as restated_date,
        limits.frozen_through
    from mapped
    left join limits on {{ same('mapped', 'limits') }}

),

frozen as (

    select
        lines.*,
        lines.load_id as _load_id,
        lines.debit_amount - lines.credit_amount as amount,
        lines.home_debit_amount - lines.home_credit_amount as home_amount,
        limits.frozen_through
    from {{ source('ops', 'frozen_lines') }} as lines
    inner join {{ ref('int_frozen_closes') }} as closes
        on {{ same('lines', 'closes', ['close_id']) }} and lines.posting_date <= closes.frozen_through
    inner join limits on {{ same('lines', 'limits') }}
    where lines.load_id > {{ applied_load() }}

),

restated as (

    -- With two readers, `ruled` is held in memory. Until a month is frozen, this lets the engine drop one.
    select * from ({{ restatements('ruled', 'frozen') }}) as restatements
    where {{ may_have_frozen_lines() }}

)

{% for lines in ['frozen', 'restated', 'ruled'] %}
    select
        organization_id,
        voucher_id,
        posting_date,
        original_date,
        entry_type,
        booking_key,
        booking_id,
        transaction_id,
        account_role,
        detail,
        account_code,
        account_name,
        offering_dimension,
        channel_dimension,
        currency_code,
        {{ debit_and_credit('amount') }},
        foreign_currency_code,
        foreign_amount,
        _load_id,
        run_id,
        journal_id,
        description,
        restated_date,
        home_currency_code,
        exchange_rate,
        {{ debit_and_credit('home_amount', prefix='home_') }}
    from {{ lines }}
    {{ 'union all' if not loop.last }}
{% endfor %}
where coalesce(posting_date > frozen_through, true)
