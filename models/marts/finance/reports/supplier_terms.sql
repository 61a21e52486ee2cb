-- One row per supplier, with no product, and one per product and currency that has terms of its own.
{% set today = ref('dim_organizations') %}

with suppliers as (

    select * from {{ ref('input_suppliers') }}

),

commissions as (

    {{ in_force(ref('input_commission_rules'), ['supplier_id', 'product'], today) }}

),

rates as (

    {{ in_force(ref('input_net_rates'), ['supplier_id', 'product', 'currency_code'], today) }}

),

withholding as (

    {{ in_force(ref('input_withholding_rates'), ['country_code', 'payment_type'], today) }}

),

products as (

    {% for relation, product in [('suppliers', 'null'), ('commissions', 'product'), ('rates', 'product')] %}
        select
            organization_id,
            supplier_id,
            {{ product }} as product
        from {{ relation }}
        {% if not loop.last %}union{% endif %}
    {% endfor %}

)

select
    suppliers.organization_id,
    suppliers.supplier_id,
    suppliers.supplier_name,
    suppliers.supplier_type,
    products.product,
    coalesce(own.commission_percent, overall.commission_percent) as commission_percent,
    coalesce(rates.currency_code, suppliers.currency_code) as currency_code,
    rates.net_amount,
    rates.contract_reference,
    suppliers.payment_terms_days,
    suppliers.country_code,
    suppliers.withholding_type,
    withholding.rate_percent as withholding_percent
from products
inner join suppliers on {{ same('products', 'suppliers', ['supplier_id']) }}
left join commissions as own on {{ same('products', 'own', ['supplier_id', 'product']) }}
left join commissions as overall on {{ same('products', 'overall', ['supplier_id']) }} and overall.product is null
left join rates on {{ same('products', 'rates', ['supplier_id', 'product']) }}
left join withholding
    on
        {{ same('suppliers', 'withholding') }}
        and upper(suppliers.country_code) = withholding.country_code
        and suppliers.withholding_type = withholding.payment_type
