-- The other currencies of the accounts for which the file gives none, in the form of `currency_hints`. A person who
-- names one of an account's currencies has settled it.
with lacking as (
    select distinct
        bank_account(account_id) as account,
        currency_code as taken,
        given
    from accepted
    inner join currency_gaps using (_row)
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
group by place, account, taken, given
having bool_or(currency_code != taken) and (given is null or bool_and(currency_code != taken))
order by place, account
