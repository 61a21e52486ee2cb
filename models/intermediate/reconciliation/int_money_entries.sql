-- The journal lines that each load posts for bank, gateway and BSP lines. The load that ends a match reverses them.
{{ config(materialized='bridgehead_view') }}

with every_pair as (

    select * from {{ ref('int_money_legs') }}

),

legs as (

    select
        pairs.item_key,
        pairs.organization_id,
        pairs.entry_type,
        pairs.item_date,
        case when sides.sign = 1 then pairs.account_role else pairs.contra_role end as account_role,
        case
            when sides.sign = 1 or pairs.contra_role = 'gateway_balance' then pairs.detail
            when pairs.contra_role = 'exchange_difference' then 'realised'
            else ''
        end as detail,
        pairs.currency_code,
        sides.sign * pairs.amount as amount,
        case when sides.sign = 1 then pairs.rate_date else pairs.item_date end as rate_date,
        case when sides.sign = 1 then pairs.foreign_currency_code end as foreign_currency_code,
        coalesce(case when sides.sign = 1 then pairs.foreign_amount end, 0) as foreign_amount,
        pairs.from_load,
        pairs.to_load
    from {{ changed_keys('every_pair') }} as pairs
    {{ both_sides('sign', 1, -1) }}

),

changes as (

    {{ steps(
        'legs',
        [
            'item_key', 'organization_id', 'entry_type', 'item_date', 'account_role', 'detail', 'currency_code',
            'rate_date', 'foreign_currency_code'
        ],
        {'amount': 'amount', 'foreign_amount': 'foreign_amount'}
    ) }}

)

select
    changes.organization_id,
    concat_ws(
        '|', changes.item_key, {{ own_load('changes.load_id') }}, changes.entry_type, changes.item_date,
        changes.currency_code
    ) as voucher_id,
    -- A reversal is never dated before the entry that it reverses, even if that month has been reopened.
    greatest(
        changes.item_date,
        max(closes.first_open_date) over (partition by changes.item_key, changes.entry_type order by changes.load_id)
    ) as posting_date,
    changes.item_date as original_date,
    changes.entry_type,
    changes.item_key as journal_id,
    changes.account_role,
    changes.detail,
    changes.currency_code,
    cast(changes.amount as decimal(18, 4)) as amount,
    changes.rate_date,
    changes.foreign_currency_code,
    cast(case when changes.foreign_currency_code is not null then changes.foreign_amount end as decimal(38, 18))
        as foreign_amount,
    changes.load_id as _load_id
from changes
left join {{ ref('int_open_periods') }} as closes on changes.load_id = closes.load_id
