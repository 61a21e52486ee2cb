-- Returns a row if a file seems to be another account's than the one assumed. It shares no row with that account,
-- and yet covers some of the same days, or has balances of which none follows from one of that account's.
select true as is_doubtful
where
    not exists (
        select 1 from new_rows
        inner join old_rows on new_rows.dated = old_rows.dated and new_rows.amount = old_rows.amount
    )
    and (
        (select min(dated) from new_rows) <= (select max(dated) from old_rows)
        or (
            (select count(balance) from new_rows) > 0
            and (select count(balance) from old_rows) > 0
            and not exists (
                select 1 from new_rows
                inner join old_rows on new_rows.balance - new_rows.amount = old_rows.balance
            )
        )
    )
