-- Null if the time has no zone, since a guess could put the line on the wrong day.
create or replace temp macro if_zoned(moment) as if(has_zone(moment), moment, null);

-- Stripe

create or replace temp macro stripe_line_type(word) as line_type_of('stripe_line', word);

-- The prefix of an ID says what the object is.
create or replace temp macro stripe_word_of_id(id) as
case split_part(id, '_', 1)
    when 'ch' then 'charge'
    when 'py' then 'charge'
    when 're' then 'refund'
    when 'pyr' then 'refund'
    when 'dp' then 'dispute'
    when 'du' then 'dispute'
    when 'po' then 'payout'
end;

-- A report without a reporting category or type still has the source's ID.
create or replace temp macro stripe_word(word, id) as coalesce(word, stripe_word_of_id(id));

-- A payout's own line describes that payout. Any other line describes the payout that includes it.
create or replace temp macro own_or_including(word, own, including) as
if(lower(word) = 'payout', coalesce(own, including), including);

-- A payout that failed, or that drew on the bank account, sent no money.
create or replace temp macro is_stripe_payout(word, amount, status) as
lower(word) = 'payout' and starts_with(amount, '-') and coalesce(status, '') not in ('failed', 'canceled');

create or replace temp macro stripe_balance_type(word, amount, status, source_id) as
case
    when lower(word) = 'payout' then if(is_stripe_payout(word, amount, status), 'payout', 'other')
    when lower(word) = 'adjustment' and stripe_word_of_id(source_id) = 'dispute' then 'dispute'
    else stripe_line_type(word)
end;

create or replace temp macro stripe_payout_id(word, amount, status, source_id, including) as
case
    when is_stripe_payout(word, amount, status) then source_id
    when lower(word) != 'payout' then including
end;

create or replace temp macro stripe_balance_id(object, id) as
case
    when coalesce(object, 'balance_transaction') = 'balance_transaction' then id
    else error('The row is not a balance transaction, as the others are.')
end;

create or replace temp macro if_in_major_units(id, figures) as
case
    when bool_or(regexp_matches(figures, '\d[.,]\d')) over () then id
    else error('The amounts may be in minor units. If so, add `--mapping stripe-fivetran`. If not, export in UTC.')
end;

-- A negative payout draws on the bank account.
create or replace temp macro stripe_payout_type(object, amount, failure) as
case
    when coalesce(object, '') != 'payout' then error('The row is not a payout, as the others are.')
    when starts_with(amount, '-') or failure is not null then 'other'
end;

-- Razorpay

-- A dispute arrives as an adjustment that has the dispute's ID.
create or replace temp macro razorpay_type(word, dispute_id) as
coalesce(
    if(word = 'adjustment' and dispute_id is not null, null, gateway_meaning('razorpay_line', word)),
    if(dispute_id is null, 'other', 'dispute')
);

-- Amounts are unsigned, so the debit column gives the direction.
create or replace temp macro razorpay_sign(word, debit) as
if(whole_number(debit) > 0 and word != 'payment', -1, 1);

-- The fee should include its tax. The tax is added only where the net shows that it does not.
create or replace temp macro razorpay_fee(fee, tax, amount, credit, debit) as
whole_number(fee) + if(
    abs(whole_number(amount) - whole_number(credit) - whole_number(debit)) = whole_number(fee) + whole_number(tax),
    whole_number(tax),
    0
);

-- A page does not say whether another follows. One may if the page has a usual full size, or fewer items than its
-- `count`. The result is then null for the settlement that the page ends in, and for any whose lines are scattered.
create or replace temp macro razorpay_has_more(settlement, line, page, stated) as
case
    when stated > count(*) over (partition by page) then true
    when stated is null or stated not in (10, 20, 25, 50, 100, 200, 250, 500, 1000) then false
    when
        max(line) over (partition by page, settlement) < max(line) over (partition by page)
        and max(line) over (partition by page, settlement) - min(line) over (partition by page, settlement)
        < count(*) over (partition by page, settlement)
        then false
end;

create or replace temp macro razorpay_settlement_type(entity) as
if(entity = 'settlement', 'payout', error('The row is not a settlement, as the others are.'));

-- SSLCommerz

create or replace temp macro in_dhaka(moment) as
coalesce(if_zoned(moment), if(contains(moment, ':'), moment || '+06:00', null));
