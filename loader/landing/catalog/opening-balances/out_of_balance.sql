select format('The accepted rows are out of balance by {} {}.', money(sum(amount)), currency_code) as finding
from accepted
group by currency_code
having sum(amount) != 0
