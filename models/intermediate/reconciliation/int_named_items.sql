-- The records that each line's text names, within 60 days of it. A gateway line can name only a payment.
-- A line that names any booking or payout also gets a row with no record. The rules by amount skip such a line, even
-- if the booking has no payment yet.
with words as (

    select
        items.*,
        item_words.word
    from {{ ref('int_item_words') }} as item_words
    inner join {{ ref('int_settlement_items') }} as items
        on item_words.item_key = items.item_key and item_words.from_load = items.from_load

),

lines as (

    select * from words
    where is_line

),

records as (

    select * from words
    where not is_line

),

bookings_and_payouts as (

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
    from records
    where item_type != 'payment'

)

select distinct
    lines.item_key as line_key,
    records.item_key as record_key,
    (lines.paid_currency_code = records.paid_currency_code and lines.paid_amount = records.paid_amount)
    or (lines.currency_code = records.currency_code and lines.amount = records.amount) as is_equal,
    case
        when abs({{ unix_seconds('lines.item_at') }} - {{ unix_seconds('records.item_at') }}) <= 600 then 1
        when
            {{ days_between('records.item_date', 'lines.item_date') }}
            between -records.days_before and records.days_after
            then 2
        else 3
    end as closeness,
    {{ common_span(['lines', 'records']) }}
from lines
inner join records on {{ same('lines', 'records', ['word']) }}
where
    {{ overlap(['lines', 'records']) }}
    and abs({{ days_between('records.item_date', 'lines.item_date') }}) <= 60
    and (lines.route = 'bank' or records.item_type = 'payment')

union all

select distinct
    lines.item_key as line_key,
    null as record_key,
    false as is_equal,
    null as closeness,
    {{ common_span(['lines', 'known']) }}
from lines
inner join bookings_and_payouts as known on {{ same('lines', 'known', ['word']) }}
where {{ overlap(['lines', 'known']) }}
