-- All the entries of each version of a booking, including the release of its revenue on the travel date. Each row
-- debits `amount` to `account_role` and credits it to `contra_role`.
-- The sales are read twice, since a shared CTE would hold all of them in memory before any filter applies.
select
    booking_key,
    _load_id,
    'sale' as entry_type,
    account_role,
    case when account_role in ('revenue', 'tax_payable') then detail end as detail,
    'receivable' as contra_role,
    case when account_role = 'revenue' then channel_id end as channel_id,
    cast(null as string) as transaction_id,
    cast(null as date) as natural_date,
    cast(null as string) as own_currency_code,
    -amount as amount,
    cast(null as string) as foreign_currency_code,
    cast(null as decimal(38, 18)) as foreign_amount
from {{ ref('int_sale_entries') }}

union all

select
    booking_key,
    _load_id,
    'release' as entry_type,
    'revenue' as account_role,
    detail,
    'deferred_revenue' as contra_role,
    channel_id,
    null as transaction_id,
    travel_date as natural_date,
    null as own_currency_code,
    -amount as amount,
    null as foreign_currency_code,
    null as foreign_amount
from {{ ref('int_sale_entries') }}
where account_role = 'deferred_revenue'

union all

select
    booking_key,
    _load_id,
    entry_type,
    account_role,
    detail,
    contra_role,
    null as channel_id,
    transaction_id,
    occurred_date as natural_date,
    currency_code as own_currency_code,
    amount,
    foreign_currency_code,
    foreign_amount
from {{ ref('int_settlement_entries') }}
