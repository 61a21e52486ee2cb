-- One row per supplier_id, as last imported.
-- Generated from loader/landing/catalog/suppliers.toml by `make generate`.
with sent as (

    {{ bridgehead.imported(
        source('imports', 'import_suppliers'),
        key=['supplier_id']
    ) }}

)

select
    organization_id,
    supplier_id,
    supplier_name,
    supplier_type,
    tax_number,
    email,
    phone,
    address_line1,
    address_line2,
    city,
    region,
    postal_code,
    country_code,
    currency_code,
    cast(payment_terms_days as integer) as payment_terms_days,
    withholding_type,
    bank_name,
    bank_account,
    bank_code,
    _run_id,
    _row,
    _line,
    _load_id
from sent
