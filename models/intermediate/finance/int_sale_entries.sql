-- The sale in each version of a booking. Receivables are debited with what it earns; lines and taxes are credited.
-- Any difference goes to unitemized tax or to unallocated sales. What a cancelled booking keeps is revenue at once.
{{ config(materialized=bridgehead.for_target('incremental'), incremental_strategy='append_loads') }}

with versions as (

    {{ unapplied(ref('int_booking_versions')) }}

),

sent_taxes as (

    {{ children_of_versions('taxes') }}

),

taxes as (

    {{ describe_taxes('sent_taxes', 'versions', matching='taxes._version_load_id = bookings._load_id') }}

),

lines as (

    select
        booking_key,
        _load_id,
        offering_id,
        channel_id,
        net_sales_amount,
        case when not is_booking_cancelled then travel_date end as travel_date
    from ({{ unapplied(ref('int_item_versions')) }}) as items
    where net_sales_amount != 0 and currency_code is not distinct from booking_currency_code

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
        booking_key,
        booking_load_id as _load_id,
        'tax_payable' as account_role,
        tax_name as detail,
        null as channel_id,
        null as travel_date,
        tax_amount as amount
    from taxes
    where tax_amount != 0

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
        versions.is_cancelled,
        coalesce(versions.tax_amount, 0) - coalesce(explained.tax_amount, 0) as tax_amount,
        versions.sale_amount - coalesce(versions.tax_amount, 0) - coalesce(explained.sales_amount, 0)
            as sales_amount
    from versions
    left join explained
        on versions.booking_key = explained.booking_key and versions._load_id = explained._load_id

)

select * from itemized
{% for role, detail, amount in [
    ("'tax_payable'", "'(unitemized)'", 'tax_amount'),
    ("case when is_cancelled then 'revenue' else 'unallocated_sales' end", 'null', 'sales_amount')
] %}
    union all
    select
        booking_key,
        _load_id,
        {{ role }} as account_role,
        {{ detail }} as detail,
        null as channel_id,
        null as travel_date,
        cast({{ amount }} as decimal(18, 4)) as amount
    from left_over
    where {{ amount }} != 0
{% endfor %}
