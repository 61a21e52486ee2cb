-- The second pass adds: a bank line that pays all the records that it names; a gateway line and a payment of one
-- amount within minutes; and the bank's own charges and interest.
{% set columns = [
    'organization_id', 'is_line', 'route', 'item_at', 'currency_code', 'amount', 'paid_currency_code', 'paid_amount',
    'posts_as'
] %}

with earlier as (

    select * from {{ ref('int_matches_by_reference') }}

),

free as (

    {{ unless_taken(ref('int_settlement_items'), '(' ~ taken_by('earlier') ~ ')', columns) }}

),

named as (

    select
        names.line_key,
        names.record_key,
        line.amount as line_amount,
        record.amount,
        {{ common_span(['names', 'line', 'record']) }}
    from {{ ref('int_named_items') }} as names
    inner join free as line on names.line_key = line.item_key
    inner join free as record on names.record_key = record.item_key and line.currency_code = record.currency_code
    where line.route = 'bank' and record.route != 'gateway' and {{ overlap(['names', 'line', 'record']) }}

),

claims as (

    {{ spans('named', ['record_key']) }}

),

members as (

    select
        named.line_key,
        named.record_key,
        named.line_amount,
        named.amount,
        {{ common_span(['named', 'claims']) }}
    from named
    inner join claims on named.record_key = claims.record_key
    where claims.weight = 1 and {{ overlap(['named', 'claims']) }}

),

batches as (

    {{ spans('members', ['line_key', 'line_amount'], {'weight': 1, 'amount': 'amount'}) }}

),

naming as (

    select
        line_key as item_key,
        from_load,
        to_load
    from {{ ref('int_named_items') }}
    where record_key is null
    union all
    select
        line_key as item_key,
        from_load,
        to_load
    from batches
    where amount = line_amount

),

unnamed as (

    {{ unless_taken('free', 'naming', columns) }}

),

timed as (

    select
        item_key,
        is_line,
        concat_ws('|', organization_id, paid_currency_code, paid_amount) as pool,
        cast(floor(({{ unix_seconds('item_at') }}) / 300) as integer) as moment,
        1 as earlier,
        1 as later,
        from_load,
        to_load
    from unnamed
    where route = 'gateway' and item_at is not null

)

select
    line_key,
    record_key,
    rule_name,
    from_load,
    to_load
from earlier

union all

select
    members.line_key,
    members.record_key,
    'references in a batch' as rule_name,
    {{ common_span(['members', 'batches']) }}
from members
inner join batches on members.line_key = batches.line_key
where batches.weight > 1 and batches.amount = batches.line_amount and {{ overlap(['members', 'batches']) }}

union all

select
    line_key,
    record_key,
    'amount and time' as rule_name,
    from_load,
    to_load
from ({{ only_candidates('timed') }}) as won

union all

select
    item_key as line_key,
    null as record_key,
    posts_as as rule_name,
    from_load,
    to_load
from unnamed
where posts_as is not null
