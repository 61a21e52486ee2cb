"""A command that fails is not timed as if it had worked."""

import pytest

from benchmarks.timing import Timings


def test_a_status_that_needs_attention_is_timed_but_one_that_fails_is_not(pulled):
    assert pulled.loader("status").status == 1
    Timings().run("Status", "", pulled.folder, "loader", "status")
    (pulled.data / "warehouse.duckdb").write_text("damaged")
    with pytest.raises(SystemExit, match="WAREHOUSE_UNREADABLE"):
        Timings().run("Status", "", pulled.folder, "loader", "status")
