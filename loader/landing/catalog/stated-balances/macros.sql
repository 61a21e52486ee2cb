create or replace temp view accounts_with_lines as
select distinct
    'bank' as account_type,
    bank_account(account_id) as account_name,
    currency_code
from held_bank_statement
union
select
    'gateway' as account_type,
    gateway as account_name,
    currency_code
from held_gateway_settlement
union
select
    'gateway' as account_type,
    gateway as account_name,
    currency_code
from held_gateway_events;

create or replace temp macro is_gateway(written) as
lower(written) in (
    select known.account_name from accounts_with_lines as known
    where known.account_type = 'gateway'
);
