select 'The rows have more than one date.' as finding
from accepted
having count(distinct balance_date) > 1
