with largest as (

    select * from finance.reconciliation_exceptions
    qualify
        row_number() over (
            partition by organization_id, currency_code order by abs(open_amount) desc, item_key asc
        ) <= 25

)

select
    largest.* exclude (narrative),
    case when request.personal_data then largest.narrative end as narrative
from largest
cross join request
order by largest.item_date asc, largest.item_key asc
