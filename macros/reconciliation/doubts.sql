{#
Reasons to doubt a match. `found` has each line's `item_key` with its `record_key`, and `items` has the rows that the
rule reads. Each macro gives the doubted lines, with their spans.
#}

{# The lines whose payer is on a booking that they name. These have two kinds of evidence, which agree. #}
{% macro lines_from_guests(items) -%}
    select written.item_key, {{ common_span(['written', 'payer', 'guests']) }}
    from {{ items }} as written
    inner join {{ items }} as payer on written.item_key = payer.item_key and payer.word_type = 'customer'
    inner join {{ ref('int_item_words') }} as guests
        on {{ same('written', 'guests', ['word']) }} and payer.word = guests.guest_id
    where written.word_type = 'booking' and {{ overlap(['written', 'payer', 'guests']) }}
{%- endmacro %}


{# The line's payer has a payment of its amount under a reference one slip away from the one that is written. #}
{% macro mistyped_lines(found, items) -%}
    select line.item_key, {{ common_span(['line', 'written', 'payer', 'other']) }}
    from {{ found }} as line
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
The bank line is too late or early for its payment, and on time for a transfer of its amount under a reference one slip away.
That transfer shares no word with the line, so it is looked for among all items. `int_items_to_match` allows for this.
#}
{% macro untimely_lines(found, items) -%}
    select pairs.item_key, {{ common_span(['pairs', 'written', 'record', 'other', 'own']) }}
    from {{ found }} as pairs
    inner join {{ items }} as written on pairs.item_key = written.item_key and written.word_type = 'booking'
    inner join {{ items }} as record on pairs.record_key = record.item_key and record.word_type is null
    inner join {{ ref('int_settlement_items') }} as other on {{ same('written', 'other', ['currency_code', 'amount']) }}
    inner join {{ ref('int_item_words') }} as own on other.item_key = own.item_key and own.word_type = 'reference'
    where
        written.item_type = 'bank line' and other.item_type = 'payment' and other.route = 'bank'
        and not {{ is_on_time('written', 'record') }} and {{ is_on_time('written', 'other') }}
        and {{ is_mistyped('written.word', 'own.word') }}
        and {{ overlap(['pairs', 'written', 'record', 'other', 'own']) }}
{%- endmacro %}


{% macro is_on_time(line, record) -%}
    ({{ line }}.item_date between {{ record }}.item_date - {{ record }}.days_before and {{ record }}.item_date + {{ record }}.days_after)
{%- endmacro %}


{#
The line may be a part of another payment. That payment shares a reference or name with the line, is at least as large, has
no line of its own, and is due on the line's day. The line is either half of it, or too late or early for its own payment.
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
        (2 * record.amount in (other.highest, other.lowest) or not {{ is_on_time('line', 'record') }})
        and {{ is_on_time('line', 'other') }}
        and case when record.amount > 0 then other.highest >= record.amount else other.lowest <= record.amount end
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
