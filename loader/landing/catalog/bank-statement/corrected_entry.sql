-- An OFX entry may replace or delete an earlier one. If that one is imported too, both would count.
with earlier as (
    select
        account_id,
        bank_reference,
        entry_date,
        amount
    from held_bank_statement
    union all
    select
        account_id,
        bank_reference,
        entry_date,
        amount
    from accepted
)

select
    format(
        'Line {} replaces or deletes an entry that is imported too, and that would still count.', min(sent._line)
    ) as finding
from sent
inner join earlier
    on
        sent.corrected_reference = earlier.bank_reference
        and bank_account(sent.account_id) = bank_account(earlier.account_id)
where sent.status = 'deleted' or (sent.entry_date, sent.amount) != (earlier.entry_date, earlier.amount)
having count(*) > 0
