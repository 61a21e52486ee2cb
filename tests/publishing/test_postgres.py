"""The marts in a real PostgreSQL server."""

import os
import random
import shutil
import signal
import threading
import time
from contextlib import contextmanager, suppress
from decimal import Decimal
from uuid import UUID

import psycopg
import pytest

from support.faults import PUBLISHED
from support.imports import imported, reversed_run
from support.packages import booking, item
from support.product import Product

NIGHT = [
    "select max(package_id) from meta.cursors",
    "select sum(total_amount) from bi.fct_bookings",
    "select sum(net_sales_amount) from bi.fct_booking_items",
    "select sum(net_sales_amount) from bi.daily_sales",
    "select sum(debit_amount) from finance.journal_lines",
    "select count(*) from finance.month_end_balances",
]
ODD = r"""
    {{ config(schema='bi', materialized='table') }}
    select
        'a "b", c' || chr(10) || '\.' || chr(10) || chr(0) as "Text %s", '' as empty,
        null::varchar as absent, 1.000000000000000001::decimal(38, 18) as rate,
        (2 ** 100)::hugeint as huge, 0.1::double as share, time '09:30:00' as at_time,
        '\x00\xFF'::blob as bytes, {'a': [1, 2]} as nested, interval 3 day as span,
        '00000000-0000-0000-0000-000000000001'::uuid as id, date '0026-08-01' as long_ago
"""
SNAPSHOT = """
snapshots:
  - name: emails
    description: Each customer's emails.
    relation: ref('contacts')
    config: {schema: bi, unique_key: customer_id, strategy: check, check_cols: all}
"""


def sent(result):
    [copy] = result.ok().json["copies"]
    return int(copy["sent"].split()[0].replace(",", ""))


@pytest.mark.slow
def test_a_night_sends_its_changes_and_readers_keep_their_grants_and_views(
    nights, postgres, tmp_path
):
    project = Product(nights / "later").copy(tmp_path / "project")
    old = {"booking_id": "old", "booked_date": "2020-01-01", "total_amount": "9"}
    run = imported(project, "historical-bookings", [old | {"currency_code": "CAD"}])
    project.build()
    whole = sent(project.loader("publish", "--json"))
    postgres.assert_equals(project)
    assert sent(project.loader("publish", "--json")) == 0
    assert postgres.query(
        "select format_type(atttypid, atttypmod), col_description(attrelid, attnum), "
        "pg_get_constraintdef(pg_constraint.oid), obj_description(attrelid) like 'One row per%' "
        "from pg_attribute join pg_constraint on conrelid = attrelid and contype = 'p' "
        "where attrelid = 'bi.fct_bookings'::regclass and attname = 'sent_total_amount'"
    ) == [("numeric(18,4)", "The total as it was sent.", "PRIMARY KEY (booking_key)", True)]
    postgres.query(
        f"create role r{postgres.name}; grant select on bi.fct_bookings to r{postgres.name};"
        "create view public.mine as select count(*) from bi.fct_bookings"
    )
    untouched = "select xmin::text from bi.fct_booking_items"
    [(first_night,)] = set(postgres.query(untouched))

    reversed_run(project, run)
    assert 0 < sent(project.loader("run", "--json")) < whole

    postgres.assert_equals(project)
    rows = postgres.query(untouched)
    assert rows.count((first_night,)) > len(rows) / 2
    assert postgres.query("select * from public.mine") == project.query(
        "select count(*) from bi.fct_bookings"
    )
    may_read = f"select has_table_privilege('r{postgres.name}', 'bi.fct_bookings', 'select')"
    assert postgres.query(may_read) == [(True,)]

    postgres.query("truncate bi.fct_bookings; drop table bi.daily_sales")
    shutil.rmtree(project.data / "published.digests")
    assert sent(project.loader("publish", "--json")) < whole / 4
    postgres.assert_equals(project)


