-- The words by which a line and a record can meet. A line has the words of its text and the customers whom it names.
-- A record has its references and its booking's customers. Each booking is listed too, with its own reference, once
-- alone and once for each of its customers. Only the items that have changed are read again.
{{ replaces_changed(['item_key']) }}

{% set item = 'item_key, organization_id, is_line, from_load, to_load' %}

with every_item as (

    select * from {{ ref('int_settlement_items') }}

),

-- The bookings that were sent again. Until there is a line, none is needed, so the first line needs them all.
sent as (

    select * from {{ ref('int_booking_versions') }}
    where
        {{ has_imported(['bank-statement', 'gateway-settlement', 'gateway-events']) }}
        and (select min(every_item.from_load) from every_item) is not null
        and greatest(_load_id, (select min(every_item.from_load) from every_item)) > {{ matched_load() }}

),

items as (

    select
        *,
        upper(narrative) as line_text
    from every_item
    where item_key in (
        select changed.item_key from every_item as changed
        where {{ is_changed('changed') }}
        union all
        select resent.item_key from every_item as resent
        inner join sent on {{ same('resent', 'sent', ['booking_id']) }}
    )

),

-- A reference may be written in several ways, so "INV-AB-1234" is read as one word, as its parts, and as AB1234.
line_words as (

    {% for pattern in ['[A-Z0-9][A-Z0-9_-]+', '[A-Z0-9]{4,}', '[A-Z]+[0-9]+', '[A-Z]+[ _/-][A-Z]*[0-9][A-Z0-9]*'] %}
        select
            {{ item }},
            {{ each_match('line_text', pattern) }} as word
        from items
        where is_line
        {{ 'union all' if not loop.last }}
    {% endfor %}

),

-- Years and short IDs are left out, because a date or an amount in a line's text could equal one by chance.
-- A payer may leave out the letters before a booking's number, so a number of six digits or more counts by itself.
written as (

    select * from line_words
    where length(word) >= 4 and not {{ matches('word', '(19|20)[0-9][0-9]') }}
    {% for word, condition in [
        ('item_reference', 'length(item_reference) >= 4'),
        ('other_reference', 'length(other_reference) >= 6'),
        ('booking_id', 'length(booking_id) >= 5'),
        (
            replace_all('item_reference', '^[^0-9]+', ''),
            "item_type = 'payment' and " ~ matches('item_reference', '[^0-9]+[0-9]{6,}')
        )
    ] %}
        union all
        select
            {{ item }},
            {{ word }} as word
        from items
        where not is_line and {{ condition }}
    {% endfor %}

),

-- A customer belongs to a booking from the first package that says so.
customers as (

    select
        organization_id,
        booking_id,
        customer_id,
        min(_load_id) as from_load,
        {{ forever() }} as to_load
    from {{ ref('stg_booking_items') }}
    where
        customer_id is not null and booking_id in (
            select items.booking_id from items
            where items.route != 'gateway'
            union all
            select sent.booking_id from sent
        )
    group by organization_id, booking_id, customer_id

),

bookings as (

    select
        booking_key,
        organization_id,
        booking_id,
        {{ bare('booking_reference') }} as word,
        min(_load_id) as from_load
    from {{ ref('int_booking_versions') }}
    where booking_reference is not null and booking_key in (select sent.booking_key from sent)
    group by booking_key, organization_id, booking_id, booking_reference

)

select distinct
    {{ item }},
    'reference' as word_type,
    {{ bare('word') }} as word,
    cast(null as string) as guest_id
from written
union all
select
    {{ item }},
    'customer' as word_type,
    {{ each_match('payer_ids', '[^|]+') }} as word,
    null as guest_id
from items
union all
select
    items.item_key,
    items.organization_id,
    items.is_line,
    {{ common_span(['items', 'customers']) }},
    'customer' as word_type,
    customers.customer_id as word,
    null as guest_id
from items
inner join customers on {{ same('items', 'customers', ['booking_id']) }}
where items.route != 'gateway' and {{ overlap(['items', 'customers']) }}
union all
select
    booking_key as item_key,
    organization_id,
    false as is_line,
    from_load,
    {{ forever() }} as to_load,
    'booking' as word_type,
    word,
    null as guest_id
from bookings
union all
select
    bookings.booking_key as item_key,
    bookings.organization_id,
    false as is_line,
    greatest(bookings.from_load, customers.from_load) as from_load,
    customers.to_load,
    'guest' as word_type,
    bookings.word,
    customers.customer_id as guest_id
from bookings
inner join customers on {{ same('bookings', 'customers', ['booking_id']) }}
