-- Traces an exported voucher to its bookings: one row per journal line behind it. Filter it by voucher.
{% set cell %}
    target, organization_id, batch_id, voucher, restated_date, currency_code, entry_type, booking_key, account_role,
    detail, account, journal_account, is_reclassification
{% endset %}

with sent as (

    select
        {{ cell }},
        load_id as _load_id,
        -- A late change that was moved is on one of these days, depending on when its month was closed.
        min(journal_date) as first_date,
        coalesce(moved_date, journal_date) as last_date,
        sum(amount) as amount,
        sum(home_amount) as home_amount
    from {{ ref('exported_amounts') }}
    group by {{ cell }}, load_id, coalesce(moved_date, journal_date)

),

behind as (

    select
        sent.target,
        sent.organization_id,
        sent.batch_id,
        sent.voucher,
        sent.account,
        sent.is_reclassification,
        lines.booking_id,
        lines.voucher_id,
        lines.original_date,
        lines.account_role,
        lines.detail,
        lines.offering_dimension,
        lines.channel_dimension,
        lines.currency_code,
        lines.debit_amount,
        lines.credit_amount,
        lines.run_id,
        lines.journal_id,
        lines.description,
        sent.amount as sent_amount,
        sent.home_amount as sent_home_amount,
        {{ rounded_line() }} as rounded_amount,
        coalesce({{ rounded_line('home_') }}, 0) as rounded_home_amount,
        sum({{ rounded_line() }}) over same_cell as journal_amount,
        sum({{ rounded_line('home_') }}) over same_cell as journal_home_amount
    from sent
    left join {{ ref('export_targets') }} as targets on {{ same('sent', 'targets', ['target']) }}
    inner join {{ ref('journal_lines') }} as lines
        on
            {{ same_entries('sent', 'lines') }}
            and lines.posting_date between sent.first_date and sent.last_date
            and sent.account_role = lines.account_role
            and sent.detail = lines.detail
            and coalesce(sent.booking_key, lines.booking_key) is not distinct from lines.booking_key
            -- Only in a restatement or a revaluation can one role and detail be on several accounts.
            and (
                (sent.restated_date is null and sent.entry_type != 'revaluation')
                or sent.journal_account in (lines.account_code, coalesce(lines.account_name, sent.journal_account))
                or sent.journal_account = targets.retained_account
            )
    window same_cell as (
        partition by
            sent.batch_id, sent.voucher, sent.journal_account, sent._load_id, sent.last_date, sent.restated_date,
            sent.account_role, sent.detail
    )

)

{# A reclassification takes the lines out of one account, and puts them in another. #}
{% set share %}
    cast(case
        when sent_{0}amount is null then null
        when not is_reclassification or sent_{0}amount = journal_{0}amount then rounded_{0}amount
        when sent_{0}amount = -journal_{0}amount then -rounded_{0}amount
        else 0
    end as decimal(18, 4))
{% endset %}

select
    target,
    organization_id,
    batch_id,
    voucher,
    account,
    is_reclassification,
    booking_id,
    voucher_id,
    original_date,
    account_role,
    detail,
    offering_dimension,
    channel_dimension,
    currency_code,
    debit_amount,
    credit_amount,
    {{ share.format('') }} as exported_amount,
    run_id,
    journal_id,
    description,
    {{ share.format('home_') }} as exported_home_amount
from behind
