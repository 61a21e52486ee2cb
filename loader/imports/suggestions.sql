-- The records of each line's suggestion of one rank ($2), for one organization ($1). `is_safe` says that confirming
-- all such lines together leaves no difference, gives no record away twice, and replaces no decision.
with decided as (

    select * from inputs.matches
    where _reversed_load_id is null

),

chosen as (

    select
        *,
        sum(candidate_amount + difference_amount) over same_record = candidate_amount
        and count(difference_amount) over same_record = count(*) over same_record
        and line_key not in (select decided.line_key from decided)
        and record_key not in (select coalesce(decided.record_key, '') from decided) as is_clear
    from finance.reconciliation_suggestions
    where organization_id = $1 and choice = $2
    window same_record as (partition by record_key)

)

select
    line_key,
    record_key,
    bool_and(is_clear is true) over (partition by line_key) as is_safe
from chosen
order by line_key, record_key
