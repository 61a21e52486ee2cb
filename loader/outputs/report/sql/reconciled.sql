-- Each account's last three months, up to the end of a period that was asked for.
select statements.*
from finance.reconciliation_statements as statements
cross join request
where coalesce(statements.posting_month <= request.last_date, true)
qualify
    row_number() over (
        partition by
            statements.organization_id, statements.account_type, statements.account_name, statements.currency_code
        order by statements.posting_month desc
    ) <= 3
order by statements.account_type asc, statements.account_name asc, statements.posting_month desc
