-- One row per customer and currency that has a limit in force or a balance.
with parts as (

    select
        organization_id,
        customer_key,
        currency_code,
        credit_limit,
        null as balance_due_amount
    from {{ ref('credit_limit_history') }}
    where limit_state = 'in force'
    union all
    select
        organization_id,
        customer_key,
        currency_code,
        null as credit_limit,
        balance_due_amount
    from {{ ref('balances_due') }}

),

summed as (

    select
        organization_id,
        customer_key,
        currency_code,
        max(credit_limit) as credit_limit,
        count(balance_due_amount) as booking_count,
        {{ total('balance_due_amount') }} as balance_due_amount
    from parts
    group by organization_id, customer_key, currency_code

)

select
    summed.organization_id,
    summed.customer_key,
    customers.customer_id,
    summed.currency_code,
    summed.credit_limit,
    summed.booking_count,
    summed.balance_due_amount,
    cast(summed.credit_limit - summed.balance_due_amount as decimal(18, 4)) as headroom_amount,
    coalesce(summed.balance_due_amount > summed.credit_limit, false) as is_over_limit,
    customers.standing
from summed
left join {{ ref('dim_customers') }} as customers on summed.customer_key = customers.customer_key
