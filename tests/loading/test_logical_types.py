"""What passes a check casts to exactly what Python reads, and no valid value is refused."""

from datetime import UTC, date, datetime, time, timedelta, timezone
from decimal import Decimal

import duckdb
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from loader.landing.logical_types import PACKAGE_TYPES, TYPES


def microseconds(text):
    return (datetime.fromisoformat(text) - datetime(1970, 1, 1, tzinfo=UTC)) // timedelta.resolution


def decimals(digits, scale):
    units = st.integers(1 - 10**digits, 10**digits - 1)
    return st.builds(lambda n, zeros: f"{Decimal(f'{n}e-{scale}'):f}" + "0" * zeros, units, FEW)


FEW = st.integers(0, 30)
ZONES = st.integers(-14 * 60, 14 * 60).map(lambda minutes: timezone(timedelta(minutes=minutes)))
NUMBER = r"[+-]?0{0,40}[0-9]{0,21}(\.[0-9]{0,19}0{0,40})?"
DAY = r"[0-9]{4}-(0[0-9]|1[0-3])-[0-3][0-9]"
CLOCK = r"[0-2][0-9]:[0-6][0-9](:[0-6][0-9](\.[0-9]{1,9})?)?"
# For each type: Python's reading, valid values, and forms on both sides of the check.
CASES = {
    "integer": (int, st.integers(-999_999_999, 999_999_999).map(str), NUMBER),
    "money": (Decimal, decimals(18, 6), NUMBER),
    "precise": (Decimal, decimals(38, 18), NUMBER),
    "boolean": (
        lambda text: text.lower() == "true",
        st.sampled_from(["true", "false"]),
        "TRUE|t|1",
    ),
    "date": (date.fromisoformat, st.dates().map(str), DAY),
    "time": (time.fromisoformat, st.times().map(lambda at: at.isoformat("seconds")), CLOCK),
    "timestamp": (
        microseconds,
        st.datetimes(timezones=ZONES).map(datetime.isoformat),
        rf"{DAY}[T ]{CLOCK}(Z|[+-][01][0-9](:?[0-5][0-9])?)",
    ),
}


@pytest.fixture(scope="module")
def connection():
    with duckdb.connect() as connection:
        yield connection


def admitted(connection, name, values, types=PACKAGE_TYPES):
    kind = types[name]
    cast = f"try_cast(v as {kind.sql_type})"
    cast = "epoch_us(try_cast(v as timestamptz))" if name == "timestamp" else cast
    check = kind.check.replace("{}", "v")
    query = f"select v, {cast} from unnest(?::varchar[]) as sent(v) where {check}"
    return dict(connection.execute(query, [values]).fetchall())


@pytest.mark.parametrize("name", CASES)
@settings(max_examples=30)
@given(data=st.data())
def test_valid_values_pass_and_whatever_passes_casts_exactly(connection, name, data):
    python, valid, form = CASES[name]
    good = data.draw(st.lists(valid, min_size=5))
    doubtful = data.draw(st.lists(st.from_regex(form, fullmatch=True), min_size=10))
    found = admitted(connection, name, good + doubtful)
    assert set(good) <= set(found)
    assert found == {text: None if "0000-00-00" in text else python(text) for text in found}


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("integer", ["1.5", "1_000", "0x10", "1e3", " 1", "1\n", "\u0661", "2147483648", "-"]),
        ("money", ["1.0000005", "1,000.00", "$1", "1e2", "NaN", ".", "1" * 13]),
        ("date", ["infinity", "2026-02-29", "1900-02-29", "0000-01-01", "2026-8-1"]),
        ("time", ["24:00:00", "12:00:60", "9:00:00"]),
        ("timestamp", ["2026-08-31T23:30:00", "2026-08-31", "epoch", "2026-08-31T23:30:00 PST"]),
        ("time_zone", ["PST", "UTC+3", "Mars/Olympus"]),
    ],
)
def test_forms_that_duckdb_would_guess_at_are_refused(connection, name, values):
    assert admitted(connection, name, values) == {}


@pytest.mark.parametrize("name", ["date", "timestamp"])
def test_zero_dates_pass_in_packages_only_and_partly_zero_ones_nowhere(connection, name):
    endings = ["", "Z", " 00:00:00", "T00:00", "T00:00:00Z", " 00:00:00.000000", "T00:00:00-07:00"]
    zeros = [f"0000-00-00{ending}" for ending in [*endings, " 00:00:00 +0000"]]
    partly = ["2026-00-00", "2026-08-00", "0000-08-01", "0000-00-01", "2026-00-00T00:00:00Z"]
    partly += ["0000-00-00 12:00:00", "0000-00-00T00:00:00.5Z", "0000-00-00 ", "0000-00-000"]
    assert set(admitted(connection, name, zeros + partly)) == set(zeros)
    assert admitted(connection, name, zeros + partly, TYPES) == {}


def test_money_in_imported_files_has_four_decimals(connection):
    found = admitted(connection, "money", ["1.0001", "1.00005", "1" * 13], TYPES)
    assert found == {"1.0001": Decimal("1.0001")}
