select * from finance.reconciliation_statements
where organization_id = $organization
order by posting_month desc, account_type asc, account_name asc, currency_code asc
