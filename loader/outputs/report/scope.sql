-- What the queries in sql/ share. It reads the temporary tables `request` and `chosen`, which selections.py makes.

-- Each organization's period, which ends no later than its data, and the same dates a year earlier.
create or replace temporary table periods as
with ends as (

    select
        organizations.organization_id,
        organizations.time_zone,
        organizations.last_loaded_date,
        request.first_date,
        least(request.last_date, organizations.last_loaded_date) + 1 as next_date,
        chosen.offering_keys is not null as is_narrowed
    from bi.dim_organizations as organizations
    inner join chosen on organizations.organization_id = chosen.organization_id
    cross join request

)

select
    ends.organization_id,
    ends.time_zone,
    ends.is_narrowed,
    years.years_back,
    cast(coalesce(ends.first_date, ends.next_date - to_years(1)) - to_years(years.years_back) as date) as first_date,
    cast(ends.next_date - to_years(years.years_back) as date) - 1 as last_date,
    -- Last year is shown as it stood a year ago, since its bookings have had a year longer to be cancelled.
    case
        when years.years_back = 1 then cast(ends.last_loaded_date + 1 - to_years(1) as date) - 1
    end as as_of_date
from ends
cross join (values (0), (1)) as years (years_back);

create or replace temporary table offerings as
select unnest(offering_keys) as offering_key from chosen;

-- Where Zaui gives no time of cancellation, the last change stands in for it.
create or replace temporary table cancelled as
select
    bookings.booking_key,
    coalesce(bookings.cancelled_date, cast(timezone(periods.time_zone, bookings.modified_at) as date)) as cancelled_date
from bi.fct_bookings as bookings
inner join periods on bookings.organization_id = periods.organization_id and periods.years_back = 0
where bookings.is_cancelled;

-- The lines of the chosen offerings, once for each of the two periods, as they stood on its day.
create or replace temporary view lines as
with dated as (

    select
        items.*,
        periods.years_back,
        periods.is_narrowed,
        items.booked_date between periods.first_date and periods.last_date as is_booked_in_period,
        items.travel_date between periods.first_date and periods.last_date as is_travelled_in_period,
        coalesce(
            coalesce(
                items.cancelled_date,
                cancelled.cancelled_date,
                cast(timezone(periods.time_zone, case when items.is_cancelled then items.modified_at end) as date)
            ) > periods.as_of_date,
            false
        ) as is_cancelled_since
    from bi.fct_booking_items as items
    inner join periods on items.organization_id = periods.organization_id
    left join cancelled on items.booking_key = cancelled.booking_key
    where
        not items.is_guest_detail
        and (not periods.is_narrowed or items.parent_offering_key in (select offerings.offering_key from offerings))

)

select
    *,
    case when is_cancelled_since then gross_sales_amount else net_sales_amount end as sales_amount,
    case when is_cancelled_since then gross_guest_count else guest_count end as sold_guest_count
from dated;

-- Sales by month of booking and channel. They are the bookings' own amounts, with what was cancelled since added
-- back. With chosen offerings, they are those of the lines.
create or replace temporary table sales as
with of_lines as (

    select
        booking_key,
        currency_code,
        years_back,
        cast(is_narrowed as integer) as booking_count,
        cast(is_narrowed and bool_and(is_cancelled and not is_cancelled_since) as integer) as cancelled_count,
        sum(sold_guest_count - case when is_narrowed then 0 else guest_count end) as guest_count,
        sum(sales_amount - case when is_narrowed then 0 else net_sales_amount end) as sales_amount
    from lines
    where is_booked_in_period and (is_narrowed or is_cancelled_since)
    group by booking_key, currency_code, years_back, is_narrowed

),

parts as (

    select
        bookings.organization_id,
        bookings.booked_date,
        bookings.channel_key,
        of_lines.* exclude (booking_key)  -- noqa: RF02
    from of_lines
    inner join bi.fct_bookings as bookings on of_lines.booking_key = bookings.booking_key
    union all
    select
        bookings.organization_id,
        bookings.booked_date,
        bookings.channel_key,
        bookings.currency_code,
        periods.years_back,
        1 as booking_count,
        cast(bookings.is_cancelled and coalesce(cancelled.cancelled_date <= periods.as_of_date, true) as integer)
            as cancelled_count,
        bookings.guest_count,
        coalesce(bookings.subtotal_amount, 0) as sales_amount
    from bi.fct_bookings as bookings
    inner join periods
        on
            bookings.organization_id = periods.organization_id
            and bookings.booked_date between periods.first_date and periods.last_date
    left join cancelled on bookings.booking_key = cancelled.booking_key
    where not periods.is_narrowed

)

select
    organization_id,
    currency_code,
    years_back,
    channel_key,
    cast(date_trunc('month', booked_date) + to_years(years_back) as date) as month,
    sum(booking_count) as booking_count,
    sum(cancelled_count) as cancelled_count,
    sum(guest_count) as guest_count,
    sum(sales_amount) as sales_amount
from parts
group by all;

create or replace temporary table debts as
select balances.*
from bi.balances_due as balances
inner join periods on balances.organization_id = periods.organization_id and periods.years_back = 0
where
    not periods.is_narrowed or balances.booking_key in (
        select items.booking_key from bi.fct_booking_items as items
        inner join offerings on items.parent_offering_key = offerings.offering_key
    );
