select format('Lines {} and {} decide one candidate both ways.', min(_line), max(_line)) as finding
from accepted
where review_decision is not null
group by customer_id, supplier_id, lower(screened_name), list_name, listing_id
having count(distinct review_decision) > 1
