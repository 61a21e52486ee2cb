-- An item's key is `organization|type|...`, and a booking's key is `organization|booking`.
create or replace temp macro item_type(item_key) as split_part(item_key, '|', 2);

create or replace temp macro is_booking_key(item_key) as split_part(item_key, '|', 3) = '';

-- BSP and supplier lines settle bookings.
create or replace temp macro can_settle(line_key, record_key) as
case item_type(line_key)
    when 'bank' then item_type(record_key) in ('payment', 'payout', 'transfer')
    when 'gateway' then item_type(record_key) = 'payment'
    else is_booking_key(record_key)
end;
