select
    format(
        'Zaui has not yet sent all of {}. What it sends for the days up to then will count twice.', max(balance_date)
    ) as finding
from accepted
having max(balance_date) >= (select max(cursor_date) from dbt_int_loads)
