-- One row per row of booking_transactions.csv in any package, typed.
-- Generated from loader/landing/datasets.toml by `make generate`.
select
    packages.organization_id,
    sent.transactionId as transaction_id,
    sent.bookingId as booking_id,
    sent.lineItemId as line_item_id,
    sent.resellerAgentId as reseller_agent_id,
    sent.resellerBookingReference as reseller_booking_reference,
    sent.resellerRateName as reseller_rate_name,
    cast(sent.resellerRate as decimal(38, 18)) as reseller_rate,
    cast(sent.resellerRateAmount as decimal(38, 18)) as reseller_rate_amount,
    sent.transactionMethodName as transaction_method_name,
    sent.ledgerEntry as ledger_entry,
    sent.transactionStatus as transaction_status,
    cast(sent.amount as decimal(18, 6)) as amount,
    sent.currencyCode as currency_code,
    cast(sent.processedAmount as decimal(38, 18)) as processed_amount,
    sent.processedCurrencyCode as processed_currency_code,
    cast(sent.exchangeRate as decimal(38, 18)) as exchange_rate,
    {{ as_instant(unless_zero_date('sent.occurredAt')) }} as occurred_at,
    sent._load_id,
    packages.package_id as _package_id,
    sent._row
from {{ source('databridge', 'booking_transactions') }} as sent
inner join {{ ref('stg_packages') }} as packages on sent._load_id = packages.load_id
