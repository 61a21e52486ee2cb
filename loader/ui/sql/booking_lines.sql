-- The bank, gateway and other lines that are matched to the booking or to one of its payments.
select distinct
    lines.item_key,
    lines.item_date,
    lines.item_type,
    lines.account_name,
    lines.narrative,
    lines.currency_code,
    lines.amount,
    matches.rule_name
from finance.reconciliation_matches as matches
inner join finance.reconciliation_items as lines on matches.line_key = lines.item_key
where matches.organization_id = $organization and matches.booking_id = $booking and lines.is_line
order by lines.item_date, lines.item_key
limit 500
