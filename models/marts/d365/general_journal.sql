-- The next batch as Dynamics 365 Finance's General journal entity.
select
    lines.organization_id,
    lines.file_number,
    lines.line_number,
    lines.account as main_account,
    -- A placeholder, which Finance replaces. It must not be the number of a journal that exists.
    left(concat(split_part(lines.voucher, '-', 1), '-', lines.file_number), 10) as journalbatchnumber,
    cast(lines.line_number as string) as linenumber,
    targets.journal_name as journalname,
    concat('Zaui batch ', split_part(lines.voucher, '-', 1)) as description,
    lines.voucher,
    {{ date_text('lines.posting_date', 'targets.date_format') }} as transdate,
    'Ledger' as accounttype,
    replace(
        replace(
            replace(coalesce(targets.account_format, '{account}'), '{offering}', lines.offering_dimension),
            '{channel}', lines.channel_dimension
        ),
        '{account}', lines.account
    ) as accountdisplayvalue,
    {{ amount_text('greatest(lines.amount, 0)', 'lines.currency_code') }} as debitamount,
    {{ amount_text('greatest(-lines.amount, 0)', 'lines.currency_code') }} as creditamount,
    lines.currency_code as currencycode,
    {{ line_text('lines', 60) }} as text,
    {{ rate_text('coalesce(lines.exchange_rate, 1) * try_cast(targets.rate_per as decimal(3, 0))') }} as exchangerate,
    lines.home_currency_code,
    lines.home_amount,
    lines.posting_date
from {{ ref('unexported_lines') }} as lines
inner join {{ ref('export_targets') }} as targets on {{ same('lines', 'targets', ['target']) }}
where lines.target = 'd365-finance'
