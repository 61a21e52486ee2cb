"""A backlog is landed two packages at a time, with the result of landing them one by one."""

import random

import pytest

from loader.pull import backlog
from support.packages import booking, item
from support.product import Product

NIGHTS = 9
LOG = """
    select package_id, processing_result, error_code, load_id, loaded_count, warnings
    from ops.attempts where package_id is not null order by attempt_id
"""


def nights(feed, rng):
    """Some have a new column or dataset, and one may be damaged in its rows or in its bytes."""
    feed.bootstrap(bookings=[booking("0")])
    for night in range(1, NIGHTS + 1):
        keys = [f"{night}-{n}" for n in range(rng.choice([1, 3, 400]))]
        sent = feed.daily(bookings=[*map(booking, keys)], booking_items=[item(keys[0], "1", "5")])
        if rng.random() < 0.3:
            name = rng.choice(["waivers", "notes"])
            sent.files[f"{name}.csv"] = (f"id,{rng.choice('abc')}\r\n1,{night}\r\n".encode(), 1)
        if rng.random() < 0.3:
            header, *rows = sent.files["bookings.csv"][0].decode().splitlines()
            lines = [f"{header},new{rng.choice('ab')}", *(f"{row},{night}" for row in rows)]
            sent.files["bookings.csv"] = ("\r\n".join([*lines, ""]).encode(), len(rows))
    damaged, fault = rng.choice(feed.packages[1:]), rng.choice(["none", "count", "checksum"])
    if fault == "count":
        damaged.entries["booking_items.csv"] = {"recordCount": 2}
    if fault == "checksum":
        damaged.listing["sha256"] = "0" * 64


@pytest.mark.parametrize("seed", range(5))
def test_a_backlog_gives_the_same_rows_log_and_error(tmp_path, feed, monkeypatch, seed):
    nights(feed, random.Random(seed))
    together, alone = Product(tmp_path / "together"), Product(tmp_path / "alone")
    result = together.loader("pull", "--json", "--source", feed.publish())
    monkeypatch.setattr(backlog, "commit", lambda *_: False)
    expected = alone.loader("pull", "--json", "--source", feed.folder)
    assert (result.status, result.json) == (expected.status, expected.json)
    assert together.tables("raw") == alone.tables("raw")
    assert together.query(LOG) == alone.query(LOG)
    assert together.leftovers() == []


def test_plain_nights_all_take_the_shortcut(product, feed, monkeypatch):
    taken, begin = [], backlog._LogInLine.begin_load
    monkeypatch.setattr(backlog._LogInLine, "begin_load", lambda *a: taken.append(a) or begin(*a))
    feed.bootstrap()
    for night in range(NIGHTS):
        feed.daily(bookings=[booking(str(night))])
    product.pull(feed)
    landed = product.query("select _load_id, bookingId from raw.bookings order by 1")
    assert (landed, len(taken)) == ([(n + 2, str(n)) for n in range(NIGHTS)], NIGHTS)
