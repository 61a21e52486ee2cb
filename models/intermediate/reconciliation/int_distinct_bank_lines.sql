-- One row per bank entry and span of loads, however many downloads have it.
-- A download covers its first day whole, so the nth line of a day and amount in one download is the nth in any
-- other, even if the bank has reworded or renumbered it. Two equal lines in one download stay two.
-- The loader runs this model too, to find which lines of a file are new, so it cannot read a seed.
{{ config(materialized='bridgehead_view') }}

{% set same_amount = 'day_key, from_load, amount' %}

with sent as (

    select
        lines.*,
        concat_ws(' ', lines.payer_reference, lines.counterparty, lines.narrative, lines.bank_reference) as line_text,
        days.day_key,
        days.series,
        days.from_load,
        days.to_load
    from {{ ref('input_bank_statement') }} as lines
    inner join {{ ref('int_bank_days') }} as days
        on
            lines._run_id = days._run_id
            and {{ bank_account('lines.account_id') }} = days.account_id
            and lines.currency_code = days.currency_code
            and lines.entry_date = days.entry_date

),

numbered as (

    select
        *,
        row_number() over (
            partition by {{ same_amount }}, series, payer_reference, counterparty, narrative, bank_reference
            order by _load_id, _row
        ) as repetition,
        row_number() over (partition by day_key, amount order by from_load, _load_id, _row) as place
    from sent

),

-- Keys follow the order in which texts were first seen, because a download may list its newest line first.
counted as (

    select
        *,
        min(place) over (partition by day_key, amount, line_text, repetition) as first_place,
        count(*) over (partition by {{ same_amount }}, series) as line_count
    from numbered

),

-- All lines of a day and amount come from the series that has the most, so that no text is used twice.
ranked as (

    select
        *,
        dense_rank() over (partition by {{ same_amount }} order by line_count desc, series asc) as series_rank
    from counted

)

select
    concat_ws('|', day_key, amount, row_number() over (partition by {{ same_amount }} order by first_place, place))
        as item_key,
    organization_id,
    {{ bank_account('account_id') }} as account_id,
    entry_date,
    currency_code,
    amount,
    upper(transaction_code) as transaction_code,
    line_text as narrative,
    payer_ids,
    from_load,
    to_load
from ranked
where series_rank = 1
