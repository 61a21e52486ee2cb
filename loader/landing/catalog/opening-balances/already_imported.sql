select format('Run {} already holds the opening balances. Reverse it first.', min(_run_id)) as finding
from held_opening_balances
having count(*) > 0
