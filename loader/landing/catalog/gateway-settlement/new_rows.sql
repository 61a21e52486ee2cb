-- A line that was already imported with the same type and amounts posts nothing new. Lines with the same word have the
-- same type in the marts, even if the seed was edited between their imports.
select accepted.*  -- noqa: AM04
from accepted
anti join current_gateway_settlement as held
    on
        (accepted.gateway, accepted.transaction_id, accepted.currency_code, accepted.gross_amount, accepted.fee_amount)
        = (held.gateway, held.transaction_id, held.currency_code, held.gross_amount, held.fee_amount)
        and (
            accepted.line_type = held.line_type
            or (accepted.word_list = held.word_list and accepted.provider_type = held.provider_type)
        )
