-- What became of each voucher, or group of customers, in a batch that `loader send` delivers.
create table ops.deliveries (
    batch_id integer not null,
    document varchar not null,
    state varchar not null,
    -- The key of the request that last carried it.
    ticket varchar,
    ledger_id varchar,
    cause varchar,
    updated_at timestamptz not null
);

-- The customers in such batches whose details were then erased. Each is sent again, blank.
create table ops.contacts_to_blank (
    target varchar not null,
    organization_id varchar not null,
    customer_id varchar not null
);
