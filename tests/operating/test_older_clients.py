"""The published file, opened with the real DuckDB 1.4 that `make test-slow` installs."""

import json
import sys
from unittest import mock

import pytest

from loader.warehouse import rewrite
from support.faults import PUBLISHED
from support.packages import booking
from support.product import ROOT

pytestmark = pytest.mark.slow

OLDER = ROOT / ".venv/duckdb-1.4"
READ_ALL = """
import duckdb, json, sys
published = duckdb.connect(sys.argv[1], read_only=True)
published.execute("set TimeZone = 'UTC'")
names = published.execute("select table_schema || '.' || table_name from information_schema.tables")
rows = {
    name: published.execute(f"select columns(*)::varchar from {name} order by all").fetchall()
    for (name,) in names.fetchall()
}
print(json.dumps([duckdb.__version__, rows]))
"""


def read_with_1_4(project):
    """Every table and view, which must be just as our own DuckDB reads them."""
    assert OLDER.exists(), "Run `make .venv/duckdb-1.4` first."
    command = [sys.executable, "-c", READ_ALL, project.data / PUBLISHED]
    version, rows = project.run(*command, env={"PYTHONPATH": str(OLDER)}).ok().json
    assert version.startswith("1.4.")
    assert rows == project.run(*command).ok().json[1]
    return rows


def test_a_first_and_a_later_night_can_be_read(running):
    assert len(read_with_1_4(running)["bi.fct_bookings"]) == 3
    running.feed.daily(bookings=[booking("4")])
    running.feed.publish()

    running.loader("run").ok()

    assert len(read_with_1_4(running)["bi.fct_bookings"]) == 4


def test_a_file_in_the_newer_format_is_not_the_start_of_the_next(running):
    with mock.patch.object(rewrite, "FOR_OLDER_CLIENTS", ""):
        (running.data / PUBLISHED).unlink()
        running.loader("publish").ok()
    with pytest.raises(AssertionError, match="version"):
        read_with_1_4(running)

    running.loader("publish").ok()

    assert len(read_with_1_4(running)["bi.fct_bookings"]) == 3


def test_a_file_that_an_erasure_rewrote_can_be_read(running):
    running.configure("[publish]\npersonal_data = true")
    running.loader("publish").ok()
    assert read_with_1_4(running)["bi.contacts"] == [["1", "7", "7@example.com"]]

    running.loader("erase", "--customer", "7", "--yes").ok()

    assert read_with_1_4(running)["bi.contacts"] == [["1", "7", None]]


def test_a_column_of_a_newer_type_is_published_as_json(running):
    running.execute(
        "create or replace table bi.contacts as select {'a': 1}::variant as loose, (1, 'b') as pair"
    )

    running.loader("publish").ok()

    [values] = read_with_1_4(running)["bi.contacts"]
    assert list(map(json.loads, values)) == [{"a": 1}, [1, "b"]]
