-- A name that one account in the chart has, and that is no account's code, stands for that account.
create or replace temp macro code_in_chart(written) as
case
    when is_in_chart(written) then written
    else coalesce((
        select min(chart.account_code) from held_chart_of_accounts as chart
        where lower(chart.account_name) = lower(written)
        having count(distinct chart.account_code) = 1
    ), written)
end;
