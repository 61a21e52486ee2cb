-- What several sheets read, worked out once. The loader fills the first two tables.
create or replace temp table facts (place integer, item varchar, value varchar);

create or replace temp table findings (
    place integer, question varchar, check_name varchar, severity varchar, subject varchar, currency_code varchar,
    amount decimal(18, 4), item_count bigint, oldest_date date, finding varchar, advice varchar
);

create or replace temp table home_balances as
select * from finance.home_trial_balance
where organization_id = own_organization() and posting_month = own_month();

create or replace temp table open_balances as
select
    balances.*,
    bookings.booking_reference
from finance.month_end_balances as balances
inner join bi.fct_bookings as bookings on balances.booking_key = bookings.booking_key
where balances.organization_id = own_organization() and balances.posting_month = own_month();

-- A sum that is empty, rather than too small, while an amount lacks its rate.
create or replace temp macro whole_sum(amount) as case when count(*) = count(amount) then coalesce(sum(amount), 0) end;

-- A month that was closed with no stored trial balance, as release 0.2.0 closed them, has had no year end.
create or replace temp macro has_a_year_end() as not exists (
    select 1 from finance.periods
    where
        organization_id = own_organization() and posting_month = own_month()
        and close_id not in (select closed.close_id from ops.closed_balances as closed) and is_closed
);
