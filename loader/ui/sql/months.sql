select
    periods.*,
    organizations.as_of_date
from bi.dim_organizations as organizations
left join finance.periods as periods on organizations.organization_id = periods.organization_id
where organizations.organization_id = $organization
order by periods.posting_month desc
