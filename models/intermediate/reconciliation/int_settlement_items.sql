-- Everything that can be matched, in one shape. A line comes from a bank or a gateway. A record is what a line
-- should settle: a payment, a payout, or another transfer between the bank and a gateway, such as a top-up.
-- `paid_amount` is in the payer's currency, and the item posts to `account_role`.
{{ replaces_changed(['item_key']) }}

select
    item_key,
    organization_id,
    'bank line' as item_type,
    true as is_line,
    'bank' as route,
    'bank' as account_role,
    account_id as detail,
    entry_date as item_date,
    cast(null as {{ type_instant() }}) as item_at,
    0 as days_before,
    0 as days_after,
    currency_code,
    amount,
    currency_code as paid_currency_code,
    amount as paid_amount,
    cast(null as string) as booking_id,
    cast(null as string) as item_reference,
    cast(null as string) as other_reference,
    narrative,
    payer_ids,
    posts_as,
    from_load,
    to_load
from {{ changed_keys(ref('int_bank_lines')) }} as lines

union all

select
    item_key,
    organization_id,
    'gateway line' as item_type,
    true as is_line,
    'gateway' as route,
    'gateway_balance' as account_role,
    gateway as detail,
    line_date as item_date,
    created_at as item_at,
    0 as days_before,
    0 as days_after,
    currency_code,
    gross_amount as amount,
    case when charged_amount is null then currency_code else coalesce(charged_currency_code, currency_code) end
        as paid_currency_code,
    coalesce(charged_amount, gross_amount) as paid_amount,
    null as booking_id,
    source_id as item_reference,
    null as other_reference,
    concat_ws(' ', narrative, source_id) as narrative,
    null as payer_ids,
    null as posts_as,
    from_load,
    to_load
from {{ changed_keys(ref('int_gateway_lines')) }} as lines
where line_type in ('charge', 'refund')

union all

select
    item_key,
    organization_id,
    'payout' as item_type,
    false as is_line,
    'bank' as route,
    'payouts_in_transit' as account_role,
    gateway as detail,
    payout_date as item_date,
    null as item_at,
    2 as days_before,
    6 as days_after,
    currency_code,
    amount,
    currency_code as paid_currency_code,
    amount as paid_amount,
    null as booking_id,
    payout_id as item_reference,
    payout_reference as other_reference,
    null as narrative,
    null as payer_ids,
    null as posts_as,
    from_load,
    to_load
from {{ ref('int_payouts') }}
where amount != 0

union all

-- A gateway may report a top-up only once the bank's debit has cleared.
select
    concat(
        {{ make_key(['organization_id', "'transfer'", "''"]) }},
        substring(item_key, length({{ make_key(['organization_id', "'gateway'", "''"]) }}) + 1)
    ) as item_key,
    organization_id,
    'transfer' as item_type,
    false as is_line,
    'bank' as route,
    'payouts_in_transit' as account_role,
    gateway as detail,
    line_date as item_date,
    null as item_at,
    7 as days_before,
    6 as days_after,
    currency_code,
    -gross_amount as amount,
    currency_code as paid_currency_code,
    -gross_amount as paid_amount,
    null as booking_id,
    source_id as item_reference,
    null as other_reference,
    null as narrative,
    null as payer_ids,
    null as posts_as,
    from_load,
    to_load
from {{ changed_keys(ref('int_gateway_lines')) }} as lines
where posts_to = 'payouts_in_transit' and gross_amount != 0

union all

select
    item_key,
    organization_id,
    'payment' as item_type,
    false as is_line,
    route,
    'clearing' as account_role,
    method_name as detail,
    occurred_date as item_date,
    occurred_at as item_at,
    days_before,
    days_after,
    currency_code,
    amount,
    case when foreign_amount is null then currency_code else foreign_currency_code end as paid_currency_code,
    coalesce(foreign_amount, amount) as paid_amount,
    booking_id,
    booking_reference as item_reference,
    transaction_id as other_reference,
    null as narrative,
    null as payer_ids,
    null as posts_as,
    from_load,
    to_load
from {{ ref('int_payments') }}
