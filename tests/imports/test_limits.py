"""A small or shapeless file must not take all the memory, nor hold up the files behind it."""

import json

import duckdb
import pytest

from loader.imports.staging import staged_file
from support import receiving
from support.reading import Stager

LONG = "x" * 300_000


@pytest.mark.parametrize(
    ("kind", "name", "make", "cause"),
    [
        ("customer-status", "a.json", lambda: "[" + "0," * 4_000_000 + "0]", "3,000,000 values"),
        ("customer-status", "a.json", lambda: json.dumps([{LONG: {"a": 1}}]), "path is longer"),
        ("approval-thresholds", "a.yaml", lambda: f"- &a {LONG}\n" + "- *a\n" * 999, "10 MB"),
        ("fx-rates", "a.xml", lambda: "<r>" + "<a/>" * 3_000_000 + "</r>", "tags and attributes"),
        ("customers", "a.csv", lambda: ",".join(map(str, range(100_000))) + "\n", "500 columns"),
        ("customers", "a.csv", lambda: "A rather long name of a column," * 100_000, "500 columns"),
        (
            "customer-status",
            "a.json",
            lambda: json.dumps([dict.fromkeys(range(100_000))]),
            "500 columns",
        ),
    ],
)
def test_a_file_past_a_limit_is_refused_by_its_name(tmp_path, kind, name, make, cause):
    assert cause in Stager(tmp_path).refusal(kind, make(), name).cause


@pytest.mark.parametrize("failure", [MemoryError, duckdb.OutOfMemoryException, KeyError])
def test_a_message_that_cannot_be_read_is_set_aside(pulled, monkeypatch, failure):
    stage = staged_file.stage

    def fail(connection, opened, work):
        if b"evt_bad" in opened.source.path.read_bytes():
            raise failure
        return stage(connection, opened, work)

    monkeypatch.setattr(staged_file, "stage", fail)
    with receiving.serving(pulled) as client:
        assert all(client.signed("stripe", receiving.charged(key)).ok for key in ("bad", "good"))

    first, second = receiving.collect(pulled), receiving.collect(pulled)

    assert [outcome.run.status for outcome in first.outcomes] == ["rejected", "committed"]
    assert len(first.errors) == 1 and not second.errors and not receiving.waiting(pulled)
    assert any(b"evt_bad" in path.read_bytes() for path in pulled.data.glob("archive/*/*"))
