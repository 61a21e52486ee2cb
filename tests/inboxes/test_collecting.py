import os
from unittest import mock

import pytest

from loader.collect.inboxes import folders
from loader.landing import kinds
from support.imports import as_account, zipped


@pytest.fixture
def fetched(monkeypatch):
    names, fetch = [], folders.FolderInbox.fetch
    monkeypatch.setattr(
        folders.FolderInbox, "fetch", lambda *call: names.append(call[1].name) or fetch(*call)
    )
    return names


def test_files_are_taken_oldest_first_and_once_and_left_as_they_were(site, fetched):
    site.inbox('pattern = "*.csv"\nvalues = { site = "north" }')
    paths = [site.drop("z.csv", 1, age=900), site.drop("a9.CSV", 2), site.drop("a10.csv", 3)]
    for path in paths[1:]:
        os.utime(path, (paths[0].stat().st_mtime + 1,) * 2)
    site.drop("notes.txt", 4)
    before = [(path.read_bytes(), path.stat().st_mtime) for path in paths]

    assert site.taken() == [(name, "committed") for name in ("z.csv", "a9.CSV", "a10.csv")]
    assert site.loader("collect").ok().stdout == "Inbox meter: 3 seen before.\n"

    assert fetched == ["z.csv", "a9.CSV", "a10.csv"]
    assert site.query("select distinct site from raw.import_readings") == [("north",)]
    assert [(path.read_bytes(), path.stat().st_mtime) for path in paths] == before
    assert site.hook.titles() == ["readings committed"] * 3


def test_files_in_the_making_are_left_for_later(site, monkeypatch):
    site.inbox()
    for name in (".hidden.csv", "~$book.xlsx", "a.csv.part", "a.TMP", "a.csv~", "Thumbs.db"):
        site.drop(name, 1)
    site.drop("fresh.csv", 1, age=0)
    growing = site.drop("growing.csv", 1, age=-7200)
    site.drop("from-a-fast-clock.csv", 1, age=-7200)
    waits = []
    sleep = lambda seconds: waits.append(seconds) or growing.write_text("number\n1\n2")  # noqa: E731
    monkeypatch.setattr(
        folders, "time", type("Clock", (), {"time": folders.time.time, "sleep": sleep})
    )

    [inbox] = site.collect().ok().json["inboxes"]

    assert [run["file"] for run in inbox["runs"]] == ["from-a-fast-clock.csv"]
    assert (inbox["unfinished"], waits) == (["fresh.csv", "growing.csv"], [30])


def test_a_held_file_lands_once_the_one_before_it_has(site, fetched):
    site.inbox()
    site.drop("third.csv", 3, age=900)
    assert [site.collect().status, site.collect().status] == [1, 0]
    assert fetched == ["third.csv"]

    site.drop("first.csv", 1, age=800)
    assert site.taken() == [("first.csv", "committed")]
    site.drop("fourth.csv", 4, age=700)
    site.drop("second.csv", 2, age=600)
    done = site.collect().ok().json["inboxes"][0]

    assert [run["file"] for run in done["runs"]] == ["second.csv", "third.csv", "fourth.csv"]
    assert site.statuses() == ["rejected", "committed", "rejected", *["committed"] * 3]
    assert [title for title in site.hook.titles() if "committed" not in title] == [
        "inbox meter: file refused in run 1",
        "recovered from inbox meter: file refused in run 1",
    ]


def test_a_refused_file_stops_nothing_alerts_once_and_shows_until_it_is_mended(site, fetched):
    site.inbox('[inboxes.gone]\nkind = "readings"\nlocation = "SECRET"')
    site.drop("bad-name.csv", text="count\n1\n", age=7200)
    site.drop("good.csv", 1)

    first, second = site.night(), site.night()

    assert [(e["inbox"], e["code"]) for e in first.json["errors"]] == [
        ("meter", "IMPORT_SCHEMA_MISMATCH"),
        ("gone", "SOURCE_UNAVAILABLE"),
    ]
    assert (first.status, site.builds) == (1, [["rejected", "committed"]] * 2)
    assert second.json["inboxes"][0]["refused"] == [
        {"file": "bad-name.csv", "run_id": 1, "code": "IMPORT_SCHEMA_MISMATCH"}
    ]
    assert fetched == ["bad-name.csv", "good.csv"]
    assert site.hook.titles()[1:] == ["inbox meter: file refused in run 1 (and 1 more)"]
    assert "bad-name" not in str(site.hook.messages)
    assert "SECRET" not in first.output + str(site.hook.messages)
    assert "! Run 1: IMPORT_SCHEMA_MISMATCH" in site.loader("status").stdout

    site.inbox('mapping = "m"\n[mappings.m]\ncolumns = { number = "count" }')
    assert site.taken() == [("bad-name.csv", "committed")]
    assert site.loader("status", "--json").json["inboxes"][0]["problems"] == []


