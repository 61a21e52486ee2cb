-- A line that was already imported with the same type and amounts posts nothing new.
select accepted.*  -- noqa: AM04
from accepted
anti join current_gateway_settlement using (gateway, transaction_id, line_type, currency_code, gross_amount, fee_amount)
