"""The canonical tables, read from the story `child_sets`."""

import re
from datetime import date
from decimal import Decimal

import pytest

from support.histories import digests
from support.packages import booking, tax


@pytest.fixture(scope="module")
def story(only):
    return only("sets")


def children(story, key):
    return [
        story.query(f"select count(*) from core.{table} where booking_id = ?", key)[0][0]
        for table in ("booking_items", "taxes")
    ]


def test_a_child_set_shrinks_and_then_empties(story):
    query = "select line_item_id from after_one_night"
    assert story.query(query) == [("b",)]
    assert children(story, "shrinks") == [0, 0]


def test_a_booking_that_is_not_sent_is_untouched_even_by_a_stray_child(story):
    query = "select line_item_id from core.booking_items where booking_id = 'still'"
    assert story.query(query) == [("still",)]
    assert children(story, "still") == [1, 1]


def test_identical_children_without_ids_are_neither_collapsed_nor_doubled(story):
    assert children(story, "twins") == [2, 2]


def test_twenty_thousand_children_are_replaced(story):
    query = (
        "select _package_id, count(*) from core.booking_items where booking_id = 'big' group by 1"
    )
    assert story.query(query) == [("p2", 20_000)]


def test_an_item_removed_and_restored_within_a_backlog_stands_once(story):
    assert children(story, "returns") == [1, 0]


def test_a_dataset_that_is_left_out_says_nothing(story):
    assert children(story, "kept") == [0, 1]


def test_the_later_package_wins_when_modified_times_tie(story):
    query = "select total_amount from core.bookings where booking_id = 'tie'"
    assert story.query(query) == [(Decimal("19.99"),)]


def test_a_null_overwrites_a_value_and_leading_zeros_tell_customers_apart(story):
    query = "select customer_id, phone from core.customers order by 1"
    assert story.query(query) == [("007", None), ("7", None)]


def test_types_never_depend_on_the_data(story):
    query = "select exchange_rate, typeof(amount) from core.booking_transactions"
    assert story.query(query) == [(Decimal("0.01233"), "DECIMAL(18,6)")]
    floats = "select column_name from duckdb_columns() where data_type in ('FLOAT', 'DOUBLE')"
    assert story.query(f"{floats} and not internal") == []


def test_a_booking_falls_on_its_local_day_whatever_the_machine_zone(story):
    query = "select booked_date from bi.fct_bookings where booking_id = 'late'"
    assert story.query(query) == [(date(2026, 8, 31),)]


def test_an_unknown_offering_only_warns_and_nothing_is_deprecated(story):
    output = (story.folder / "build.txt").read_text()
    assert re.search(r"WARN \d+ booking_items_find_their_offerings", output)
    assert "deprecat" not in output.lower()
    assert (
        '"send_anonymous_usage_stats": false'
        in (story.folder / "target/run_results.json").read_text()
    )


def test_a_copy_under_another_name_answers_the_same(story, tmp_path):
    copy = story.copy(tmp_path / "copy")
    (copy.data / "warehouse.duckdb").rename(copy.data / "renamed.duckdb")
    assert digests(copy, "core", "bi", file="renamed.duckdb") == digests(story, "core", "bi")


def test_a_night_reads_only_the_loads_that_it_has_not_applied(story, tmp_path):
    project = story.copy(tmp_path / "copy")
    # Any model that read an applied load again would fail on these.
    project.execute("update raw.bookings set totalAmount = 'x'; update raw.taxes set amount = 'x'")
    before = digests(project, "core")

    project.dbt("run", "--select", "config.materialized:incremental").ok()

    assert digests(project, "core") == before


@pytest.mark.slow
def test_a_dry_build_with_no_rows_loses_nothing(warehouse, tmp_path):
    project = warehouse.copy(tmp_path / "copy")
    project.dbt("run", "--empty", "--full-refresh").ok()
    project.build()
    assert digests(project, "core", "bi") == digests(warehouse, "core", "bi")


@pytest.mark.slow
def test_a_failed_child_model_is_caught_up_by_the_next_build(project, feed):
    feed.bootstrap(bookings=[booking("1")], taxes=[tax("1")])
    project.pull(feed)
    project.build()
    feed.daily(
        bookings=[booking("1", "7.00", bookingStatus="void")], taxes=[tax("1", amount="0.35")]
    )
    project.pull(feed)
    project.execute("update raw.taxes set amount = 'x' where _load_id = 2")

    assert project.dbt("build").status == 1
    assert project.query("select amount from core.taxes") == [(Decimal("5.00"),)]
    assert project.query("select total_amount from core.bookings") == [(Decimal("7.00"),)]

    # An edited seed reaches rows that no new package touches.
    with (project.folder / "seeds/statuses.csv").open("a") as seed:
        seed.write("1,booking,Void,cancelled\n")
    project.execute("update raw.taxes set amount = '0.35' where _load_id = 2")
    project.build()

    assert project.query("select amount from core.taxes") == [(Decimal("0.35"),)]
    assert project.query("select is_cancelled from bi.fct_bookings") == [(True,)]
