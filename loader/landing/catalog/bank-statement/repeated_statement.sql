select format('The statement on line {} repeats the one on line {}.', max(_line), min(_line)) as finding
from bank_statements
where fingerprint is not null
group by book, opening_amount, closing_amount, fingerprint, if(opening_amount != closing_amount, null, statement_id)
having count(*) > 1
order by min(_line)
