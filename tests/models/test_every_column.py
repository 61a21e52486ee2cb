"""Every column of Zaui's guide that is not personal reaches a mart."""

from datetime import date, time

import pytest

from support.faults import PUBLISHED
from support.stories import DISTINCT_VALUES


@pytest.fixture(scope="module")
def columns(only):
    return only("columns")


def test_each_value_is_found_in_a_mart(columns):
    tables = columns.tables("bi", file=PUBLISHED)
    found = [value for rows in tables.values() for row in rows for value in row]

    assert len(DISTINCT_VALUES) > 70
    assert [name for name, value in DISTINCT_VALUES.items() if value not in found] == []


def test_two_sailings_of_a_day_are_two_departures_and_an_option_follows_its_line(columns):
    assert columns.query(
        "select travel_date, travel_time, guest_count, adult_count, child_count from bi.departures "
        "where offering_name = 'Offering activity:1' order by all"
    ) == [(date(2026, 8, 20), time(9, 30), 3, 2, 1), (date(2026, 8, 20), time(14), 1, 1, 0)]
    assert columns.query(
        "select travel_time, adult_count from bi.fct_booking_items where line_item_id = 'lunch'"
    ) == [(time(9, 30), 0)]
    assert columns.query("select booked_time from bi.fct_bookings where booking_id = 'b'") == [
        (time(12),)
    ]


def test_every_declared_primary_key_is_one(warehouse):
    declared = "select name, primary_key from meta.marts where primary_key != []"
    keys = dict(warehouse.query(declared, file=PUBLISHED))
    assert len(keys) > 12
    for name, key in keys.items():
        filled = " and ".join(f"{column} is not null" for column in key)
        repeats = f"select count(*) - count(distinct ({', '.join(key)})) filter ({filled})"
        assert warehouse.query(f"{repeats} from {name}") == [(0,)], name
