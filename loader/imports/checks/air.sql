-- Macros for air documents, which every declaration can call. They bring codes and numbers to one spelling, since
-- both are part of a document's key.

-- The transaction code for a word in a report. Any other word is only put in upper case.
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

-- Restore the leading zeros that a spreadsheet drops from an airline code such as 016.
create or replace temp macro airline_number(code) as
if(regexp_full_match(code, '\d{1,2}'), lpad(code, 3, '0'), code);

-- The check digit is the remainder after dividing by 7. The number may or may not include the airline's code.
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

-- A ticket or memo number as 13 digits, without separators, a check digit or a conjunction suffix such as the -91
-- in 016-1234567890-91. Any other text is returned unchanged.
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
