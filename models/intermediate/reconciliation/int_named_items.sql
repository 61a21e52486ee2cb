-- The records that each line's text names. A row with no record says only that the line names some booking
-- or payout, so that it is never matched to another by its amount.
with items as (

    select * from {{ ref('int_settlement_items') }}

),

-- "INV-AB-1234" is read as one word, as three, and as AB1234.
found as (

    {% for pattern in ['[A-Z0-9][A-Z0-9_-]+', '[A-Z0-9]{4,}', '[A-Z]+[0-9]+', '[A-Z]+[ _/-][A-Z]*[0-9][A-Z0-9]*'] %}
        select
            item_key,
            from_load,
            {{ each_match('upper(narrative)', pattern) }} as word
        from items
        where is_line
        {{ 'union all' if not loop.last }}
    {% endfor %}

),

words as (

    select distinct
        items.*,
        {{ bare('found.word') }} as word
    from found
    inner join items on found.item_key = items.item_key and found.from_load = items.from_load
    where length(found.word) >= 4 and not {{ matches('found.word', '(19|20)[0-9][0-9]') }}

),

-- A short ID is too easily a date or an amount.
names as (

    {% for column, shortest in [('item_reference', 4), ('other_reference', 6), ('booking_id', 5)] %}
        select
            *,
            {{ bare(column) }} as word
        from items
        where not is_line and length({{ column }}) >= {{ shortest }}
        {{ 'union' if not loop.last }}
    {% endfor %}

),

{% set days = days_between('names.item_date', 'words.item_date') %}

pairs as (

    select distinct
        words.item_key as line_key,
        names.item_key as record_key,
        (words.paid_currency_code = names.paid_currency_code and words.paid_amount = names.paid_amount)
        or (words.currency_code = names.currency_code and words.amount = names.amount) as is_equal,
        case
            when abs({{ unix_seconds('words.item_at') }} - {{ unix_seconds('names.item_at') }}) <= 600 then 1
            when {{ days }} between -names.days_before and names.days_after then 2
            else 3
        end as closeness,
        {{ common_span(['words', 'names']) }}
    from words
    inner join names on {{ same('words', 'names', ['word']) }}
    where
        {{ overlap(['words', 'names']) }}
        and abs({{ days }}) <= 60
        and (words.route = 'bank' or names.item_type = 'payment')

),

known as (

    select
        organization_id,
        {{ bare('booking_reference') }} as word,
        min(_load_id) as from_load,
        {{ forever() }} as to_load
    from {{ ref('int_booking_versions') }}
    where {{ has_imported(['bank-statement', 'gateway-settlement', 'gateway-events']) }}
    group by organization_id, booking_reference
    union all
    select
        organization_id,
        word,
        from_load,
        to_load
    from names
    where item_type = 'payout'

)

select * from pairs

union all

select distinct
    words.item_key as line_key,
    null as record_key,
    false as is_equal,
    null as closeness,
    {{ common_span(['words', 'known']) }}
from words
inner join known on {{ same('words', 'known', ['word']) }}
where {{ overlap(['words', 'known']) }}
