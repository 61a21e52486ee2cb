-- Macros that the `sql` of any layout or mapping can call. Those of dbt's macros/shared are defined first.

create or replace temp macro whole_number(digits) as
case
    when regexp_full_match(digits, '-?\d{1,15}(\.0)?') then cast(cast(digits as decimal(18, 1)) as bigint)
    when digits is not null
        then error('The value is not a whole number, as a time in seconds or an amount in minor units must be.')
end;

create or replace temp macro unix_time(seconds) as
strftime(make_timestamp(whole_number(seconds) * 1000000), '%Y-%m-%dT%H:%M:%SZ');

-- What one minor unit of the currency is worth.
create or replace temp macro minor_unit(code) as
if(code is null, null, cast('1e-' || minor_units(upper(code)) as decimal(4, 3)));

create or replace temp macro from_minor_units(amount, code) as
whole_number(amount) * minor_unit(code);

-- Stripe departs from ISO 4217 in three currencies.
create or replace temp macro stripe_amount(amount, code) as
whole_number(amount)
* case upper(code) when 'ISK' then 0.010 when 'UGX' then 0.010 when 'MGA' then 1.000 else minor_unit(code) end;

-- A number that cannot be read becomes null. Its row is then quarantined, and the rest of the batch is imported.
create or replace temp macro if_whole(digits) as nullif(regexp_extract(digits, '^-?\d{1,11}$'), '');

-- Razorpay settles by the day in India.
create or replace temp macro day_in_india(seconds) as
cast(timezone('Asia/Kolkata', cast(unix_time(seconds) as timestamptz)) as date);

create or replace temp macro has_zone(moment) as
regexp_matches(moment, '(?i)\d:\d\d.*(Z|UTC|GMT|[+-]\d\d(:?\d\d)?)$');

-- A path that matches several nodes gives one cell, with the values separated by `; `.
create or replace temp macro pieces(cell) as string_split(cell, '; ');

create or replace temp macro each_once(cell) as
array_to_string(list_select(
    pieces(cell),
    list_sort(list_distinct(list_transform(pieces(cell), lambda piece: list_position(pieces(cell), piece))))
), '; ');

create or replace temp macro words(cell) as regexp_extract_all(cell, '[^\s;]+');

create or replace temp macro captured(cell, pattern) as nullif(regexp_extract(cell, pattern, 1), '');

-- The first date in a text, as it is written there.
create or replace temp macro date_in(cell) as
captured(
    cell,
    '(?i)\b(\d{1,4}[-/.]\d\d?[-/.]\d{2,4}'
    || '|(?:\d\d?[- ](?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*'
    || '|(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.? \d\d?)[-, ]+(?:\d{4}|\d\d))\b'
);

create or replace temp macro exact_amount(digits, places := '0') as
case
    when regexp_full_match(digits, '-?\d{1,13}(\.\d{0,4}0*)?') then cast(digits || 'e-' || places as decimal(18, 4))
    when digits is not null then error('An amount is not a plain number with at most four decimals.')
end;

create or replace temp macro sum_of(cell) as
list_sum(list_transform(pieces(cell), lambda piece: exact_amount(piece)));

-- NDC amounts are in minor units if the message declares its currencies' decimals and writes no decimal point.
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

-- How many times a fare counts: once per passenger, unless the item's fares already add up to its total.
create or replace temp macro fare_times(passengers, fares, item_total) as
if(sum_of(fares) = exact_amount(item_total), 1, greatest(1, len(words(passengers))));

-- The amount of a price such as `USD25.00`, or null if it is in another currency.
create or replace temp macro priced_in(price, code) as exact_amount(if(price[:3] = code, price[4:], null));

-- The day and time at the airport. Any offset is ignored.
create or replace temp macro local_day(moment) as regexp_replace(moment, '^(\d{4}-\d\d-\d\d).*', '\1');

create or replace temp macro local_clock(moment) as captured(moment, '(?:^|[T ])(\d\d?:\d\d)');

create or replace temp macro ddmmyy(day) as regexp_replace(lpad(day, 6, '0'), '^(\d\d)(\d\d)(\d\d)$', '20\3-\2-\1');

create or replace temp macro hhmm(clock) as regexp_replace(lpad(clock, 4, '0'), '^(\d\d)(\d\d)$', '\1:\2');

-- SURNAME/GIVEN, as a ticket prints it. Null on a row for several passengers.
create or replace temp macro air_name(surname, given) as
if(contains(surname, '; '), null, concat_ws('/', surname, replace(given, '; ', ' ')));
