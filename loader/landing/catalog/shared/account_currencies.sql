-- The other currencies of the accounts whose currency was assumed, in the form of `currency_hints`.
with lacking as (
    select distinct
        bank_account(account_id) as account,
        currency_code as taken
    from accepted
    inner join currency_gaps using (_row)
    where given is null
),

known as (
    select distinct
        'What was imported for this account before' as place,
        bank_account(account_id) as account,
        currency_code
    from held_self
    union all
    select distinct
        'Another row of this account' as place,
        bank_account(account_id) as account,
        currency_code
    from accepted
    anti join currency_gaps using (_row)
)

select
    place,
    list(currency_code order by currency_code) filter (where currency_code != taken) as codes,
    false as is_sure
from lacking
inner join known using (account)
group by place, account, taken
having bool_or(currency_code != taken)
order by place, account
