-- One row per customer, as a Dataverse contact. Zaui exports no marketing consent, so none is recorded.
select
    organization_id,
    customer_id,
    _sent_load_id as _load_id,
    -- An alternate key ignores letter case, and cannot hold characters such as a colon or a slash.
    case
        when {{ matches('customer_key', '[0-9a-z]{1,20}\\|[0-9a-z]{1,24}') }}
            then concat('zaui-', organization_id, '-', customer_id)
        else concat('zaui-', md5(customer_key))
    end as externaluseridentifier,
    {{ field_text('first_name', 50) }} as firstname,
    coalesce({{ field_text('last_name', 50) }}, {{ stand_in_name('customer_id', 50) }}) as lastname,
    {{ email_text('email', 100) }} as emailaddress1,
    {{ phone_text('phone', 50) }} as telephone1,
    {{ field_text('address_line1', 250) }} as address1_line1,
    {{ field_text('address_line2', 250) }} as address1_line2,
    {{ field_text('city', 80) }} as address1_city,
    {{ field_text('region', 50) }} as address1_stateorprovince,
    {{ field_text('postal_code', 20) }} as address1_postalcode,
    {{ field_text('country_code', 80) }} as address1_country
from {{ ref('dim_customers') }}
where _sent_load_id is not null
