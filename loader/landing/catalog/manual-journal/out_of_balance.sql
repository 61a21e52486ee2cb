select
    format(
        'The entry that starts on line {} is out of balance by {} {}.',
        min(_line), money(sum(amount)), currency_code
    ) as finding
from accepted
group by journal_id, posting_date, currency_code
having sum(amount) != 0
order by min(_line)
