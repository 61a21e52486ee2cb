select
    format(
        'Lines with the date and amount of lines that are already held: {:,}, from line {}.', count(*), min(_line)
    ) as finding
from bank_lines
where is_held
having count(*) > 0
