-- The sale in each version of a booking. Receivables are debited with the header's total; lines and
-- taxes are credited, and whatever they leave over is credited where it shows.
{{ config(materialized=bridgehead.for_target('incremental'), incremental_strategy='append_loads') }}

with versions as (

    {{ unapplied(ref('int_booking_versions')) }}

),

items as (

    {{ unapplied(ref('booking_item_history')) }}

),

sent_taxes as (

    {{ children_of_versions('taxes') }}

),

taxes as (

    select
        organization_id,
        booking_id,
        _version_load_id,
        tax_name,
        {{ rounded_tax_row(booking='_version_load_id, booking_id') }} as amount
    from sent_taxes

),

lines as (

    select
        items.booking_key,
        items._load_id,
        items.offering_id,
        items.channel_id,
        items.net_sales_amount,
        -- What a cancelled booking keeps is a fee, earned at once.
        case when not versions.is_cancelled then items.travel_date end as travel_date
    from items
    inner join versions on items.booking_key = versions.booking_key and items._load_id = versions._load_id
    where items.net_sales_amount != 0 and items.currency_code is not distinct from versions.known_currency_code

),

itemized as (

    select
        booking_key,
        _load_id,
        case
            when split_part(offering_id, ':', 1) = 'gift_certificate' then 'gift_liability'
            when travel_date is null then 'revenue'
            else 'deferred_revenue'
        end as account_role,
        offering_id as detail,
        channel_id,
        travel_date,
        net_sales_amount as amount
    from lines

    union all

    select
        versions.booking_key,
        versions._load_id,
        'tax_payable' as account_role,
        taxes.tax_name as detail,
        null as channel_id,
        null as travel_date,
        taxes.amount
    from taxes
    inner join versions
        on {{ same('taxes', 'versions', ['booking_id']) }} and taxes._version_load_id = versions._load_id
    where taxes.amount != 0

),

explained as (

    select
        booking_key,
        _load_id,
        sum(case when account_role = 'tax_payable' then amount end) as tax_amount,
        sum(case when account_role != 'tax_payable' then amount end) as sales_amount
    from itemized
    group by booking_key, _load_id

),

left_over as (

    select
        versions.booking_key,
        versions._load_id,
        coalesce(versions.tax_amount, 0) - coalesce(explained.tax_amount, 0) as tax_amount,
        versions.sale_amount - coalesce(versions.tax_amount, 0) - coalesce(explained.sales_amount, 0)
            as sales_amount
    from versions
    left join explained
        on versions.booking_key = explained.booking_key and versions._load_id = explained._load_id

)

select * from itemized
{% for role, detail, amount in [
    ('tax_payable', "'(unitemized)'", 'tax_amount'), ('unallocated_sales', 'null', 'sales_amount')
] %}
    union all
    select
        booking_key,
        _load_id,
        '{{ role }}' as account_role,
        {{ detail }} as detail,
        null as channel_id,
        null as travel_date,
        cast({{ amount }} as decimal(18, 4)) as amount
    from left_over
    where {{ amount }} != 0
{% endfor %}
