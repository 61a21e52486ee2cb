{{ config(tags=['imports']) }}

-- Fails if the lines that are matched to a payment or payout do not share exactly its amount, if two rules match the
-- same line, or if the records of a batch do not add up to their line.
with matches as (

    select * from {{ ref('reconciliation_matches') }}
    where record_type not in ('booking', 'ticket')

)

select record_key as item_key from matches
group by record_key
having
    count(*) > 1
    and (
        sum(share_amount) is distinct from max(record_amount) or count(distinct rule_name) > 1
        or min(rule_name) not in ('confirmed', 'paid in parts')
    )
union all
select line_key as item_key from matches
group by line_key
having
    count(distinct rule_name) > 1
    or (
        min(rule_name) = 'references in a batch' and min(currency_code = record_currency_code)
        and sum(record_amount) != max(line_amount)
    )
