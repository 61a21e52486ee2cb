-- A statement has either one signed amount, or a column each for charges and credits.
create or replace temp macro line_amount(amount, charge, credit) as
coalesce(amount, charge - abs(credit), charge, -abs(credit));
