select 'The file does not give the day of its balances.' as question
from sent
having count(*) > 0 and count(balance_date) = 0
