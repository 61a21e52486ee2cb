-- What a layout's `sql` can call.

create or replace temp macro whole_number(digits) as
case
    when regexp_full_match(digits, '-?\d{1,15}(\.0)?') then cast(cast(digits as decimal(18, 1)) as bigint)
    when digits is not null
        then error('The value is not a whole number, as a time in seconds or an amount in minor units must be.')
end;

create or replace temp macro unix_time(seconds) as
strftime(make_timestamp(whole_number(seconds) * 1000000), '%Y-%m-%dT%H:%M:%SZ');

-- The worth of a currency's minor unit, by ISO 4217.
create or replace temp macro minor_unit(code) as
case
    when regexp_full_match(code, '(?i)BIF|CLP|DJF|GNF|ISK|JPY|KMF|KRW|PYG|RWF|UGX|VND|VUV|XAF|XOF|XPF') then 1.000
    when regexp_full_match(code, '(?i)BHD|IQD|JOD|KWD|LYD|OMR|TND') then 0.001
    when code is not null then 0.010
end;

create or replace temp macro from_minor_units(amount, code) as
whole_number(amount) * minor_unit(code);

-- Stripe departs from ISO 4217 in three currencies.
create or replace temp macro stripe_amount(amount, code) as
whole_number(amount)
* case upper(code) when 'ISK' then 0.010 when 'UGX' then 0.010 when 'MGA' then 1.000 else minor_unit(code) end;

-- From a reporting category or a balance transaction's type.
create or replace temp macro stripe_line_type(word) as
case
    when regexp_full_match(word, '(?i)charge|payment') then 'charge'
    when regexp_full_match(word, '(?i)refund|payment.refund|partial.capture.reversal') then 'refund'
    when regexp_full_match(word, '(?i)dispute(.reversal)?') then 'dispute'
    when regexp_full_match(word, '(?i)(stripe.|stripe.fx.|tax.)?fee|network.cost') then 'fee'
    when lower(word) = 'payout' then 'payout'
    when word is not null then 'other'
end;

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

-- A payout that failed, or that drew on the bank account, sent no money.
create or replace temp macro is_stripe_payout(word, amount, status) as
lower(word) = 'payout' and starts_with(amount, '-') and coalesce(status, '') not in ('failed', 'canceled');

create or replace temp macro has_zone(moment) as
regexp_matches(moment, '(?i)\d:\d\d.*(Z|UTC|GMT|[+-]\d\d(:?\d\d)?)$');
