with largest as (

    select * from debts
    qualify
        row_number() over (
            partition by organization_id, currency_code, age_band order by abs(balance_due_amount) desc, booking_key asc
        ) <= 5

)

select
    largest.*,
    case
        when request.personal_data then coalesce(
            nullif(concat_ws(' ', customers.first_name, customers.last_name), ''), customers.customer_name
        )
    end as customer_name
from largest
cross join request
left join bi.dim_customers as customers on largest.customer_key = customers.customer_key
order by abs(largest.balance_due_amount) desc, largest.booking_key asc
