-- Traces an exported voucher to its bookings: one row per journal line behind it. Filter it by voucher.
with sent as (

    select
        target,
        organization_id,
        batch_id,
        voucher,
        load_id,
        journal_date,
        currency_code,
        entry_type,
        booking_key,
        account_role,
        detail,
        account,
        is_reclassification,
        sum(amount) as amount
    from {{ ref('exported_amounts') }}
    group by
        target, organization_id, batch_id, voucher, load_id, journal_date, currency_code, entry_type,
        booking_key, account_role, detail, account, is_reclassification

),

{% set rounded = in_minor_units('lines.debit_amount - lines.credit_amount', 'lines.currency_code') %}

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
        {{ rounded }} as rounded_amount,
        sum({{ rounded }}) over (
            partition by
                sent.batch_id, sent.voucher, sent.account, sent.load_id, sent.journal_date,
                sent.account_role, sent.detail
        ) as journal_amount
    from sent
    inner join {{ ref('journal_lines') }} as lines
        on
            sent.load_id = lines._load_id
            and sent.journal_date = lines.posting_date
            and {{ same('sent', 'lines', ['entry_type', 'account_role', 'detail']) }}
            and sent.currency_code is not distinct from lines.currency_code
            and coalesce(sent.booking_key, lines.booking_key) is not distinct from lines.booking_key

)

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
    -- A reclassification takes the lines out of one account, and puts them in another.
    cast(case
        when not is_reclassification or sent_amount = journal_amount then rounded_amount
        when sent_amount = -journal_amount then -rounded_amount
        else 0
    end as decimal(18, 4)) as exported_amount,
    run_id,
    journal_id,
    description
from behind
