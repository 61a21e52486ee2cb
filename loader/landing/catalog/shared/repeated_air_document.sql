select format('Line {} repeats the document on line {}. A repeated document counts once.', max(_line), min(_line))
from accepted
group by document_number, transaction_code, issue_date
having count(*) > 1
order by min(_line)
