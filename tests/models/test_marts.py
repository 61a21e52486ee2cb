"""The BI marts, read from the story `life` and from a simulated operator."""

from datetime import UTC, date, datetime
from decimal import Decimal as D

import pytest

from loader.demo import feed as demo_feed
from support.faults import PUBLISHED
from tools import cookbook


@pytest.fixture(scope="module")
def life(only):
    return only("life")


def ask(project, sql):
    return project.query(sql, file=PUBLISHED)


def test_history_has_each_version_and_what_changed(life):
    assert ask(
        life,
        "select package_id, observed_date, changes, total_change_amount, is_estimated "
        "from bi.booking_history where booking_id = 'b' order by version_number",
    ) == [
        ("p1", date(2026, 8, 1), "first seen", D(150), True),
        ("p2", date(2026, 8, 2), "total, balance, guests, lines", D(-50), False),
        ("p3", date(2026, 8, 3), "total, balance, guests, lines", D(50), False),
        ("p4", date(2026, 8, 4), "total, balance, travel date, guests, lines", D(-50), False),
    ]
    assert ask(
        life, "select valid_from, valid_to from bi.booking_history where package_id = 'p2'"
    ) == [(datetime(2026, 8, 3, 7, tzinfo=UTC), datetime(2026, 8, 4, 7, tzinfo=UTC))]


def test_a_line_that_was_removed_restored_and_cancelled_shows_as_each(life):
    removed = "select line_item_id, removed_date, net_sales_amount from bi.removed_items"
    assert ask(life, removed) == [("2", date(2026, 8, 2), D(50))]
    assert ask(
        life,
        "select cancelled_booking_count, cancelled_line_count, cancelled_sales_rate, "
        "removed_line_count from bi.cancellations where booked_month = '2026-07-01'",
    ) == [(0, 1, D("0.3333"), 1)]


def test_pickup_follows_a_moved_date_and_marks_what_predates_the_bootstrap(life):
    assert ask(
        life,
        "select pickup_date::varchar, day(travel_date), guest_count, is_estimated "
        "from bi.booking_pickup where year(travel_date) = 2026 order by all",
    ) == [
        ("2026-07-01", 20, 2, True),
        ("2026-07-01", 21, 1, True),
        ("2026-08-02", 21, -1, False),
        ("2026-08-03", 21, 1, False),
        ("2026-08-04", 20, -2, False),
        ("2026-08-04", 21, -1, False),
        ("2026-08-04", 25, 2, False),
    ]


def test_facts_stay_right_when_only_a_dimension_changes(life):
    assert ask(
        life,
        "select offering_id, offering_name, is_resolved, net_sales_amount "
        "from bi.fct_booking_items join bi.dim_offerings using (offering_key) order by 1",
    ) == [
        ("activity:1", "Orcas", True, D(100)),
        ("activity:2", "Offering activity:2", False, D(0)),
        ("pass:7", "Orcas", True, D(9)),
    ]


def test_data_quality_lists_what_does_not_add_up_and_nothing_else(life):
    assert ask(
        life,
        "select check_name, found_value, stated_amount, computed_amount from bi.data_quality "
        "order by all",
    ) == [
        ("balance_against_transactions", None, D(10), D(-99990)),
        ("booking_status", "Limbo", None, None),
        ("offering", "life|activity:2", D(0), None),
        ("processed_amount_against_rate", "t", D("67500.01"), D(67500)),
        ("subtotal_against_items", None, D(10), D(9)),
        ("tax_against_tax_rows", None, D(0), D(1)),
        ("travel_date", "9999-12-31", None, None),
    ]


def test_the_calendar_follows_the_fiscal_year_and_ignores_a_placeholder_date(life):
    assert ask(life, "select count(*) from bi.dim_dates") == [(365,)]
    assert ask(
        life,
        "select fiscal_year, fiscal_quarter, fiscal_month, weekday_name, week_start_date::varchar "
        "from bi.dim_dates where date_day in ('2026-03-31', '2026-04-01') order by date_day",
    ) == [(2026, 4, 12, "Tue", "2026-03-30"), (2027, 1, 1, "Wed", "2026-03-30")]


def test_erasure_can_follow_a_booking_to_its_billed_ticket_and_its_billed_memo(warehouse):
    assert warehouse.query(
        "select booking_id, split_part(item_key, '|', 2) from intermediate.booking_mentions "
        "where kind = 'bsp-agtdata' order by file_row"
    ) == [("1", "document"), ("1", "memo")]


def test_the_unit_tests_pass_and_a_night_does_not_pay_for_them(life, tmp_path):
    assert "unit_test" not in (life.folder / "target/run_results.json").read_text()
    project = life.copy(tmp_path / "copy")

    project.dbt("test", "--resource-type", "unit_test", "--vars", "{unit_tests: true}").ok()

    assert (project.folder / "target/run_results.json").read_text().count('"unit_test.') >= 5


@pytest.mark.slow
def test_every_cookbook_query_finds_something_in_a_simulated_operator(project):
    demo_feed.write(
        project.folder / "feed", bookings=3000, nights=6, seed=1, end=date(2026, 8, 1), changes=60
    )
    project.run("loader", "run", "--source", "feed").ok()

    queries = cookbook.queries()
    assert len(queries) == cookbook.PAGE.read_text().count("```sql") >= 10
    assert [title for title, sql in queries.items() if not ask(project, sql)] == []
    assert ask(project, "select distinct check_name from bi.data_quality") == [("agent",)]
