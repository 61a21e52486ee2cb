-- One row per customer, as Dynamics 365 Finance's Customers V3 entity. Addresses are left out: Finance
-- checks them against the tenant's own lists. Commas and quotes are removed, since it may misread them.
with named as (

    select
        *,
        {{ field_text('first_name', 25, also=',"') }} as given_name,
        {{ field_text('last_name', 25, also=',"') }} as family_name
    from {{ ref('dim_customers') }}
    where _sent_load_id is not null

)

select
    named.organization_id,
    named.customer_id,
    named._sent_load_id as _load_id,
    {{ customer_number('targets.customer_prefix', 'named.customer_id') }} as customeraccount,
    'Person' as partytype,
    targets.customer_group as customergroupid,
    targets.home_currency_code as salescurrencycode,
    named.given_name as personfirstname,
    coalesce(named.family_name, {{ stand_in_name('named.customer_id', 25, also=',"') }}) as personlastname,
    {{ email_text('named.email', 255) }} as primarycontactemail,
    {{ phone_text('named.phone', 255) }} as primarycontactphone
from named
inner join {{ ref('export_targets') }} as targets on {{ same('named', 'targets') }}
where targets.target = 'd365-finance'
