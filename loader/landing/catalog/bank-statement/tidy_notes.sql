-- Removes the lines of a CSV file or sheet that are not entries, and marks balances and pending entries.

create or replace temp macro says(cells, words) as
regexp_matches(lower(array_to_string(cells, '|')), '(^|\|) *(' || words || ') *(\||$)');

create or replace temp macro says_balance(cells) as
says(
    cells,
    '((opening|closing|beginning|starting|ending|previous) (ledger )?balance'
    || '|(balance )?(brought|carried) (forward|fwd)|balance [bc]/?f|(anfangs|end|schluss|begin|eind)saldo'
    || '|(alter|neuer) (kontostand|saldo)|(ancien|nouveau) solde|solde (initial|final|précédent)'
    || '|saldo (inicial|final|anterior))( as (of|at)| on| am| au| al)?[-0-9 ./:]*'
);

-- A word is five letters or more. They are counted, since DuckDB is slow to compile `\pL{5}`.
create or replace temp macro starts_with_word(written) as length(regexp_extract(written, '^\pL+')) >= 5;

create or replace temp table bank_notes as
select
    _row,
    _line,
    says_balance(_cells)
    and regexp_matches(
        coalesce(balance_amount, amount, if(money_in is null or money_out is null, concat(money_in, money_out), null)),
        '[0-9]'
    ) as has_balance
from staged
where case
    when coalesce(amount, money_in, money_out) is null
        then not coalesce(regexp_matches(entry_date, '[0-9]'), false) or says_balance(_cells)
    when entry_date is null or starts_with_word(entry_date) then says_balance(_cells)
end;

-- Some banks continue an entry's text on rows that have nothing else.
update staged set narrative = concat_ws(' ', narrative, more_text)
from (
    select
        entries._row as entry_row,
        string_agg(notes.narrative, ' ' order by notes._row) as more_text
    from (select * from staged semi join bank_notes using (_row)) as notes  -- noqa: ST05
    asof inner join (select _row from staged anti join bank_notes using (_row)) as entries  -- noqa: ST05
        on notes._row > entries._row
    where notes.entry_date is null and notes.balance_amount is null and not says_balance(notes._cells)
    group by entries._row
) as continued
where _row = entry_row;

delete from staged
where _row in (
    select _row from bank_notes
    where has_balance is not true
);

-- The balances stay until the entries have been tested against them.
update staged set
    status = 'balance note',
    balance_amount = coalesce(
        balance_amount, amount, money_in, regexp_replace(money_out, '^(=?)-?', '\1-')
    ),
    amount = null,
    money_in = null,
    money_out = null,
    entry_date = if(starts_with_word(entry_date) or regexp_matches(entry_date, '^\D*$'), null, entry_date),
    value_date = null
where _row in (select _row from bank_notes);

-- A layout that makes two rows of each line marks the one that is not this account's.
delete from staged
where status = 'other side';

update staged set status = 'balance'
where
    status is distinct from 'balance note'
    and says_balance([narrative, counterparty, transaction_code])
    and (counterparty is null or says_balance([counterparty]));

update staged set
    status = 'pending',
    entry_date = if(regexp_matches(entry_date, '[0-9]'), entry_date, null),
    value_date = if(regexp_matches(value_date, '[0-9]'), value_date, null)
where
    (status is distinct from 'booked' and says(_cells, 'pending|(umsatz )?vorgemerkt'))
    or says([entry_date], 'offen|en attente|pendiente|in behandeling');

update staged set statement_number = null
where statement_number is not null;

select format('Balances and notes are not entries. Left out: {:,}, from line {}.', count(*), min(_line)) as finding
from bank_notes
having count(*) > 0
