-- One row per customer_id, as last imported.
-- Generated from loader/landing/catalog/customers.toml by `make generate`.
with sent as (

    {{ bridgehead.imported(
        source('imports', 'import_customers'),
        key=['customer_id']
    ) }}

)

select
    organization_id,
    customer_id,
    first_name,
    last_name,
    customer_name,
    email,
    phone,
    address_line1,
    address_line2,
    city,
    region,
    postal_code,
    country_code,
    status,
    _run_id,
    _row,
    _line,
    _load_id
from sent
