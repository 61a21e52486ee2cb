-- One row per line and record that it settles, as of the latest load.
with items as (

    select * from {{ ref('int_settlement_items') }}
    where to_load = {{ forever() }}

),

documents as (

    select
        line.*,
        matches.rule_name,
        coalesce(matches.ticket_key, matches.booking_key) as record_key,
        case when matches.ticket_key is null then 'booking' else 'ticket' end as record_type,
        case when matches.ticket_key is null then bookings.booked_date else tickets.issue_date end as record_date,
        case when matches.ticket_key is null then bookings.currency_code else tickets.currency_code end
            as record_currency_code,
        case when matches.ticket_key is null then bookings.total_amount else tickets.total_amount end as record_amount,
        bookings.booking_id,
        -- A sale is not compared with the old ticket that it was exchanged for, which has another price.
        coalesce(line.is_sale and coalesce(line.ticket_number, line.related_number) = tickets.ticket_number, false)
            as bills_ticket,
        tickets.ticket_status = 'void' as is_void
    from {{ ref('int_document_matches') }} as matches
    inner join {{ ref('int_documents') }} as line on matches.line_key = line.item_key
    left join {{ ref('fct_bookings') }} as bookings on matches.booking_key = bookings.booking_key
    left join {{ ref('tickets') }} as tickets on matches.ticket_key = tickets.ticket_key

),

-- A ticket may be billed in several lines, or twice. The lines are summed, and the latest one shows any difference.
billed as (

    select
        *,
        sum(amount) over (partition by record_key, item_type, currency_code, bills_ticket) as billed_amount,
        row_number() over (
            partition by record_key, item_type, currency_code, bills_ticket order by item_date desc, item_key asc
        ) as recency
    from documents

),

paired as (

    select
        line.organization_id,
        matches.line_key,
        matches.record_key,
        matches.rule_name,
        line.item_type as line_type,
        line.item_date as line_date,
        line.currency_code,
        line.amount as line_amount,
        line.paid_currency_code,
        line.paid_amount,
        record.item_type as record_type,
        record.item_date as record_date,
        record.currency_code as record_currency_code,
        record.amount as record_amount,
        record.paid_currency_code as record_paid_currency_code,
        coalesce(matches.share_amount, record.amount) as share_amount,
        coalesce(matches.share_paid_amount, record.paid_amount) as share_paid_amount,
        record.booking_id
    from {{ ref('int_matches') }} as matches
    inner join items as line on matches.line_key = line.item_key
    inner join items as record on matches.record_key = record.item_key
    where matches.to_load = {{ forever() }} and matches.rule_name != 'held'

),

-- Only what a person matched can differ. It is compared in the currency that was paid, if both sides have it.
differences as (

    select
        line_key as differing_key,
        max(line_amount) - sum(settled_amount) as amount
    from (
        select
            *,
            case
                when record_paid_currency_code = paid_currency_code
                    then {{ scaled('line_amount', 'share_paid_amount', 'nullif(paid_amount, 0)') }}
                when record_currency_code = currency_code then share_amount
                when record_paid_currency_code = currency_code then share_paid_amount
            end as settled_amount
        from paired
        where rule_name = 'confirmed'
    ) as confirmed
    group by line_key
    having count(settled_amount) = count(*)

)

select
    paired.organization_id,
    paired.line_key,
    paired.record_key,
    paired.rule_name,
    paired.line_type,
    paired.line_date,
    paired.currency_code,
    paired.line_amount,
    paired.record_type,
    paired.record_date,
    paired.record_currency_code,
    paired.record_amount,
    paired.share_amount,
    {{ in_minor_units('differences.amount', 'paired.currency_code') }} as difference_amount,
    cast(null as decimal(18, 4)) as overbilled_amount,
    paired.booking_id
from paired
left join differences on paired.line_key = differences.differing_key

union all

select
    organization_id,
    item_key as line_key,
    record_key,
    rule_name,
    item_type as line_type,
    item_date as line_date,
    currency_code,
    amount as line_amount,
    record_type,
    record_date,
    record_currency_code,
    record_amount,
    null as share_amount,
    null as difference_amount,
    cast(case
        when not bills_ticket or recency > 1 then null
        when is_void or currency_code != record_currency_code then billed_amount
        else billed_amount - record_amount
    end as decimal(18, 4)) as overbilled_amount,
    booking_id
from billed
