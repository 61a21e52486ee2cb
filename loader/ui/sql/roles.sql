-- The seed's rows, each role that has posted with none, and the details that could have an account of their own.
with posted as (
    select distinct
        account_role,
        detail,
        account_code,
        account_name
    from finance.journal_summary
    where organization_id = $organization and account_role not in ('manual', 'opening')
),

wanted as (
    select distinct
        account_role,
        '*' as detail
    from posted
    where
        account_role not in (
            select seeded.account_role from seeded
            where seeded.detail = '*'
        )
    union
    select
        posted.account_role,
        posted.detail
    from posted
    anti join seeded on posted.account_role = seeded.account_role and lower(posted.detail) = lower(trim(seeded.detail))
    where list_contains($detailed, posted.account_role) and posted.detail != ''
)

select
    seeded.account_role,
    seeded.detail,
    seeded.account_code,
    seeded.account_name,
    false as is_inherited,
    seeded.account_role in ('retained_earnings', 'split_voucher', 'rounding') or exists (
        select 1 from posted
        where
            posted.account_role = seeded.account_role
            and lower(trim(seeded.detail)) in ('*', lower(posted.detail), split_part(lower(posted.detail), ':', 1))
    ) as is_used
from seeded
union all
select
    account_role,
    detail,
    null as account_code,
    null as account_name,
    detail != '*' as is_inherited,
    true as is_used
from wanted
order by account_role, detail
