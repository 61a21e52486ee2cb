select
    *,
    count(*) over () as row_count
from finance.reconciliation_items
where
    organization_id = $organization and is_line and match_state in ('matched', 'posted', 'ignored')
    and (
        $text = '' or abs(amount) = try_cast(replace($text, ',', '') as decimal(18, 4))
        or contains(lower(concat_ws(' ', account_name, rule_name, if($sees_text, narrative, null))), lower($text))
    )
order by decision is null, item_date desc, item_key asc
limit $limit offset $offset
