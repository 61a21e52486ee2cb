create or replace temp macro event_time(seconds) as unix_time(if_whole(seconds));

create or replace temp macro stripe_money(digits, code) as stripe_amount(if_whole(digits), code);

-- Before this API version, a partial capture is the whole charge and a refund of the rest.
create or replace temp macro stripe_captured(object, api_version, asked, taken) as
if(object = 'charge' and api_version < '2025-03-31', asked, coalesce(taken, asked));

-- A settlement names no currency, and is in rupees.
create or replace temp macro razorpay_currency(entity, code) as
coalesce(code, if(entity = 'settlement', 'INR', null));

-- A dispute counts for what has been deducted so far.
create or replace temp macro razorpay_amount(entity, asked, deducted, code) as
from_minor_units(if_whole(if(entity = 'dispute', deducted, asked)), razorpay_currency(entity, code));

-- A fee is always in rupees, so it is left out of a payment in another currency.
create or replace temp macro razorpay_event_fee(entity, fee, code) as
if(entity = 'settlement' or entity = 'payment' and code = 'INR', from_minor_units(if_whole(fee), 'INR'), null);
