-- The next batch as Business Central journal lines, in the home currency.
select
    lines.organization_id,
    lines.file_number,
    lines.line_number,
    'G/L Account' as account_type,
    lines.account as account_number,
    {{ date_label('lines.posting_date', 'ymd') }} as posting_date,
    lines.voucher as document_number,
    {{ amount_text('lines.amount', 'lines.currency_code') }} as amount,
    {{ line_text('lines', 100) }} as description
from {{ ref('unexported_lines') }} as lines
where lines.target = 'business-central'
