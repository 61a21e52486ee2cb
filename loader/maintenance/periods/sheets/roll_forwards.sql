-- In the home currency. A debit is positive, so each total is the balance of its accounts in the trial balance.
select
    case
        when grouping(currency_code) = 1 then 'Total'
        when is_from_bookings then concat('Bookings in ', currency_code)
        else concat('Journals and opening balances in ', currency_code)
    end as "Source",
    case account_role
        when 'receivable' then 'Receivables'
        when 'deferred_revenue' then 'Deferred revenue'
        when 'gift_liability' then 'Gift certificates'
        when 'tax_payable' then 'Tax'
    end as "Balance",
    whole_sum(if(is_converted, home_opening_amount, null)) as "Opening",
    whole_sum(if(is_converted, home_sale_amount, null)) as "Sales",
    whole_sum(if(is_converted, home_release_amount, null)) as "Released",
    whole_sum(if(is_converted, home_payment_amount, null)) as "Payments",
    whole_sum(if(is_converted, home_revaluation_amount, null)) as "Revalued",
    whole_sum(if(is_converted, home_restatement_amount, null)) as "Restated",
    whole_sum(if(is_converted, home_other_amount, null)) as "Other",
    whole_sum(if(is_converted, home_closing_amount, null)) as "Closing"
from finance.roll_forwards
where
    organization_id = own_organization() and posting_month = own_month()
    and (is_from_bookings or home_opening_amount != 0 or home_closing_amount != 0 or not is_converted)
group by account_role, rollup((is_from_bookings, currency_code))
order by account_role != 'receivable', account_role, not is_from_bookings nulls last, currency_code
