{{ config(tags=['imports']) }}

-- Fails if a payment or payout is matched to two lines, if two rules match the same line, or if the records of a
-- batch do not add up to their line.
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
