-- One row per customer, as Business Central's API takes one.
select
    customers.organization_id,
    customers.customer_id,
    customers._sent_load_id as _load_id,
    {{ customer_number('targets.customer_prefix', 'customers.customer_id') }} as customer_number,
    coalesce(
        {{ field_text("concat_ws(' ', customers.first_name, customers.last_name)", 100) }},
        {{ stand_in_name('customers.customer_id', 100) }}
    ) as customer_display_name,
    'Person' as customer_type,
    {{ field_text('customers.address_line1', 100) }} as address_line1,
    {{ field_text('customers.address_line2', 50) }} as address_line2,
    {{ field_text('customers.city', 30) }} as city,
    {{ field_text('customers.region', 30) }} as region,
    {{ field_text('upper(customers.country_code)', 10) }} as country_code,
    {{ field_text('customers.postal_code', 20) }} as postal_code,
    {{ phone_text('customers.phone', 30) }} as phone,
    {{ email_text('customers.email', 80) }} as email
from {{ ref('dim_customers') }} as customers
inner join {{ ref('export_targets') }} as targets on {{ same('customers', 'targets') }}
where targets.target = 'business-central' and customers._sent_load_id is not null