@pytest.mark.slow
def test_a_booking_that_loses_its_last_item_loses_it_there_too(running, postgres):
    running.feed.daily(bookings=[booking("9")], booking_items=[item("9", "1")])
    running.feed.publish()
    running.loader("run").ok()
    items = "select count(*) from bi.fct_booking_items where booking_id = '9'"
    assert postgres.query(items) == [(1,)]

    running.feed.daily(bookings=[booking("9")])
    running.feed.publish()
    running.loader("run").ok()

    assert postgres.query(items) == [(0,)]
    postgres.assert_equals(running)


@contextmanager
def polling(postgres):
    """Yields the nights that a reader saw, by one statement and by one transaction."""
    seen, stop = [], threading.Event()

    def poll():
        with psycopg.connect(postgres.url) as reader:
            while not stop.wait(0.03):
                try:
                    seen.append(reader.execute(f"select ({'), ('.join(NIGHT)})").fetchone())
                    reader.commit()
                    reader.execute("set transaction isolation level repeatable read")
                    seen.append(tuple(reader.execute(query).fetchone()[0] for query in NIGHT))
                    reader.commit()
                except psycopg.Error as problem:
                    seen.append(str(problem))
                    return

    thread = threading.Thread(target=poll)
    thread.start()
    try:
        yield seen
    finally:
        stop.set()
        thread.join()


def publish(project, kill_after=None):
    """Returns whether it was killed, and how long it spent on PostgreSQL."""
    process = project.start("loader", "publish", start_new_session=True)
    next(line for line in process.stderr if line.strip() == "Updating PostgreSQL")
    began = time.monotonic()
    with suppress(Exception):
        process.wait(kill_after)
    if process.returncode is None:
        os.killpg(process.pid, signal.SIGKILL)
    process.communicate()
    assert process.returncode in (0, -signal.SIGKILL)
    return process.returncode != 0, time.monotonic() - began


@pytest.mark.parametrize(
    "points", [pytest.param(3, marks=pytest.mark.slow), pytest.param(20, marks=pytest.mark.soak)]
)
def test_a_reader_sees_only_whole_nights_through_killed_publishes(
    nights, postgres, tmp_path, points
):
    # Two nights of one warehouse take turns, so that each publish has something to send.
    both = [Product(nights / name).copy(tmp_path / name) for name in ("later", "done")]
    (tmp_path / "digests").mkdir()
    for project in both:
        (project.data / "published.digests").symlink_to(tmp_path / "digests")
    query = f"select ({'), ('.join(NIGHT)})"
    wholes = [project.query(query, file=PUBLISHED)[0] for project in both]
    publish(both[0])
    rng, kills = random.Random(1), 0

    with polling(postgres) as seen:
        _, length = publish(both[1])
        while kills < points:
            other = both[1 - wholes.index(postgres.query(query)[0])]
            is_killed, _ = publish(other, rng.uniform(0.3, 1.05) * length)
            kills += is_killed
            if is_killed and kills % 7 == 0:
                publish(other)
                postgres.assert_equals(other)

    assert len(seen) > 20 and set(seen) == set(wholes)
    publish(both[1])
    postgres.assert_equals(both[1])


@pytest.mark.slow
def test_a_schema_of_someone_elses_is_never_touched(running, postgres):
    postgres.query("create schema finance; create table finance.journal_lines as select 1 as own")

    refused = running.loader("publish")

    assert refused.status == 1 and "schema named finance that is not Bridgehead's" in refused.stderr
    assert "PUBLISH_REFUSED" in running.loader("status").stdout
    assert postgres.query("select 1 from pg_namespace where nspname in ('bi', 'bridgehead')") == []

    postgres.query(f"create schema zaui_bi authorization {postgres.name}")
    running.configure('[publish]\npostgres_prefix = "zaui_"')
    running.loader("publish").ok()
    postgres.assert_equals(running, "zaui_")
    assert postgres.query("select * from finance.journal_lines") == [(1,)]
    running.loader("status").ok()

    postgres.query("update zaui_meta.cursors set organization_id = 'other'")
    assert "marts of organization other" in running.loader("publish").stderr


