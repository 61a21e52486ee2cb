from datetime import UTC, datetime, timedelta

import duckdb
import pytest

from loader.nightly import lateness
from loader.nightly.snapshot import SourceState
from support.packages import Feed, booking


def test_a_source_that_is_up_to_date_is_healthy(running):
    [source] = running.loader("status", "--json").ok().json["sources"]

    cursor = running.feed.cursor
    for stage in ("landed", "built", "published"):
        assert datetime.fromisoformat(source[f"{stage}_cursor"]) == cursor
    assert datetime.fromisoformat(source["next_due_at"]) == cursor + timedelta(days=1)
    assert (source["source_count"], source["loaded_count"], source["days_to_expiry"]) == (
        2,
        2,
        None,
    )
    assert running.loader("status").stdout.endswith("Healthy.\n")


def test_packages_that_never_reached_analysts_are_unhealthy(running):
    running.feed.daily()
    running.pull(running.feed, "--name", "coast")

    result = running.loader("status")

    assert (result.status, "Landed packages are not built yet" in result.stdout) == (1, True)


def test_a_stuck_source_shows_its_error_and_a_deadline_until_its_package_is_held(product, tmp_path):
    feed = Feed(tmp_path / "feed", start=datetime.now(UTC) - timedelta(days=10, hours=12))
    feed.bootstrap()
    refused = feed.daily(bookings=[booking("1", "ten")])
    (feed.publish() / refused.name).unlink()
    product.loader("pull", "--source", feed.folder)

    result = product.loader("status", "--json")

    [source] = result.json["sources"]
    assert (result.status, source["days_to_expiry"]) == (1, 20)
    assert [problem.split(":")[0] for problem in source["problems"]] == [
        "SOURCE_UNAVAILABLE",
        "PACKAGE_LATE",
        "Landed packages are not built yet.",
    ]
    assert [attempt["package_id"] for attempt in source["attempts"]] == ["p2", "p1"]

    product.loader("pull", "--source", feed.publish())
    [source] = product.loader("status", "--json").json["sources"]
    assert (source["days_to_expiry"], source["held_packages"]) == (None, ["p2"])
    assert source["problems"][0].startswith("VALUE_INVALID")


def test_before_any_pull_status_says_so_and_creates_nothing(product):
    result = product.loader("status")

    assert (result.status, "Nothing is loaded" in result.stdout) == (1, True)
    assert not product.data.exists()


@pytest.mark.parametrize(
    ("zone", "cursor", "hours"),
    [
        ("America/Toronto", "2026-03-08T05:00Z", 23),
        ("America/Toronto", "2026-11-01T04:00Z", 25),
        ("australia/lord_howe", "2026-10-03T13:30Z", 23.5),
        (None, "2026-11-01T04:00Z", 24),
    ],
)
def test_lateness_follows_the_local_clock(zone, cursor, hours):
    source = SourceState("any", time_zone=zone, landed_cursor=datetime.fromisoformat(cursor))
    deadline = source.landed_cursor + timedelta(hours=hours + 6)

    assert not lateness.warning(source, deadline, grace_hours=6)
    assert lateness.warning(source, deadline + timedelta(seconds=1), grace_hours=6)


def test_history_tells_a_packages_story(running):
    package = running.feed.daily(bookings=[booking("4")])
    package.listing["sha256"] = "0" * 64
    running.feed.publish()
    running.loader("pull")
    package.listing.clear()
    running.pull(running.feed, "--name", "coast")

    story = running.loader("history", "--package", "p4", "--json").json["attempts"]
    lines = running.loader("history").stdout

    assert [(step["processing_result"], step["error_code"]) for step in story] == [
        ("failed", "PACKAGE_CHECKSUM_MISMATCH"),
        ("committed", None),
    ]
    assert lines.count("; published 2") == 3
    assert "committed 2 of 2 rows; not published yet" in lines


def test_a_mistyped_name_is_not_judged_but_a_failed_run_is(running):
    running.configure("[warehouse]\nwait_seconds = 0")
    running.loader("pull", "--source", "feed", "--name", "typo")
    running.loader("status").ok()

    with duckdb.connect(str(running.data / "warehouse.duckdb"), read_only=True):
        running.run("loader", "run", "--source", "feed", "--name", "coast")
    assert "WAREHOUSE_BUSY" in running.loader("status").stdout

    running.loader("publish").ok()
    running.loader("status").ok()


@pytest.mark.parametrize(
    ("days", "left"), [(29, "2 more days"), (30, "1 more day"), (30.5, "less than a day")]
)
def test_a_late_package_says_how_long_it_is_kept(days, left):
    source = SourceState("any", landed_cursor=datetime(2026, 8, 1, tzinfo=UTC))
    now = source.landed_cursor + timedelta(days)
    assert lateness.warning(source, now, grace_hours=6).endswith(f"Zaui keeps it {left}.")
