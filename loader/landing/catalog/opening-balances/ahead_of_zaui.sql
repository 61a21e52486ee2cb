select
    format(
        'Zaui has not yet sent all of {}. Packages for the days up to then are taken as already in these balances.',
        max(balance_date)
    ) as finding
from accepted
having max(balance_date) >= (select max(cursor_date) from dbt_int_loads)
