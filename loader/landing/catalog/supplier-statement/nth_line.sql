-- Two identical lines on one statement are two charges, so they are numbered to keep their keys apart.
create or replace temp macro nth_line(place, supplier, invoice, line_date, booking, ticket, currency, amount) as
row_number() over (
    partition by supplier, invoice, line_date, booking, ticket, coalesce(currency, home_currency()), amount
    order by place
);
