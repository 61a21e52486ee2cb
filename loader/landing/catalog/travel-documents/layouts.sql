-- Macros for the suppliers' layouts. They build on the general ones in loader/imports/staging/layouts.sql.

create or replace temp macro ndc_document_type(offer_id, notice, is_whole) as
case
    when offer_id is not null then 'offer'
    when notice is null and is_whole = 'true' then 'booking'
    else 'change'
end;

-- A base fare that is in another currency than the total is left out.
create or replace temp macro ndc_base(base, base_code, code, has_point, keys, decimals, heads, fares, item_total) as
ndc_amount(if(coalesce(base_code, code) = code, base, null), code, has_point, keys, decimals)
* fare_times(heads, fares, item_total);

create or replace temp macro ndc_total(
    total, base, tax, base_code, code, has_point, keys, decimals, heads, fares, item_total
) as
coalesce(
    ndc_amount(total, code, has_point, keys, decimals) * fare_times(heads, fares, item_total),
    ndc_base(base, base_code, code, has_point, keys, decimals, heads, fares, item_total)
    + ndc_amount(tax, code, has_point, keys, decimals) * fare_times(heads, fares, item_total)
);

-- A fare component lists either one class for all its segments, or one for each, in the same order.
create or replace temp macro class_of_segment(classes, segments, segment) as
list_extract(words(classes), if(len(words(classes)) = 1, 1, list_position(words(segments), segment)));

create or replace temp macro iata_passenger_type(word) as
case word
    when 'ADULT' then 'ADT'
    when 'CHILD' then 'CHD'
    when 'HELD_INFANT' then 'INF'
    when 'SEATED_INFANT' then 'INS'
    else word
end;

-- Conjunction tickets have the numbers that follow the first one's.
create or replace temp macro nth_ticket(lead_ticket, place) as
case
    when place = '1' then lead_ticket
    else lpad(cast(
        cast(captured(replace(lead_ticket, '-', ''), '^(\d{13})') as bigint) + cast(place as integer) - 1 as varchar
    ), 13, '0')
end;

create or replace temp macro sabre_total(total, base, tax) as
coalesce(exact_amount(total), exact_amount(base) + coalesce(exact_amount(tax), 0));

-- Travelport also gives an equivalent fare when the base fare is not in the currency of payment.
create or replace temp macro travelport_base(base, equivalent, total) as
coalesce(priced_in(equivalent, left(total, 3)), priced_in(base, left(total, 3)));
