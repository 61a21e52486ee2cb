-- What the declarations of air documents share.

create or replace temp macro is_credit_memo(code) as
code in ('ACMA', 'ACMD', 'ACNT', 'SPCR', 'SSAC');

create or replace temp macro is_memo(code) as
is_credit_memo(code) or code in ('ADMA', 'ADMD', 'ADNT', 'SPDR', 'SSAD');

create or replace temp macro is_refund(code) as
code in ('RFND', 'RFNC');

-- Any other word stays as it is.
create or replace temp macro dish_code(word) as
case
    when regexp_full_match(word, '(?i)sale|issues?|issued|ticket|tkt|et|e-?ticket|exch(ange)?') then 'TKTT'
    when regexp_full_match(word, '(?i)emd') then 'EMDA'
    when regexp_full_match(word, '(?i)refunds?|refunded|ref|rfd|rfn|rf') then 'RFND'
    when regexp_full_match(word, '(?i)void|voided|cancell?ed|cann') then 'CANX'
    when regexp_full_match(word, '(?i)adm|dm|dr?|(agen(t|cy) )?debit([ _-]?(memo|note))?') then 'ADMA'
    when regexp_full_match(word, '(?i)acm|cm|cr?|(agen(t|cy) )?credit([ _-]?(memo|note))?') then 'ACMA'
    else upper(word)
end;

-- A spreadsheet drops the zeros of 016.
create or replace temp macro airline_number(code) as
if(regexp_full_match(code, '\d{1,2}'), lpad(code, 3, '0'), code);

create or replace temp macro has_check_digit(digits) as
try_cast(digits[-1] as bigint) in (try_cast(digits[:-2] as bigint) % 7, try_cast(digits[-11:-2] as bigint) % 7);

create or replace temp macro thirteen_digits(digits, airline) as
case
    when length(digits) = 13 then digits
    when length(digits) = 14 and has_check_digit(digits) then digits[:13]
    when length(digits) in (11, 12) and lpad(digits, 13, '0')[:3] = airline then lpad(digits, 13, '0')
    when length(digits) = 10 then airline || digits
    when length(digits) = 11 and (has_check_digit(digits) or has_check_digit(airline || digits))
        then airline || digits[:10]
end;

-- 016-1234567890-91 is a ticket and its conjunction. What is no air document stays as it is.
create or replace temp macro air_document(written, airline) as
coalesce(
    thirteen_digits(
        regexp_extract(
            translate(regexp_replace(written, '(\d{10})[ /-]\d{1,3}$', '\1'), ' -', ''), '^\d+$'
        ),
        nullif(regexp_extract(airline_number(airline), '^\d{3}$'), '')
    ),
    written
);
