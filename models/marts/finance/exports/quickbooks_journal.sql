-- The next batch as QuickBooks Online journal entries. Its CSV import has no column for a rate, and would convert a
-- foreign amount at a rate of its own, or at 1. So it gets the home currency, with the rest in the description.
select
    lines.organization_id,
    lines.file_number,
    lines.line_number,
    lines.voucher as journal_no,
    {{ date_text('lines.posting_date', 'targets.date_format') }} as journal_date,
    lines.account as account_name,
    {{ amount_text('case when lines.amount > 0 then lines.amount end', 'lines.currency_code') }} as debits,
    {{ amount_text('case when lines.amount < 0 then -lines.amount end', 'lines.currency_code') }} as credits,
    concat({{ line_text('lines', 100) }}, case
        when lines.exchange_rate is null then ''
        else concat(
            ': ', {{ amount_text('abs(lines.foreign_amount)', 'lines.foreign_currency_code') }},
            ' at ', {{ rate_text('lines.exchange_rate') }}
        )
    end) as description,
    lines.currency_code as currency,
    nullif(lines.channel_dimension, '') as location,
    nullif(lines.offering_dimension, '') as class,
    lines.posting_date
from {{ ref('unexported_lines') }} as lines
inner join {{ ref('export_targets') }} as targets on {{ same('lines', 'targets', ['target']) }}
where lines.target = 'quickbooks'