@pytest.mark.slow
def test_a_users_models_and_snapshots_arrive_exactly_and_can_change(running, postgres):
    (running.folder / "models/odd.sql").write_text(ODD)
    (running.folder / "models/ending.sql").write_text(
        "{{ config(schema='bi') }} select unnest(['a', '\\.', 'b']) as word"
    )
    (running.folder / "snapshots").mkdir()
    (running.folder / "snapshots/emails.yml").write_text(SNAPSHOT)
    running.build("--select", "odd", "ending", "emails")
    running.loader("publish").ok()

    postgres.assert_equals(running, but=["bi.odd"])
    [row] = postgres.query("select * from bi.odd")
    assert row[:3] == ('a "b", c\n\\.\n\N{REPLACEMENT CHARACTER}', "", None)
    assert row[3:6] == (Decimal("1.000000000000000001"), 2**100, 0.1)
    assert list(map(str, row[6:])) == [
        *("09:30:00", r"b'\x00\xff'", "{'a': [1, 2]}", "3 days, 0:00:00"),
        *(str(UUID(int=1)), "0026-08-01"),
    ]
    assert postgres.query(
        "select customer_id, email, obj_description('bi.emails'::regclass) from bi.emails"
    ) == [("7", None, "Each customer's emails.")]

    postgres.query("create view public.mine as select rate from bi.odd")
    (running.folder / "models/odd.sql").write_text("{{ config(schema='bi') }} select 5 as share")
    (running.folder / "models/ending.sql").unlink()
    running.build("--select", "odd")
    refused = running.loader("publish")
    assert refused.status == 1 and "view mine depends on column rate" in refused.stderr
    assert postgres.query("select count(*) from public.mine, bi.ending") == [(3,)]

    postgres.query("drop view public.mine")
    running.loader("publish").ok()
    postgres.assert_equals(running)


@pytest.mark.slow
def test_personal_data_goes_only_on_request_and_erasure_follows_it(running, postgres, monkeypatch):
    running.loader("publish").ok()
    assert not postgres.holds_bytes("7@example.com")
    assert (
        "PostgreSQL"
        not in running.copy(running.folder.parent / "copy")
        .loader("erase", "--customer", "7", "--yes")
        .ok()
        .stdout
    )

    running.configure('[publish]\npersonal_data = true\n[publish.files]\nlocation = "out"')
    running.loader("publish").ok()
    postgres.query("analyze")
    email = "select email from bi.dim_customers where customer_id = '7'"
    [(address,)] = postgres.query(email)
    [(other,)] = postgres.query(email.replace("'7'", "'007'"))
    assert postgres.holds_bytes(address)

    told = running.loader("erase", "--customer", "007", "--yes").ok().stdout
    assert "write-ahead log" in told and not postgres.holds_bytes(other)
    assert not postgres.holds_bytes("Quixotewright") and "out/" not in told
    postgres.assert_equals(running)
    written = "select count(email) from '{}/out/parquet/bi/dim_customers.parquet'"
    assert running.query(written.format(running.folder)) == [(1,)]

    with monkeypatch.context() as elsewhere:
        elsewhere.delenv("LOADER_PUBLISH_POSTGRES")
        told = running.loader("erase", "--customer", "7", "--yes").ok().stdout
    assert "The marts in PostgreSQL, until a `loader run`" in told
    running.loader("publish").ok()
    assert postgres.query(email) == [(None,)] and not postgres.holds_bytes(address)


@pytest.mark.slow
def test_a_refused_sign_in_needs_a_person_and_shows_no_secret(running, postgres, monkeypatch):
    for url, cause in [
        (postgres.url.replace("postgres:unused@", "nobody:SECRET@"), "refused the sign-in"),
        (f"{postgres.url}x", "no database of that name"),
        (f"{postgres.url}?sslmode=require", "offers no encrypted connection"),
        (
            postgres.url.replace(postgres.name, "postgres").replace(
                "postgres:unused@", f"{postgres.name}@"
            ),
            "may not create",
        ),
    ]:
        monkeypatch.setenv("LOADER_PUBLISH_POSTGRES", url)
        result = running.loader("publish")
        assert result.status == 1 and cause in result.stderr and "SECRET" not in result.output
