-- What a line could settle, with the chosen ones first. The rest are nearest in amount, and then in date.
with records as (
    select
        item_key,
        item_type,
        account_name,
        item_date,
        item_reference,
        booking_id,
        currency_code,
        amount,
        match_state = 'matched' as has_a_line
    from finance.reconciliation_items
    where
        $settles_money and organization_id = $organization and not is_line
        and (match_state = 'open' or rule_name = 'confirmed')
        and item_date between $first and $last
    union all
    select
        booking_key as item_key,
        'booking' as item_type,
        null as account_name,
        booked_date as item_date,
        booking_reference as item_reference,
        booking_id,
        currency_code,
        total_amount as amount,
        false as has_a_line
    from bi.fct_bookings
    where not $settles_money and organization_id = $organization and booked_date between $first and $last
)

select
    *,
    list_contains($chosen, item_key) as is_chosen
from records
where
    is_chosen or (
        can_settle($line, item_key) and (
            $text = '' or abs(amount) = try_cast(replace($text, ',', '') as decimal(18, 4))
            or contains(lower(concat_ws(' ', item_reference, booking_id, account_name, item_type)), lower($text))
        )
    )
order by is_chosen desc, abs(amount - $amount) asc, abs(item_date - $day) asc, item_key asc
limit len($chosen) + 40
