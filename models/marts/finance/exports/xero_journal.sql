-- The next batch as Xero manual journals. Lines with one narration and date are one journal.
select
    lines.organization_id,
    lines.file_number,
    lines.line_number,
    {{ line_text('lines', 100) }} as narration,
    {{ date_text('lines.posting_date', 'targets.date_format') }} as journal_date,
    {{ line_text('lines', 100) }} as description,
    lines.account as account_code,
    targets.tax_rate,
    {{ amount_text('lines.amount', 'lines.currency_code') }} as amount,
    case when lines.offering_dimension != '' then targets.offering_tracking end as tracking_name1,
    nullif(lines.offering_dimension, '') as tracking_option1,
    case when lines.channel_dimension != '' then targets.channel_tracking end as tracking_name2,
    nullif(lines.channel_dimension, '') as tracking_option2,
    lines.posting_date
from {{ ref('unexported_lines') }} as lines
inner join {{ ref('export_targets') }} as targets on {{ same('lines', 'targets', ['target']) }}
where lines.target = 'xero'
