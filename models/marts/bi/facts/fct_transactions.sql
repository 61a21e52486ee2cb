-- One row per current transaction of a booking, whatever its status.
{{ replace_keys(unapplied(ref('int_bookings'))) }}

with bookings as (

    {{ unapplied(ref('int_bookings')) }}

),

sent as (

    {{ unapplied_children('booking_transactions') }}

),

transactions as (

    {{ describe_transactions('sent', 'bookings') }}

)

select
    transaction_key,
    booking_key,
    organization_id,
    booking_id,
    transaction_id,
    line_item_id,
    {{ make_key(['organization_id', 'reseller_agent_id']) }} as reseller_key,
    reseller_agent_id is not null as is_resold,
    occurred_date,
    transaction_method_name as method_name,
    method_type,
    ledger_entry,
    direction,
    transaction_status,
    status_meaning,
    own_currency_code as currency_code,
    sent_amount,
    signed_amount,
    booking_currency_code,
    settled_amount,
    cast(signed_commission_amount as decimal(38, 12)) as commission_amount,
    processed_currency_code,
    processed_amount,
    exchange_rate,
    _row,
    booking_load_id as _load_id,
    {{ converted('amount', 'exchange_rate') }} as _converted_amount,
    rounded_off_amount as _rounded_off_amount,
    occurred_at,
    reseller_booking_reference,
    reseller_rate_name,
    reseller_rate,
    reseller_rate_amount as sent_reseller_rate_amount
from transactions
