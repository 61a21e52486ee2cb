-- The given rows, and the other rows that have the same label. A label is a row's text up to its first digit. One that
-- is on more than about two rows a day brings no other rows.
with labelled as (
    select
        _row,
        regexp_extract(first_text, '^\D*') as row_label,
        first_text,
        bank_reference is null
        and (select 3 * count(every_row.bank_reference) >= count(*) from staged as every_row) as lacks_id,
        entry_date,
        _row in (select unnest($1)) as is_given
    from bank_figures
),

labels as (
    select row_label from labelled
    group by row_label
    having bool_or(is_given) and count(*) <= 2 * count(distinct entry_date) + 2
)

select
    _row,
    row_label,
    first_text,
    lacks_id
from labelled
where is_given or row_label in (select labels.row_label from labels)
