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

alter table ops.export_amounts add column home_amount decimal(18, 4);
alter table ops.export_amounts add column journal_account varchar;
alter table ops.export_amounts add column restated_date date;

alter table ops.export_choices add column is_by_month boolean;
alter table ops.export_choices add column end_date date;
alter table ops.export_choices add column earlier_foreign_load_id integer;
alter table ops.export_choices add column has_earlier_foreign boolean;
alter table ops.export_choices add column start_import_load_id integer;
alter table ops.export_choices add column first_batch_id integer;

-- Until now, a batch held foreign amounts with no rate, or left them to be posted by hand. This records how far that
-- went for each accounting system. A batch does not say which loads it left out, so those are found by their time.
create temp table exported_so_far as
with loads as (

    select
        load_id,
        committed_at
    from ops.packages
    union all
    select
        load_id,
        coalesce(decided_at, created_at) as committed_at
    from ops.import_runs

),

batches as (

    select
        batches.target,
        batches.organization_id,
        max(batches.created_at) as created_at,
        max(amounts.load_id) as load_id
    from ops.export_batches as batches
    left join ops.export_amounts as amounts on batches.batch_id = amounts.batch_id
    where batches.voided_at is null and batches.target != 'dataverse'
    group by batches.target, batches.organization_id

)

select
    batches.target,
    batches.organization_id,
    greatest(batches.load_id, max(loads.load_id)) as load_id
from batches
left join loads on batches.target in ('xero', 'business-central') and batches.created_at >= loads.committed_at
group by batches.target, batches.organization_id, batches.load_id;

insert into ops.export_choices by name
select
    exported_so_far.target,
    exported_so_far.organization_id,
    false as is_by_booking
from exported_so_far
anti join ops.export_choices as choices
    on exported_so_far.target = choices.target and exported_so_far.organization_id = choices.organization_id;

update ops.export_choices as choices set earlier_foreign_load_id = exported_so_far.load_id
from exported_so_far
where choices.target = exported_so_far.target and choices.organization_id = exported_so_far.organization_id;

drop table exported_so_far;

-- The rows of `finance.trial_balance` for the months that each close froze.
create table ops.closed_balances (
    close_id integer not null,
    organization_id varchar not null,
    currency_code varchar,
    posting_month date not null,
    account_code varchar not null,
    account_name varchar,
    debit_amount decimal(18, 4) not null,
    credit_amount decimal(18, 4) not null,
    closing_amount decimal(18, 4) not null,
    account_class varchar,
    home_currency_code varchar,
    home_debit_amount decimal(18, 4),
    home_credit_amount decimal(18, 4),
    home_closing_amount decimal(18, 4),
    is_profit_and_loss boolean,
    is_retained_earnings boolean not null,
    year_start_date date
);

-- What each close pack shows. The cells are text, and each sheet has the names and types of its columns.
create table ops.pack_sheets (
    close_id integer not null,
    posting_month date not null,
    sheet_number integer not null,
    title varchar not null,
    heading varchar[] not null,
    column_names varchar[] not null,
    column_types varchar[] not null
);

create table ops.pack_rows (
    close_id integer not null,
    posting_month date not null,
    sheet_number integer not null,
    row_number integer not null,
    cells varchar[] not null
);

-- How each run's file was read. The signature is a hash of its header, and the answers are a mapping, as JSON.
create table ops.import_answers (
    run_id integer not null,
    signature varchar not null,
    account varchar not null,
    answers varchar not null
);

-- A redacted copy takes the place of an original that holds an erased customer. It is due until it has been made.
alter table ops.import_files add column is_redaction_due boolean;
alter table ops.import_files add column redaction varchar;
alter table ops.import_files add column original_sha256 varchar;

-- The imported rows whose text an erasure has masked. A row that is matched to a booking has the key of its item.
create table ops.redacted_rows (
    run_id integer not null,
    organization_id varchar not null,
    file_row integer not null,
    item_key varchar,
    kept_words varchar
);

-- The last built load whose matches were followed to this customer's lines.
alter table ops.erasures add column followed_load_id integer;
