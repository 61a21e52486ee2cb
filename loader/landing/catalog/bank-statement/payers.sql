-- The customers whom each line names: the surname before or after the first name or its initial. Only their IDs are
-- stored, at import, because a later erasure blanks the names and must not change what was matched.
with line_words as materialized (
    select
        _row,
        unnest(words) as word,
        generate_subscripts(words, 1) as place
    from (
        select
            _row,
            name_words(concat_ws(' ', payer_reference, counterparty, narrative)) as words
        from accepted
    ) as split
),

-- Each run of two to five words, and each pair with one word between, which may be a middle name.
phrases as (
    select
        _row,
        unnest([
            word || ' ' || word_2,
            word || ' ' || word_3,
            word || ' ' || word_2 || ' ' || word_3,
            word || ' ' || word_2 || ' ' || word_3 || ' ' || word_4,
            word || ' ' || word_2 || ' ' || word_3 || ' ' || word_4 || ' ' || word_5
        ]) as phrase
    from (
        select
            _row,
            word,
            lead(word, 1) over written as word_2,
            lead(word, 2) over written as word_3,
            lead(word, 3) over written as word_4,
            lead(word, 4) over written as word_5
        from line_words
        window written as (partition by _row order by place)
    ) as runs
),

latest as (
    select
        customerid as customer_id,
        arg_max_null(firstname, _load_id) as first_name,
        name_words(arg_max_null(lastname, _load_id)) as surname
    from zaui_customers
    group by customerid
),

customers as materialized (
    select
        customer_id,
        name_words(first_name)[1] as given,
        array_to_string(surname, ' ') as family
    from latest
    where surname[-1] in (select line_words.word from line_words)
),

spellings as (
    select
        customer_id,
        unnest([given || ' ' || family, family || ' ' || given, given[1] || ' ' || family, family || ' ' || given[1]])
            as phrase
    from customers
    where length(family) > 1
)

select
    _row as named_row,
    string_agg(distinct customer_id, '|' order by customer_id) as customer_ids
from phrases
inner join spellings using (phrase)
group by _row
