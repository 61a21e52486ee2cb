-- How Stripe and Razorpay write amounts and days, in settlements and in events.

-- Stripe departs from ISO 4217 in three currencies.
create or replace temp macro stripe_amount(amount, code) as
whole_number(amount)
* case upper(code) when 'ISK' then 0.010 when 'UGX' then 0.010 when 'MGA' then 1.000 else minor_unit(code) end;

create or replace temp macro day_in_india(seconds) as
cast(timezone('Asia/Kolkata', cast(unix_time(seconds) as timestamptz)) as date);
