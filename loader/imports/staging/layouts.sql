-- What a layout's `sql` can call, beside `minor_unit`, which filling.py makes first.

create or replace temp macro whole_number(digits) as
case
    when regexp_full_match(digits, '-?\d{1,15}(\.0)?') then cast(cast(digits as decimal(18, 1)) as bigint)
    when digits is not null
        then error('The value is not a whole number, as a time in seconds or an amount in minor units must be.')
end;

create or replace temp macro unix_time(seconds) as
strftime(make_timestamp(whole_number(seconds) * 1000000), '%Y-%m-%dT%H:%M:%SZ');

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

-- The values that a path found, of which a cell holds several.
create or replace temp macro pieces(cell) as string_split(cell, '; ');

create or replace temp macro each_once(cell) as
array_to_string(list_select(
    pieces(cell),
    list_sort(list_distinct(list_transform(pieces(cell), lambda piece: list_position(pieces(cell), piece))))
), '; ');

create or replace temp macro words(cell) as regexp_extract_all(cell, '[^\s;]+');

create or replace temp macro captured(cell, pattern) as nullif(regexp_extract(cell, pattern, 1), '');

create or replace temp macro exact_amount(digits, places := '0') as
case
    when regexp_full_match(digits, '-?\d{1,13}(\.\d{0,4}0*)?') then cast(digits || 'e-' || places as decimal(18, 4))
    when digits is not null then error('An amount is not a plain number with at most four decimals.')
end;

create or replace temp macro sum_of(cell) as
list_sum(list_transform(pieces(cell), lambda piece: exact_amount(piece)));

-- An NDC message that declares its currencies' decimals, and writes no point, is in minor units.
create or replace temp macro ndc_amount(digits, code, has_point, keys, decimals) as
exact_amount(digits, places := case
    when has_point = 'true' or keys is null or code is null then '0'
    else coalesce(
        captured(
            pieces(decimals)[list_position(list_transform(pieces(keys), lambda own: contains(own, code)), true)],
            '^([0-4])$'
        ),
        error('The amounts are in minor units, and the document does not give the decimals of their currency.')
    )
end);

-- A fare is for each of its passengers, unless an item's fares already come to its total.
create or replace temp macro fare_times(passengers, fares, item_total) as
if(sum_of(fares) = exact_amount(item_total), 1, greatest(1, len(words(passengers))));

-- `USD25.00`, if it is in the currency.
create or replace temp macro priced_in(price, code) as exact_amount(if(price[:3] = code, price[4:], null));

-- As the clock at the airport shows them, whatever offset follows.
create or replace temp macro local_day(moment) as regexp_replace(moment, '^(\d{4}-\d\d-\d\d).*', '\1');

create or replace temp macro local_clock(moment) as captured(moment, '(?:^|[T ])(\d\d?:\d\d)');

create or replace temp macro ddmmyy(day) as regexp_replace(lpad(day, 6, '0'), '^(\d\d)(\d\d)(\d\d)$', '20\3-\2-\1');

create or replace temp macro hhmm(clock) as regexp_replace(lpad(clock, 4, '0'), '^(\d\d)(\d\d)$', '\1:\2');

-- As a ticket prints it. A row for several passengers has none.
create or replace temp macro air_name(surname, given) as
if(contains(surname, '; '), null, concat_ws('/', surname, replace(given, '; ', ' ')));

-- Null for anything else, where one bad row must not refuse its file.
create or replace temp macro if_whole(digits) as
nullif(regexp_extract(digits, '^-?\d{1,11}$'), '');
