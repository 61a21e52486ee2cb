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
        select count(distinct row(findings.check_name, findings.subject))
        from intermediate.close_findings as findings
        inner join finance.periods as periods
            on findings.organization_id = periods.organization_id and findings.posting_month = periods.posting_month
        where
            findings.organization_id = $organization and not periods.is_closed
            and findings.check_name in ('no_account', 'chart_differs') and findings.severity != 'information'
    ) as account_problem_count
