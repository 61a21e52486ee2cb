-- A line is known by its day and amount, so one that an earlier run read in another way would count twice: with the
-- other sign, without its fee, or, if release 0.2.0 read it, in another currency or account.
-- A card's account is its masked number in an OFX file, and may be its whole number in any other.
with earlier as (
    select
        book_of(account_id, currency_code) as book,
        bank_account(account_id) as account,
        currency_code,
        entry_date,
        amount,
        balance_amount,
        concat_ws(' ', counterparty, narrative) as line_text,
        unnest([abs(amount), abs(amount + fee_amount)]) as size,
        positive_is is null as is_old,
        _run_id
    from held_bank_statement
    semi join bank_sent using (entry_date)
    anti join bank_sent as same
        on
            held_bank_statement.entry_date = same.entry_date
            and held_bank_statement.amount = same.amount
            and book_of(held_bank_statement.account_id, held_bank_statement.currency_code) = same.book
),

own as (
    select
        book,
        bank_account(accepted.account_id) as account,
        accepted.entry_date,
        accepted.balance_amount,
        concat_ws(' ', counterparty, narrative) as line_text,
        unnest([abs(accepted.amount), abs(accepted.amount + fee_amount)]) as size,
        accepted._line
    from accepted
    inner join bank_lines using (_row)
    where
        not is_held
        and accepted.entry_date in (select earlier.entry_date from earlier)
        -- Statements with opening balances are placed by those.
        and book not in (
            select stated.book from bank_statements as stated
            where stated.opening_amount is not null
        )
)

select
    format(
        'Line {} is in run {} too, with another sign, fee, currency or account, so it would count twice. '
        || 'Such lines: {:,}, up to {}.',
        min(own._line), _run_id, count(distinct own._line), max(entry_date)
    ) as finding
from own
inner join earlier using (entry_date, size)
where
    case
        when own.book = earlier.book then is_old or own.line_text = earlier.line_text
        when is_mask_of(own.account, earlier.account) or is_mask_of(earlier.account, own.account) then true
        when not is_old or own.line_text != earlier.line_text then false
        when own.account = earlier.account
            then
                earlier.currency_code = home_currency()
                and own.balance_amount is not distinct from earlier.balance_amount
        else own.balance_amount = earlier.balance_amount
    end
group by _run_id
order by _run_id
