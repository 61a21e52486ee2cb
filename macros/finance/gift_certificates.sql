{#
The home value of each foreign balance of gift certificates in `balances`, from the `movements` that make it up.

Zaui does not say which certificate paid for a booking, so the oldest are taken as redeemed first, and the balance is
worth what the latest were sold for. Certificates that were sold in another currency, or before Zaui's history begins,
can make it a debit. It is then worth what the latest were redeemed for.
#}
{% macro outstanding_certificates(balances, movements) %}

{% set balance = 'balances.balance_key, balances.month_end, balances.load_id, balances.home_currency_code' %}

with lots as (

    select
        {{ balance }},
        movements.lot_date,
        movements.lot_type,
        abs(balances.amount) as balance_amount,
        sum(movements.amount) as amount,
        sum(movements.home_amount) as home_amount
    from {{ balances }} as balances
    inner join {{ movements }} as movements
        on
            balances.balance_key = movements.balance_key and balances.month_end = movements.valued_date
            and balances.load_id >= movements.load_id
    where balances.account_role = 'gift_liability' and movements.lot_type is not null and balances.amount != 0
    group by {{ balance }}, movements.lot_date, movements.lot_type, balances.amount
    having sign(sum(movements.amount)) = sign(balances.amount)

),

latest_first as (

    select
        *,
        cast(balance_amount + abs(amount) - sum(abs(amount)) over (
            partition by balance_key, month_end, load_id order by lot_date desc, lot_type rows unbounded preceding
        ) as decimal(18, 4)) as unfilled_amount,
        {{ rate_ratio('abs(home_amount) * 0.0001', 'abs(amount) * 0.0001') }} as rate
    from lots

)

select
    balance_key,
    month_end,
    load_id,
    sum(case
        when unfilled_amount >= abs(amount) then cast(home_amount as decimal(18, 4))
        else {{ at_home('case when amount < 0 then -unfilled_amount else unfilled_amount end', 'rate') }}
    end) as home_amount
from latest_first
where unfilled_amount > 0
group by balance_key, month_end, load_id

{% endmacro %}
