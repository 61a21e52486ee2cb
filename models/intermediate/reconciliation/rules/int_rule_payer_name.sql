-- Matches a bank line to a payment of its amount within 60 days, when the line has the name of a customer on that
-- booking. One within the route's days wins, and a tie is left for a person. The import found the names and kept
-- only the customers' IDs, so erasing a customer changes no match.
{{ config(materialized=bridgehead.ephemeral_on_duckdb()) }}

with items as (

    select * from {{ ref('int_amount_candidates') }}
    where route != 'gateway'

),

payers as (

    select
        item_key,
        organization_id,
        from_load,
        to_load,
        {{ each_match('payer_ids', '[^|]+') }} as customer_id
    from {{ ref('int_bank_lines') }}
    where payer_ids is not null

),

-- A customer belongs to a booking from the first package that says so.
customers as (

    select
        organization_id,
        booking_id,
        customer_id,
        min(_load_id) as from_load,
        {{ forever() }} as to_load
    from {{ ref('stg_booking_items') }}
    where {{ has_imported(['bank-statement']) }} and customer_id in (select payers.customer_id from payers)
    group by organization_id, booking_id, customer_id

),

{% set delay = days_between('record.item_date', 'line.item_date') %}

named as (

    select
        line.item_key as line_key,
        record.item_key as record_key,
        case when {{ delay }} between -record.days_before and record.days_after then 1 else 2 end as closeness,
        {{ common_span(['line', 'payers', 'customers', 'record']) }}
    from items as line
    inner join payers on line.item_key = payers.item_key
    inner join customers on {{ same('payers', 'customers', ['customer_id']) }}
    inner join items as record
        on
            {{ same('customers', 'record', ['booking_id']) }}
            and line.paid_currency_code = record.paid_currency_code
            and line.paid_amount = record.paid_amount
    where abs({{ delay }}) <= 60 and {{ overlap(['line', 'payers', 'customers', 'record']) }}

),

-- A line may name two customers of one booking. That is still one candidate.
candidates as (

    select
        line_key,
        record_key,
        closeness,
        1 as weight,
        from_load,
        to_load
    from ({{ spans('named', ['line_key', 'record_key', 'closeness']) }}) as merged

)

select
    line_key,
    record_key,
    'payer name' as rule_name,
    from_load,
    to_load
from ({{ without_rivals('candidates', furthest=2) }}) as pairs
