-- The words in each line's text, and the references by which a line may name each record.
{{ config(materialized=bridgehead.ephemeral_on_duckdb()) }}

with items as (

    select
        *,
        upper(narrative) as line_text
    from {{ ref('int_settlement_items') }}

),

-- A reference may be written in several ways, so "INV-AB-1234" is read as one word, as its parts, and as AB1234.
line_words as (

    select
        item_key,
        from_load,
        {{ each_match('line_text', '[A-Z0-9][A-Z0-9_-]+') }} as word
    from items
    where is_line
    union all
    select
        item_key,
        from_load,
        {{ each_match('line_text', '[A-Z0-9]{4,}') }} as word
    from items
    where is_line
    union all
    select
        item_key,
        from_load,
        {{ each_match('line_text', '[A-Z]+[0-9]+') }} as word
    from items
    where is_line
    union all
    select
        item_key,
        from_load,
        {{ each_match('line_text', '[A-Z]+[ _/-][A-Z]*[0-9][A-Z0-9]*') }} as word
    from items
    where is_line

),

-- Years and short IDs are left out, because a date or an amount in a line's text could equal one by chance.
words as (

    select
        item_key,
        from_load,
        word
    from line_words
    where length(word) >= 4 and not {{ matches('word', '(19|20)[0-9][0-9]') }}
    union all
    select
        item_key,
        from_load,
        item_reference as word
    from items
    where not is_line and length(item_reference) >= 4
    union all
    select
        item_key,
        from_load,
        other_reference as word
    from items
    where not is_line and length(other_reference) >= 6
    union all
    select
        item_key,
        from_load,
        booking_id as word
    from items
    where not is_line and length(booking_id) >= 5

)

select distinct
    item_key,
    from_load,
    {{ bare('word') }} as word
from words
