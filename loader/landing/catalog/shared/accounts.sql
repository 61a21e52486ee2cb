-- Null if the row has neither.
create or replace temp macro debit_less_credit(debit, credit) as
coalesce(debit - credit, debit, -credit);

-- Any account passes until a chart of accounts has been imported.
create or replace temp macro is_in_chart(code) as
code in (select chart.account_code from held_chart_of_accounts as chart)
or not exists (select 1 from held_chart_of_accounts);
