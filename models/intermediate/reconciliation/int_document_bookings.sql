-- The bookings that a document or a PNR can be matched to: Zaui's and the imported ones. It is empty until a
-- document is imported, so that other users do not pay for reading every booking.
{{ config(materialized=bridgehead.ephemeral_on_duckdb()) }}

with bookings as (

    select
        booking_key,
        organization_id,
        booking_id,
        booking_reference,
        booked_date,
        currency_code,
        sent_total_amount as total_amount
    from {{ ref('int_bookings') }}
    union all
    select
        booking_key,
        organization_id,
        booking_id,
        booking_reference,
        booked_date,
        currency_code,
        cast(sent_total_amount as decimal(18, 4)) as total_amount
    from {{ ref('int_historical_bookings') }}

)

select * from bookings
where {{ has_imported([
    'bsp-hot', 'bsp-agtdata', 'arc-report', 'bsp-memos', 'supplier-statement', 'travel-documents'
]) }}
