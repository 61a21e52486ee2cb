select
    (
        select max(item_date) from finance.reconciliation_items
        where organization_id = $organization and is_line and route is not null
    ) as last_line_date,
    (
        select count(*) from finance.reconciliation_items
        where organization_id = $organization and is_line and match_state = 'open'
    ) as open_count,
    (
        select count(distinct row(check_name, found_value)) from bi.data_quality
        where organization_id = $organization and category = 'unmapped' and not is_historical
    ) as word_count,
    (
        select count(distinct account_role) from finance.journal_summary
        where
            organization_id = $organization and account_role not in ('manual', 'opening')
            and posting_date > (
                select coalesce(max(periods.month_end_date), date '0001-01-01') from finance.periods as periods
                where periods.organization_id = $organization and periods.is_closed
            )
            and coalesce(account_code, '') not in (
                select accounts.account_code from finance.ledger_accounts as accounts
                where accounts.organization_id = $organization and (accounts.is_in_chart or not accounts.has_chart)
            )
    ) as role_count
