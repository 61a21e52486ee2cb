-- Matches a line to a record that its text names, within 60 days, when their amounts are equal in either currency.
-- If there are several such candidates, one within ten minutes wins, then one within the route's days. It declines
-- when the line or the record has another candidate that is as close, or when a person has decided on either of them.
-- It also declines a line that another payment explains better, by a slip of the pen or as one of its parts.
-- An item that is left with such a candidate, and a line that names any booking or payout, is listed as `named`. No
-- rule may then match it on weaker evidence.
{{ config(materialized=bridgehead.ephemeral_on_duckdb()) }}

with decided as (

    {{ matched_items(ref('int_rule_confirmed')) }}

),

undecided as (

    {{ unless_taken(ref('int_named_items'), 'decided', [
        'organization_id', 'item_type', 'is_line', 'route', 'item_date', 'item_at', 'days_before', 'days_after',
        'currency_code', 'amount', 'paid_currency_code', 'paid_amount', 'word_type', 'word'
    ]) }}

),

-- A bank line may name any record, and a gateway line only a payment.
items as (

    select
        priced.*,
        concat_ws(
            '|', priced.organization_id, priced.word, priced.either_currency_code, priced.either_amount, sides.kind
        ) as named_key
    from ({{ in_either_currency('undecided') }}) as priced
    {{ both_sides('kind', "'payment'", "'other'") }}
    where
        priced.word_type = 'reference'
        and (
            priced.item_type = 'bank line'
            or (sides.kind = 'payment') = (priced.item_type in ('payment', 'gateway line'))
        )

),

timed as (

    select
        item_key,
        is_line,
        concat('minute|', named_key) as match_key,
        1 as nearest,
        cast(floor(({{ unix_seconds('item_at') }}) / 60) as bigint) as period,
        10 as periods_before,
        10 as periods_after,
        0 as furthest_periods,
        from_load,
        to_load
    from items
    where item_at is not null
    union all
    select
        item_key,
        is_line,
        concat('day|', named_key) as match_key,
        2 as nearest,
        {{ day_number('item_date') }} as period,
        days_before as periods_before,
        days_after as periods_after,
        60 as furthest_periods,
        from_load,
        to_load
    from items

),

candidates as (

    {{ candidates_of('timed', closeness='nearest', reach='furthest_periods', furthest=3) }}

),

found as (

    select
        line_key as item_key,
        record_key,
        from_load,
        to_load
    from ({{ mutual_pairs('candidates') }}) as mutual

),

from_guests as (

    {{ lines_from_guests('undecided') }}

),

unconfirmed as (

    {{ unless_taken('found', 'from_guests', ['record_key']) }}

),

doubted as (

    {{ mistyped_lines('unconfirmed', 'undecided') }}
    union all
    {{ untimely_lines('unconfirmed', 'undecided') }}
    union all
    {{ lines_that_may_be_parts('found', 'undecided', 'reference') }}

),

pairs as (

    select
        item_key as line_key,
        record_key,
        from_load,
        to_load
    from ({{ unless_taken('found', 'doubted', ['record_key']) }}) as sure

),

taken as (

    {{ matched_items('pairs') }}

),

named as (

    select
        item_key,
        is_line,
        from_load,
        to_load
    from candidates
    where closeness = 3
    union all
    select
        item_key,
        is_line,
        from_load,
        to_load
    from undecided
    where word_type = 'booking'

),

left_named as (

    {{ unless_taken('named', 'taken', ['is_line']) }}

)

select
    line_key,
    record_key,
    'reference' as rule_name,
    from_load,
    to_load
from pairs
union all
select
    case when is_line then item_key end as line_key,
    case when not is_line then item_key end as record_key,
    'named' as rule_name,
    from_load,
    to_load
from ({{ spans('left_named', ['item_key', 'is_line']) }}) as merged
