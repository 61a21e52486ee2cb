"""One warehouse serves these tests, because every dbt build is costly.

Each story and each random history is an organization of its own, so their IDs collide. Their
packages arrive over four builds. `only` gives a test a copy with just the organizations it reads.
"""

import random
from collections import Counter

import duckdb
import pytest

from support import stories
from support.cancellations import cancellations
from support.faults import PUBLISHED
from support.histories import NIGHTS, assert_core_matches, histories
from support.imports import imported
from support.product import Product

# How many packages of each story have arrived before the first, second and third build.
ARRIVED = {
    stories.books: (2, 2, 3),
    cancellations: (1, 2, 3),
    stories.child_sets: (1, 1, 2),
    stories.every_column: (1, 1, 1),
    stories.flawless: (1, 1, 1),
    stories.gaps: (2, 2, 2),
    stories.holds: (1, 1, 1),
    stories.life: (2, 2, 2),
    stories.undated: (0, 0, 0),
}
# A ticket for the booking of the story `undated`, and a debit memo about that ticket.
BILLING = [
    {"issue_date": "2026-08-01", "total_amount": "30.00", "passenger_name": "OTHER/GUEST"} | row
    for row in (
        {"document_number": "0141234567890", "type": "TKTT", "record_locator": "BK-A100"},
        {"document_number": "0146000000001", "type": "ADMA", "related ticket": "0141234567890"},
    )
]
TABLES = """
    select schema_name || '.' || table_name, list(column_name)
    from duckdb_columns() semi join duckdb_tables() using (table_oid)
    where schema_name != 'seeds' group by all
"""


def configure(project):
    with (project.folder / "seeds/accounts.csv").open("a") as seed:
        seed.write("1,clearing,cash,00410,Till\n2,revenue,*,9999,Another's\n")
    with (project.folder / "seeds/dimensions.csv").open("a") as seed:
        seed.write(",offering,activity,TOURS\n1,channel,7,WEB\n")
    with (project.folder / "seeds/statuses.csv").open("a") as seed:
        seed.write("holds,booking,cancelled,cancelled_billed\n")
    settings = project.folder / "dbt_project.yml"
    settings.write_text(settings.read_text().replace("start_month: 1", "start_month: 4"))


def build_four_times(project):
    rng, randoms = random.Random(1), histories(project.folder / "feeds")
    stops = {feed: sorted(rng.choices(range(1, NIGHTS + 2), k=3)) for feed in randoms.values()}
    stops |= {story(project.folder / "feeds" / story.__name__): n for story, n in ARRIVED.items()}
    pulled, posted = Counter(), Counter()

    def pull(step):
        for feed, counts in stops.items():
            if sent := feed.packages[pulled[feed] : [*counts, None][step]]:
                name, is_gap = feed.organization["organizationId"], feed.folder.name == "gaps"
                options = ["--bootstrap", sent[0].id] if is_gap and step else []
                source = feed.publish(*sent)
                project.loader("pull", "--source", source, "--name", name, *options).ok()
                pulled[feed] += len(sent)

    def build(**options):
        with (project.folder / "build.txt").open("a") as log:
            log.write(project.build(**options).output)
        project.loader("publish").ok()
        earlier = posted.copy()
        posted.clear()
        with duckdb.connect(str(project.data / "warehouse.duckdb"), read_only=True):
            assert_core_matches(project, {n: f.packages[: pulled[f]] for n, f in randoms.items()})
            posted.update(project.query("from finance.journal_lines"))
        assert not earlier - posted, "an earlier line changed"

    def period(*arguments):
        return project.loader("period", *arguments, "--organization", "1")

    configure(project)
    pull(0)
    build(env={"TZ": "Asia/Tokyo"})
    assert "is not over" in period("close", "2026-07").stderr

    # Half a build, as a killed one leaves it. The next build must catch up.
    pull(1)
    skipped = ("taxes", "bookings", "booking_item_history", "int_sale_entries")
    project.dbt("run", "--exclude", "config.materialized:bridgehead_view", *skipped).ok()

    pull(2)
    build()
    period("close", "2026-08", "--accept", "Known differences").ok()
    project.execute(
        "create table main.after_one_night as from core.booking_items where booking_id = 'shrinks'"
    )

    # These packages arrive while August is closed. Reopening it must not move what they post.
    pull(3)
    reopened = period("reopen", "2026-08", "--reason", "Audit").ok()
    assert reopened.stdout == "Organization 1: closed through 2026-07-31.\n"
    line = {"account_id": "main", "entry_date": "2026-08-01", "amount": "100.00"}
    rows = [line | {"narrative": "BK-A100"}]
    imported(project, "bank-statement", rows, "--organization", "undated")
    imported(project, "bsp-agtdata", BILLING, "--organization", "undated")
    build()


@pytest.fixture(scope="session")
def warehouse(shared, blank_project):
    """Copy it before you change it."""
    return Product(shared("models", lambda to: build_four_times(blank_project.copy(to))))


@pytest.fixture(scope="session")
def only(warehouse, tmp_path_factory):
    """`only(*organizations)` is a copy of the warehouse without the rows of the others."""

    def narrowed(*organizations):
        project = warehouse.copy(tmp_path_factory.mktemp("only") / "project")
        others = "select load_id from ops.loads where organization_id not in ?"
        loads = [load for (load,) in project.query(others, organizations)]
        for file in ("warehouse.duckdb", PUBLISHED):
            with duckdb.connect(str(project.data / file)) as connection:
                connection.begin()
                for table, columns in connection.execute(TABLES).fetchall():
                    delete = f"delete from {table} where"
                    if "organization_id" in columns:
                        connection.execute(f"{delete} organization_id not in ?", [organizations])
                    elif "_load_id" in columns:
                        connection.execute(f"{delete} _load_id in ?", [loads])
                connection.commit()
        return project

    return narrowed
