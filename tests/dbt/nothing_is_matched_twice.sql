{{ config(tags=['imports']) }}

-- A payment or payout settles one line, and a line is matched by one rule, to records that come to its amount.
with matches as (

    select * from {{ ref('reconciliation_matches') }}
    where record_type not in ('booking', 'ticket')

)

select record_key as item_key from matches
group by record_key
having count(*) > 1
union all
select line_key as item_key from matches
group by line_key
having
    count(distinct rule_name) > 1
    or (min(rule_name) = 'references in a batch' and sum(record_amount) != max(line_amount))
