{#
Reasons to doubt a match. `found` has each line's `item_key` with its `record_key`, and `items` has the rows that the
rule reads. Each macro gives the doubted lines, with their spans.
#}

{# The payer is not on the booking that the line names, but has a payment of its amount under a reference one slip away. #}
{% macro mistyped_lines(found, items) -%}
    {%- set guests -%}
        (
            select written.item_key, {{ common_span(['written', 'payer', 'guests']) }}
            from {{ items }} as written
            inner join {{ items }} as payer on written.item_key = payer.item_key and payer.word_type = 'customer'
            inner join {{ ref('int_item_words') }} as guests
                on {{ same('written', 'guests', ['word']) }} and payer.word = guests.guest_id
            where written.word_type = 'booking' and {{ overlap(['written', 'payer', 'guests']) }}
        )
    {%- endset -%}
    select line.item_key, {{ common_span(['line', 'written', 'payer', 'other']) }}
    from ({{ unless_taken(found, guests, []) }}) as line
    inner join {{ items }} as written on line.item_key = written.item_key and written.word_type = 'booking'
    inner join {{ items }} as payer on line.item_key = payer.item_key and payer.word_type = 'customer'
    inner join (
        select distinct
            guest.organization_id, guest.word, guest.currency_code, guest.amount, own.word as reference,
            {{ common_span(['guest', 'own']) }}
        from {{ items }} as guest
        inner join {{ items }} as own on guest.item_key = own.item_key and own.word_type = 'reference'
        where not guest.is_line and guest.word_type = 'customer' and {{ overlap(['guest', 'own']) }}
    ) as other on {{ same('payer', 'other', ['word', 'currency_code', 'amount']) }}
    where {{ is_mistyped('written.word', 'other.reference') }} and {{ overlap(['line', 'written', 'payer', 'other']) }}
{%- endmacro %}


{#
The line is on time for a larger payment with one of its references or names which has no line. It is also either half of
that payment, or too late or early for its own.
#}
{% macro lines_that_may_be_parts(found, items, word_type) -%}
    {%- set settled = '(select record_key as item_key, from_load, to_load from ' ~ found ~ ')' -%}
    {%- set dated = ['organization_id', 'word', 'currency_code', 'item_date', 'days_before', 'days_after'] -%}
    select pairs.item_key, {{ common_span(['pairs', 'line', 'record', 'other']) }}
    from {{ found }} as pairs
    inner join {{ items }} as line on pairs.item_key = line.item_key and line.word_type = '{{ word_type }}'
    inner join {{ items }} as record on pairs.record_key = record.item_key and record.word_type is null
    inner join (
        select {{ dated | join(', ') }}, max(amount) as highest, min(amount) as lowest, from_load, to_load
        from ({{ unless_taken(items, settled, dated + ['amount', 'is_line', 'word_type']) }}) as unsettled
        where not is_line and word_type = '{{ word_type }}'
        group by {{ dated | join(', ') }}, from_load, to_load
    ) as other on {{ same('line', 'other', ['word']) }} and record.currency_code = other.currency_code
    where
        (
            2 * record.amount in (other.highest, other.lowest)
            or line.item_date not between record.item_date - record.days_before and record.item_date + record.days_after
        )
        and line.item_date between other.item_date - other.days_before and other.item_date + other.days_after
        and case when record.amount > 0 then other.highest > record.amount else other.lowest < record.amount end
        and {{ overlap(['pairs', 'line', 'record', 'other']) }}
{%- endmacro %}


{# The line is over a minute from its payment, and an equal card payment within a day of that one has no line. #}
{% macro loosely_timed_lines(found, items) -%}
    {%- set settled = '(select record_key as item_key, from_load, to_load from ' ~ found ~ ')' -%}
    {%- set priced = ['organization_id', 'paid_currency_code', 'paid_amount'] -%}
    {%- set cards = '(select * from ' ~ items ~ " where route = 'gateway' and not is_line)" -%}
    select pairs.item_key, {{ common_span(['pairs', 'line', 'record', 'other']) }}
    from {{ found }} as pairs
    inner join {{ items }} as line on pairs.item_key = line.item_key
    inner join {{ items }} as record on pairs.record_key = record.item_key
    inner join (
        select distinct {{ priced | join(', ') }}, near_date, from_load, to_load
        from (
            select *, {{ each_day('item_date - 1', 'item_date + 1') }} as near_date
            from ({{ unless_taken(cards, settled, priced + ['item_date']) }}) as unsettled
        ) as widened
    ) as other on {{ same('record', 'other', priced[1:]) }} and record.item_date = other.near_date
    where
        abs({{ unix_seconds('line.item_at') }} - {{ unix_seconds('record.item_at') }}) > 60
        and {{ overlap(['pairs', 'line', 'record', 'other']) }}
{%- endmacro %}
