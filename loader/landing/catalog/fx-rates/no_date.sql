select 'The file does not give the day of its rates.' as question
from sent
having count(*) > 0 and count(rate_date) = 0
