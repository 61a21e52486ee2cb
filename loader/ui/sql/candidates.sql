-- One row per suggestion. A day's takings are one suggestion of several records.
select
    line_key,
    list(record_key order by record_key) as records,
    min(record_name) as record_name,
    min(record_type) as record_type,
    min(item_reference) as item_reference,
    min(booking_id) as booking_id,
    min(record_date) as first_date,
    max(record_date) as last_date,
    min(candidate_currency_code) as currency_code,
    min(candidate_amount) as amount,
    min(difference_amount) as difference_amount,
    min(reasons) as reasons
from finance.reconciliation_suggestions
where organization_id = $organization
group by line_key, choice
order by line_key, choice
