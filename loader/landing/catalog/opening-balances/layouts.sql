-- QuickBooks Online has a title `As of July 31, 2026`. Desktop has the date alone, just above the header, and may also
-- have the day of printing further up.
create or replace temp macro trial_balance_date(titles) as
coalesce(date_in(captured(titles, '(?im)^as (?:of|at) (.*)')), date_in(string_split(titles, chr(10))[-1]));

-- Desktop's workbooks indent the accounts, so they are in no fixed column.
create or replace temp macro account_cell(cells, debit, credit) as
nullif(trim(list_filter(
    cells, lambda cell: trim(cell) not in ('', coalesce(debit, ''), coalesce(credit, ''))
)[1]), '');

create or replace temp macro leading_number(account) as captured(trim(account), '^(\d[\d.-]*) .*\pL');

-- The account's own number, or else its full name. Desktop writes `6000 · Utilities:6010 · Gas`. Online writes
-- `6010 Utilities:Gas`, or numbers every level.
create or replace temp macro own_number(account) as
case
    when contains(account, '·') then captured(trim(string_split(account, ':')[-1]), '^([^ ]+) ·')
    when
        bool_and(
            not contains(account, ':') or leading_number(account) is null
            or leading_number(string_split(account, ':')[-1]) is not null
        ) over ()
        then leading_number(string_split(account, ':')[-1])
    else leading_number(account)
end;

create or replace temp macro quickbooks_account(account, debit, credit) as
case
    -- Online's workbooks hold their figures as formulas, which are all zero until Excel has calculated them.
    when not bool_or(regexp_matches(concat(debit, credit), '[1-9]')) over ()
        then error('Every balance is zero. Open the workbook in Excel, enable editing and save it, or export CSV.')
    -- If the only numbers could be years, as in `2019 Minibus`, the accounts are not numbered.
    when bool_or(contains(account, '·') or not regexp_full_match(leading_number(account), '199\d|20[0-3]\d')) over ()
        then coalesce(own_number(account), account)
    else account
end;
