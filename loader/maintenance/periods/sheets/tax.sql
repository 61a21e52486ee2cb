-- The month's sales and tax in the home currency, net of changes, cancellations and restatements.
-- A booking with two taxes counts under both, so the sales have no total.
select
    if(grouping(tax_name) = 1, 'Total', tax_name) as "Tax",
    if(grouping(tax_name) = 0, whole_sum(home_sales_amount), null) as "Sales before tax",
    whole_sum(home_tax_amount) as "Tax charged"
from finance.taxable_sales
where organization_id = own_organization() and posting_month = own_month()
group by rollup(tax_name)
order by tax_name nulls last