def test_a_refused_file_can_be_retried_or_imported_by_hand(site):
    site.inbox()
    path = site.drop("a.csv", 5)
    assert [site.collect().status, site.collect("--retry").status] == [1, 1]
    site.loader("import", "readings", path, "--accept-mismatch", "A new meter").ok()

    assert site.collect().ok().json["inboxes"][0]["refused"] == []
    assert site.statuses() == ["rejected", "committed"]


def test_a_reversed_file_comes_back_only_when_its_own_settings_change(site):
    site.inbox()
    site.drop("a.csv", 1)
    site.taken()
    site.inbox('values = { site = "north" }')
    assert site.taken() == []
    site.loader("reverse", 1, "--reason", "Wrong site").ok()
    site.drop("a.csv", 1, age=60)
    site.drop("copy.csv", 1)
    assert site.taken() == []

    site.inbox('values = { site = "south" }')
    assert site.taken() == [("copy.csv", "committed")]


def test_approval_applies_and_an_upgrade_does_not_bring_a_declined_file_back(site, monkeypatch):
    site.inbox(kind="approval-thresholds")
    site.drop("a.csv", text="kind,max_rows\n*,5\n")
    assert site.taken() == [("a.csv", "staged")]
    with as_account("checker"):
        site.loader("decline", 1, "--reason", "No").ok()
    shipped = kinds.named("approval-thresholds")
    newer = kinds.msgspec.structs.replace(shipped, size_limit_mb=99)
    monkeypatch.setattr(kinds, "named", lambda _: newer)

    assert site.taken() == []


def test_a_file_over_the_limit_is_never_copied_until_the_limit_is_raised(site, fetched):
    site.inbox('pattern = "*/*"\n[imports.size_limits_mb]\nreadings = 0.000001')
    site.drop("2026/a.csv", 1)
    assert site.collect().json["errors"][0]["code"] == "IMPORT_FILE_TOO_LARGE"
    assert (site.collect().status, fetched) == (0, [])

    site.inbox('pattern = "*/*"')
    assert site.taken() == [("2026/a.csv", "committed")]


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"kind": "reading"}, "Did you mean readings?"),
        ({"settings": 'organization = "2"'}, "Set `organization` to one of: 1."),
        ({"settings": 'values = { colour = "red" }'}, "The columns are: number, site."),
        ({"settings": 'pattern = "**/*"'}, "each level"),
        ({"location": None}, "one of `location` and `location_env`"),
        ({"location": "ftp://127.0.0.1/SECRET"}, "start with sftp://"),
    ],
)
def test_wrong_settings_are_named(site, settings, words):
    site.inbox(**settings)
    result = site.collect()
    assert (result.status, words in result.stderr) == (2, True)


def test_a_zip_is_opened_until_every_file_in_it_is_settled(site, fetched):
    def drop(name, *numbers, age, **more):
        path = site.drop(name, text="", age=age)
        when = path.stat().st_mtime
        path.write_bytes(zipped({f"{n}.csv": f"number\n{n}\n" for n in numbers} | more))
        os.utime(path, (when, when))

    site.inbox()
    drop("a.zip", 1, 3, age=900)
    drop("b.dat", 1, 2, age=800, note="Hello")

    assert dict(site.taken()) == {
        "a.zip/1.csv": "committed",
        "b.dat/2.csv": "committed",
        "b.dat/note": "rejected",
        "a.zip/3.csv": "committed",
    }
    [inbox] = site.collect().ok().json["inboxes"]
    assert (inbox["runs"], [each["file"] for each in inbox["refused"]]) == ([], ["b.dat/note"])
    site.inbox('ignore = ["*/note"]')
    assert [site.collect().ok().json["inboxes"][0]["refused"] for _ in range(2)] == [[], []]
    assert fetched == ["a.zip", "b.dat", "b.dat", "b.dat"]


def test_a_failed_fetch_of_a_zip_is_no_recovery_for_the_refused_file_in_it(site):
    site.inbox("settle_seconds = 0")
    site.drop("a.zip", text="").write_bytes(zipped({"1.csv": "number\n1\n", "note": "Hello"}))
    site.collect()
    told = site.hook.titles()
    assert any("file refused" in title for title in told)

    with mock.patch.object(folders.FolderInbox, "fetch", side_effect=OSError(28, "Full")):
        assert site.collect().status == 75
    site.collect().ok()

    assert site.hook.titles() == told
