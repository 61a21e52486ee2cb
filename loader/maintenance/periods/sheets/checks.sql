-- What `loader period check` found. Ages are counted to the end of the month.
select
    case
        when severity = 'problem' and own_close() is not null then 'Accepted'
        else upper(severity[1]) || severity[2:]
    end as "Status",
    subject as "About",
    finding as "Finding",
    currency_code as "Currency",
    amount as "Amount",
    item_count as "Items",
    last_day(own_month()) - oldest_date as "Oldest, in days",
    advice as "What to do"
from findings
order by severity = 'information', place
