select
    'The file names no account, so `main` was taken. If you have several, name it with --set account_id=NAME.'
        as finding
from bank_sent
having bool_or(account_id = 'main')

union all

select
    format(
        'Its rows name {:,} accounts. If those are the other parties, give your own as `sql.account_id` in a mapping.',
        count(distinct account_id)
    ) as finding
from bank_sent
where statement_number is null
having count(distinct account_id) > 1
