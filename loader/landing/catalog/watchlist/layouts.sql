-- OFAC's tables have no header, so they are recognised by their number of columns. This confirms the guess.
create or replace temp macro ofac_entry_number(cell) as
case
    when regexp_full_match(cell, '\d+') then cell
    else error('The file has no known header, and is not one from OFAC, whose rows start with a number.')
end;
