-- The closes whose journal lines are stored. A reopening removes nothing from these two tables.
create table ops.frozen_closes (
    close_id integer not null,
    organization_id varchar not null
);

create table ops.frozen_lines (
    close_id integer not null,
    organization_id varchar not null,
    load_id integer not null,
    voucher_id varchar not null,
    posting_date date not null,
    original_date date,
    restated_date date,
    entry_type varchar not null,
    booking_key varchar,
    booking_id varchar,
    transaction_id varchar,
    run_id integer,
    journal_id varchar,
    description varchar,
    account_role varchar not null,
    detail varchar,
    account_code varchar,
    account_name varchar,
    offering_dimension varchar,
    channel_dimension varchar,
    currency_code varchar,
    debit_amount decimal(18, 4) not null,
    credit_amount decimal(18, 4) not null,
    foreign_currency_code varchar,
    foreign_amount decimal(38, 18),
    home_currency_code varchar,
    exchange_rate decimal(38, 18),
    home_debit_amount decimal(18, 4),
    home_credit_amount decimal(18, 4)
);
