select
    organization_id,
    currency_code,
    account_type,
    account_name,
    posting_month,
    in_amount,
    out_amount,
    closing_amount,
    open_amount,
    open_to_date_count,
    problem,
    is_reconciled,
    difference_amount
from finance.reconciliation_statements
qualify
    row_number() over (
        partition by organization_id, account_type, account_name, currency_code
        order by posting_month desc
    ) <= 6
order by account_type asc, account_name asc, posting_month desc
