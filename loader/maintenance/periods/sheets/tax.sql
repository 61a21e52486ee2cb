-- The month's sales and tax in the home currency, net of changes, cancellations and restatements.
-- A booking's sales count whole under each of its taxes, since Zaui does not say which lines a tax applies to.
-- For a tax on only some lines, use the last column. It needs the rate: `loader import tax-rules FILE`.
select
    if(grouping(tax_name) = 1, 'Total', tax_name) as "Tax",
    whole_sum(tax_amount) as "Tax charged",
    sales_amount as "Sales of the taxed bookings",
    rate_percent as "Rate, in percent",
    round(taxable_amount, 2) as "Taxable sales at that rate"
from intermediate.taxable_sales
where organization_id = own_organization() and posting_month = own_month()
group by rollup((tax_name, sales_amount, rate_percent, taxable_amount))
order by tax_name nulls last
