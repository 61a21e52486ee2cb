-- A book is one bank account in one currency.
create or replace temp macro book_of(account_id, currency_code) as
bank_account(account_id) || ' ' || currency_code;

-- Whether one account is the other's card number, masked as it is in an OFX file.
create or replace temp macro is_mask_of(masked, whole) as
regexp_full_match(masked, '\d{6}X+\d{4}') and whole != masked and whole like replace(masked, 'X', '_');

create or replace temp macro in_less_out(money_in, money_out) as
coalesce(abs(money_in) - abs(money_out), abs(money_in), -abs(money_out));

create or replace temp macro has_sign_of(direction, amount) as
case direction when 'debit' then amount <= 0 when 'credit' then amount >= 0 end;

-- The file has no run or load yet. This number stands for both, and comes after every real one.
create or replace temp macro this_file() as 2147483646;

create or replace temp macro name_words(written) as regexp_extract_all(lower(strip_accents(written)), '[\pL\pM]+');

-- This stands in for the working table of the same name until that is filled.
create or replace temp table bank_payers (named_row bigint, customer_ids varchar);

create or replace temp macro payers_in(own_row) as (
    select bank_payers.customer_ids from bank_payers
    where bank_payers.named_row = own_row
);
