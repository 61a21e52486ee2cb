"""Blanks inactive customers' details. Unlike after an erasure, a new booking brings them back."""

from datetime import UTC, date, datetime, timedelta

from loader.base.dbt_sql import IS_REVERSED
from loader.landing import customer_tables
from loader.maintenance.privacy import archived_files, blanking
from loader.warehouse import audit, database
from loader.warehouse.database import Connection


def apply(connection: Connection, days: int) -> None:
    cutoff = datetime.now(UTC).date() - timedelta(days=days)
    [(load_id, run_id)] = connection.execute(
        "select max(load_id), (select max(run_id) from ops.import_runs) from ops.loads"
    ).fetchall()
    # The answer changes only with the day, a load or an import, so most pulls need not look.
    if load_id is None or last_check(connection) == (cutoff, load_id, run_id):
        return
    among = customer_tables.tables(connection)
    customers = blanking.choose(connection, f"{inactive(among, cutoff)} and bool_or(has_details)")
    with database.transaction(connection):
        rows = {}
        if customers:
            rows = blanking.blank(connection, among) | blanking.delete_exported(connection)
        due = archived_files.of_chosen(connection, among, cutoff)
        files = archived_files.retire(connection, due)
        seen = {"cutoff": cutoff, "load_id": load_id, "run_id": run_id}
        audit.record(connection, "retention", **seen, customers=customers, rows=rows, files=files)


def last_check(connection: Connection) -> tuple[date, int, int | None] | None:
    found = connection.execute(
        """
        select
            (details ->> 'cutoff')::date,
            (details ->> 'load_id')::integer,
            (details ->> 'run_id')::integer
        from ops.audit where action = 'retention' order by occurred_at desc limit 1
        """
    ).fetchall()
    return found[0] if found else None


def inactive(among: list[customer_tables.Table], cutoff: date) -> str:
    """SQL for the customers last active before the cutoff. It ends in its `having` clause."""
    has_history = any(table.label == customer_tables.HISTORY for table in among)
    return f"""
        with dated as (
            select _load_id, customerId, try_cast(sourceCreatedAt as timestamptz) as active_at,
                false as is_booking
            from raw.customers
            union all
            select items._load_id, items.customerId, greatest(
                try_cast(bookings.bookedAt as timestamptz),
                try_cast(items.sourceCreatedAt as timestamptz),
                try_cast(items.travelDate as timestamptz)
            ), true
            from raw.booking_items as items left join raw.bookings using (_load_id, bookingId)
        ),
        evidence as (
            -- A booking with only empty or zero dates is taken to be as old as its package.
            select organization_id, customerId as customer_id,
                coalesce(active_at, if(is_booking, period_end, null)) as active_at
            from dated join ops.packages on _load_id = load_id
            union all by name
            (select * {customer_tables.mentions(among)})
            {f"union all by name ({_imported_bookings(cutoff)})" if has_history else ""}
        )
        select organization_id, customer_id from evidence
        group by all
        having coalesce(max(active_at), max(sent_at)) < date '{cutoff}'
    """


def _imported_bookings(cutoff: date) -> str:
    """Dates in an unapproved import can make a customer active, but never inactive."""
    return f"""
        select organization_id, customer_id,
            greatest(booked_date::date, travel_date::date)::timestamptz as active_at
        from {customer_tables.HISTORY} join ops.import_runs on _run_id = run_id
        where _is_accepted and customer_id is not null and not {IS_REVERSED}
            and (status = 'committed' or status = 'staged' and active_at >= date '{cutoff}')
    """
