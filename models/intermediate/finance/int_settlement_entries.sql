-- Payments, refunds and commission in each version of a booking, as pairs: `amount` is debited to
-- `account_role` and credited to `contra_role`. One more pair brings receivables to the booking's balance.
-- A booking that earns only what was paid takes its discounts back, on the day of the change.
{{ config(materialized=bridgehead.for_target('incremental'), incremental_strategy='append_loads') }}

with versions as (

    {{ unapplied(ref('int_booking_versions')) }}

),

sent as (

    {{ children_of_versions('booking_transactions') }}

),

transactions as (

    {{ describe_transactions('sent', 'versions', matching='transactions._version_load_id = bookings._load_id') }}

),

payments as (

    select
        booking_key,
        booking_load_id as _load_id,
        'payment' as entry_type,
        case method_type
            when 'gift_certificate' then 'gift_liability'
            when 'discount' then 'discount'
            when 'on_account' then 'on_account'
            else 'clearing'
        end as account_role,
        transaction_method_name as detail,
        -- Money in another currency, with no conversion, is kept in that currency and settles nothing.
        case when settled_amount is null then 'unexplained_balance' else 'receivable' end as contra_role,
        transaction_id,
        occurred_date,
        occurred_at,
        case when settled_amount is null then own_currency_code else booking_currency_code end
            as currency_code,
        coalesce(settled_amount, signed_amount) as amount,
        case
            when own_currency_code != booking_currency_code and settled_amount is not null
                then own_currency_code
            when processed_currency_code != own_currency_code then processed_currency_code
        end as foreign_currency_code,
        case
            when own_currency_code != booking_currency_code and settled_amount is not null
                then cast(exact_amount as decimal(38, 18))
            when processed_currency_code != own_currency_code
                then case when direction = 1 then abs(processed_amount) else -abs(processed_amount) end
        end as foreign_amount
    from transactions
    where coalesce(settled_amount, signed_amount) != 0

),

commissions as (

    select
        booking_key,
        booking_load_id as _load_id,
        'commission' as entry_type,
        'commission_expense' as account_role,
        reseller_agent_id as detail,
        'commission_payable' as contra_role,
        transaction_id,
        occurred_date,
        null as occurred_at,
        own_currency_code as currency_code,
        cast(signed_commission_amount as decimal(18, 4)) as amount,
        null as foreign_currency_code,
        null as foreign_amount
    from transactions
    where abs(signed_commission_amount) between 0.00005 and 10000000000000

),

withdrawn_discounts as (

    select
        payments.booking_key,
        payments._load_id,
        'payment' as entry_type,
        'discount' as account_role,
        payments.detail,
        'receivable' as contra_role,
        null as transaction_id,
        null as occurred_date,
        null as occurred_at,
        payments.currency_code,
        -payments.amount as amount,
        null as foreign_currency_code,
        null as foreign_amount
    from payments
    inner join versions on payments.booking_key = versions.booking_key and payments._load_id = versions._load_id
    where payments.account_role = 'discount' and payments.contra_role = 'receivable' and versions.is_limited_to_paid

),

settled as (

    select
        booking_key,
        booking_load_id as _load_id,
        sum(settled_amount) as amount,
        sum(rounded_off_amount) as rounded_off_amount,
        count(rounded_off_amount) as rounded_count
    from transactions
    group by booking_key, booking_load_id

),

differences as (

    select
        versions.booking_key,
        versions._load_id,
        versions.known_currency_code,
        settled.rounded_off_amount,
        settled.rounded_count,
        cast(
            versions.sale_amount - coalesce(settled.amount, 0) - versions.balance_due_amount as decimal(18, 4)
        ) as amount
    from versions
    left join settled on versions.booking_key = settled.booking_key and versions._load_id = settled._load_id
    where not versions.is_limited_to_paid

)

select * from payments
union all
select * from commissions
union all
select * from withdrawn_discounts
union all
select
    booking_key,
    _load_id,
    'balance' as entry_type,
    case
        when {{ conversion_rounding('amount', 'rounded_off_amount', 'rounded_count') }} != 0 then 'rounding'
        else 'unexplained_balance'
    end as account_role,
    null as detail,
    'receivable' as contra_role,
    null as transaction_id,
    null as occurred_date,
    null as occurred_at,
    known_currency_code as currency_code,
    amount,
    null as foreign_currency_code,
    null as foreign_amount
from differences
where amount != 0
