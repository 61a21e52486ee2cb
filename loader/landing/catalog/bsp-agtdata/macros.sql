-- Reports differ in how they write a refund or a credit. These macros give every amount the sign that it has in a
-- HOT file, where positive means that the agent owes.

-- A refund or credit memo with a positive total comes from a report that leaves signs out.
create or replace temp macro signed_like_total(amount, code, total) as
if((is_refund(code) or is_credit_memo(code)) and total > 0, -amount, amount);

-- When a card sale is refunded, the agent only pays back the commission. That remittance stays positive.
create or replace temp macro signed_remittance(remittance, code, total, commission) as
case
    when is_credit_memo(code) then -abs(remittance)
    when is_refund(code) and total > 0 and abs(remittance) != abs(coalesce(commission, 0)) then -abs(remittance)
    else remittance
end;

-- Commission has the opposite sign to the total. A memo can charge or credit it, so there the file's sign is kept.
create or replace temp macro signed_commission(commission, code, signed_total) as
if(is_memo(code) or signed_total = 0, commission, -sign(signed_total) * abs(commission));

create or replace temp macro airline_of(document_number) as
nullif(regexp_extract(document_number, '^(\d{3})\d{10}$', 1), '');
