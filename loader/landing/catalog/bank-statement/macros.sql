-- A book is one bank account in one currency.
create or replace temp macro book_of(account_id, currency_code) as
bank_account(account_id) || ' ' || currency_code;

create or replace temp macro in_less_out(money_in, money_out) as
coalesce(abs(money_in) - abs(money_out), abs(money_in), -abs(money_out));

create or replace temp macro has_sign_of(direction, amount) as
case direction when 'debit' then amount <= 0 when 'credit' then amount >= 0 end;

create or replace temp macro is_unbooked(status) as
regexp_matches(
    status,
    'pending|processing|scheduled|authori[sz]|declined|reverted|cancel|failed|rejected|deleted'
    || '|^(test|informational|pdng|hold|on hold|offen)$|vorgemerkt|en attente|à venir|pendiente|in behandeling'
);

-- The file has no run or load yet. This number stands for both, and comes after every real one.
create or replace temp macro this_file() as 2147483646;
