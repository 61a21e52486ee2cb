-- OFAC writes `-0-` for no value, so an empty last cell means that the row is incomplete.
select format('Line {} ends early, so the file was cut short.', _line) as finding
from sent
where starts_with(list_name, 'ofac') and file_part != 'whole' and _cells[-1] = ''
