-- One row per row of booking_items.csv in any package, typed.
-- Generated from loader/landing/datasets.toml by `make generate`.
with sent as (

    select * from {{ source('databridge', 'booking_items') }}

),

packages as (

    select * from {{ ref('stg_packages') }}

),

typed as (

    select
        packages.organization_id,
        sent.lineItemId as line_item_id,
        sent.parentLineItemId as parent_line_item_id,
        sent.bookingId as booking_id,
        sent.customerId as customer_id,
        cast(sent.customerSequence as integer) as customer_sequence,
        sent.packageId as package_id,
        sent.offeringId as offering_id,
        sent.commissionedAgentId as commissioned_agent_id,
        sent.channelId as channel_id,
        sent.portalId as portal_id,
        sent.portalName as portal_name,
        cast(sent.internetBooked as boolean) as internet_booked,
        sent.priceCodeId as price_code_id,
        sent.itemStatus as item_status,
        cast(sent.quantity as integer) as quantity,
        cast(sent.seniors as integer) as seniors,
        cast(sent.adults as integer) as adults,
        cast(sent.students as integer) as students,
        cast(sent.children as integer) as children,
        cast(sent.infants as integer) as infants,
        cast({{ unless_zero_date('sent.travelDate') }} as date) as travel_date,
        {{ as_time('sent.travelTime') }} as travel_time,
        {{ as_instant(unless_zero_date('sent.serviceStartAt')) }} as service_start_at,
        sent.currencyCode as currency_code,
        cast(sent.subtotalAmount as decimal(18, 6)) as subtotal_amount,
        cast(sent.taxAmount as decimal(18, 6)) as tax_amount,
        {{ as_instant(unless_zero_date('sent.cancelledAt')) }} as cancelled_at,
        {{ as_instant(unless_zero_date('sent.sourceCreatedAt')) }} as source_created_at,
        {{ as_instant(unless_zero_date('sent.lastDateModifiedAt')) }} as last_date_modified_at,
        sent._load_id,
        packages.package_id as _package_id,
        sent._row
    from sent
    inner join packages on sent._load_id = packages.load_id

)

select * from typed
