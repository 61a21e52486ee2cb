import contextlib
import os
import subprocess
import sys

import duckdb
import pytest

from loader.base import settings, sharing
from loader.nightly import pulling
from loader.warehouse import rewrite
from support.packages import Feed, customer

ERASE = ("erase", "--customer", "007", "--yes")
EMAILS = "select customerId, email from raw.customers order by _load_id, _row"


def publish_with_details(product):
    path = product.data / "published/marts.duckdb"
    path.parent.mkdir(exist_ok=True)
    product.execute(
        f"""
        attach '{path}' as marts; create schema marts.bi;
        create table marts.bi.people as
        select '1' as organization_id, customerId as customer_id, email from raw.customers
        """
    )
    return path


def test_an_erased_customer_leaves_every_file_and_does_not_come_back(running, person):
    people = "select customer_id, email, country_code from core.customers order by 1"
    money = running.query("from bi.fct_bookings order by all")
    assert person.traces(running.data) == person.details

    running.loader(*ERASE).ok()

    blanked = [("007", None, "CA"), ("7", "7@example.com", None)]
    assert person.traces(running.data) == set()
    assert running.query(people) == blanked
    assert running.query("from bi.fct_bookings order by all") == money

    person.send(running.feed.daily, "b2")
    running.feed.daily(customers=[customer("8")])
    running.feed.daily(customers=[{"customerId": "8"}])  # Redacted.
    running.pull(running.feed, "--name", "coast")
    running.build("--full-refresh", "--select", "+customers", "--indirect-selection", "empty")
    assert person.traces(running.data) == set()
    assert running.query(people) == [*blanked, ("8", None, None)]


def test_ids_and_amounts_stay_in_a_new_dataset(loaded, feed, person):
    loaded.loader(*ERASE).ok()
    person.send(feed.daily)
    loaded.pull(feed)
    kept = loaded.query("select noteId, customerId, note, feeAmount from raw.notes")
    assert kept == [("n1", "007", None, "5")] * 2
    assert person.traces(loaded.data) == set()


def test_the_same_id_in_another_organization_is_another_person(loaded, tmp_path):
    other = Feed(tmp_path / "other", "2")
    other.bootstrap(customers=[customer("007")])
    loaded.pull(other, "--name", "other")
    unclear = loaded.loader(*ERASE)
    assert unclear.status == 2 and "--organization" in unclear.stderr

    loaded.loader(*ERASE, "--organization", "1").ok()
    other.daily(customers=[customer("007")])
    loaded.pull(other, "--name", "other")

    theirs = ("007", "007@example.com")
    assert loaded.query(EMAILS) == [("007", None), ("7", "7@example.com"), theirs, theirs]


@pytest.mark.parametrize("who", [["07"], ["a@example.org"], ["007", "--organization", "2"]])
def test_an_unknown_customer_is_refused(loaded, who):
    refused = loaded.loader("erase", "--yes", "--json", "--customer", *who)
    assert refused.json["error"]["code"] == "CUSTOMER_UNKNOWN"
    assert "example.org" not in refused.output
    assert loaded.query("from ops.erasures") == []


def test_without_a_terminal_or_yes_it_only_shows_counts(loaded, person):
    shown = loaded.run("loader", "erase", "--customer", "007")
    assert shown.status == 2 and "raw.customers: 1 row" in shown.stderr
    assert not any(text in shown.output for text in person.details)
    assert loaded.query(EMAILS)[0] == ("007", person.row["email"])


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
@pytest.mark.parametrize(("answer", "erasures"), [(b"n\n", 0), (b"y\n", 1)])
def test_on_a_terminal_it_asks(loaded, answer, erasures):
    keyboard, terminal = os.openpty()
    os.write(keyboard, answer)
    command = [sys.executable, "-m", "loader", "erase", "--customer", "007"]
    subprocess.run(command, cwd=loaded.folder, stdin=terminal, capture_output=True, timeout=60)
    os.close(keyboard), os.close(terminal)
    assert len(loaded.query("from ops.erasures")) == erasures


def test_erasing_twice_lists_the_customer_once_and_audits_both(loaded):
    assert loaded.loader(*ERASE, "--json").json["rows"] == {"raw.customers": 1, "raw.notes": 1}
    assert loaded.loader(*ERASE, "--json").json["rows"] == {}
    assert loaded.query("select organization_id, customer_id from ops.erasures") == [("1", "007")]
    assert len(loaded.query("from ops.audit where action = 'erase'")) == 2


def test_a_column_that_a_build_marked_personal_is_blanked_in_a_users_table(loaded):
    loaded.execute(
        """
        create schema dbt_state; create schema mine;
        create table dbt_state.builds as
            select '{}' as relations, 'full_name, customer_id' as personal_columns;
        create table mine.vips as
        select 1 as organization_id, '007' as customer_id, 'W Q' as Full_Name, 9 as spent;
        create view mine.all_vips as from mine.vips
        """
    )
    loaded.loader(*ERASE).ok()
    assert loaded.query("from mine.all_vips") == [(1, "007", None, 9)]


def test_a_published_copy_with_no_personal_data_is_left_as_it_is(running):
    path = running.data / "published/marts.duckdb"
    assert running.query("from finance.unexported_lines", file="published/marts.duckdb")
    before = path.stat()
    running.loader(*ERASE).ok()
    assert (path.stat().st_ino, path.stat().st_mtime_ns) == (before.st_ino, before.st_mtime_ns)


def test_the_published_copy_is_rewritten_under_an_open_reader(loaded, person):
    path = publish_with_details(loaded)
    assert person.traces(path.parent)
    with duckdb.connect(str(path)):
        loaded.run("loader", *ERASE).ok()
    assert person.traces(loaded.data) == set()
    published = loaded.query("from bi.people order by all", file="published/marts.duckdb")
    assert published == [("1", "007", None), ("1", "7", "7@example.com")]


@pytest.mark.parametrize("step", [(rewrite, "compact"), (rewrite, "swap"), (sharing, "share")])
def test_upkeep_finishes_an_erasure_that_was_cut_short(loaded, person, monkeypatch, step):
    def die(*_):
        raise SystemExit(137)

    publish_with_details(loaded)
    with monkeypatch.context() as patch:
        patch.setattr(*step, die)
        assert loaded.loader(*ERASE).status == 137
    assert person.traces(loaded.data)

    with contextlib.chdir(loaded.folder):
        pulling.pull({}, settings.load(), loaded.data)
        pulling.pull({}, settings.load(), loaded.data)

    assert person.traces(loaded.data) == set()
    assert len(loaded.query("from ops.audit where action = 'wipe'")) == 1
