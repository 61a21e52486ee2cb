select * from finance.home_trial_balance
where
    organization_id = $organization and posting_month = $month
    and coalesce(debit_amount != 0 or credit_amount != 0 or closing_amount != 0, true)
order by account_code
