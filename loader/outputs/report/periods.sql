-- Each organization's twelve months up to its last loaded day, and the same dates a year earlier.
create or replace temporary table periods as
with ends as (

    select
        organizations.organization_id,
        years.years_back,
        cast(organizations.last_loaded_date - to_years(years.years_back) as date) as last_date
    from bi.dim_organizations as organizations
    cross join (values (0), (1)) as years (years_back)

)

select
    *,
    cast(date_trunc('month', last_date) - to_months(11) as date) as first_date
from ends
