select format('The payout on line {} failed, but run {} has it as sent.', sent._line, held._run_id) as finding
from sent
inner join current_gateway_settlement as held using (gateway, transaction_id)
where sent.provider_status in ('failed', 'canceled') and held.line_type = 'payout'
