select *  -- noqa: AM04
from bank_lines
where not is_held
