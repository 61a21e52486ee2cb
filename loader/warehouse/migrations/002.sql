create table ops.import_runs (
    run_id integer not null,
    organization_id varchar not null,
    kind varchar not null,
    status varchar not null,
    reverses_run_id integer,
    sha256 varchar,
    sheet varchar,
    layout varchar,
    header varchar[],
    read_count bigint not null,
    accepted_count bigint not null,
    quarantined_count bigint not null,
    warnings varchar[] not null,
    mismatches varchar[] not null,
    reason varchar,
    needs_approval_for varchar,
    error_code varchar,
    error_message varchar,
    created_by varchar not null,
    created_at timestamptz not null,
    decided_by varchar,
    decided_at timestamptz,
    load_id integer
);

create table ops.import_files (
    run_id integer not null,
    organization_id varchar not null,
    is_evidence boolean not null,
    file_name varchar,
    sha256 varchar not null,
    size_bytes bigint not null,
    location varchar not null,
    is_in_bucket boolean not null default false,
    removed_at timestamptz
);

create table ops.import_quarantine (
    run_id integer not null,
    organization_id varchar not null,
    file_row integer not null,
    file_line integer not null,
    tier varchar not null,
    reason varchar not null
);

-- What became of each file in an inbox. Names can be personal, so a file is known by a hash.
create table ops.inbox_files (
    inbox varchar not null,
    fingerprint varchar not null,
    run_id integer not null,
    own_terms varchar not null,
    all_terms varchar not null,
    held_at varchar
);

-- Packages, imports and reversals share one sequence, which is the order in which dbt applies them.
create view ops.loads as
select
    load_id,
    organization_id
from ops.packages
union all
select
    load_id,
    organization_id
from ops.import_runs
where load_id is not null;
