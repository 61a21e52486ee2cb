import json
import random
import sys
import zipfile

import pytest

from loader.maintenance.backup import backup_file
from loader.warehouse import database
from support.packages import sha256
from support.product import Product


@pytest.fixture
def backup(loaded, tmp_path):
    loaded.loader("backup", tmp_path / "saved.zip").ok()
    return tmp_path / "saved.zip"


def state(product):
    tables = product.tables("raw", "ops")
    del tables["ops.audit"]
    return tables, product.query(
        "select table_name, column_name, data_type from information_schema.columns "
        "where table_schema in ('raw', 'ops') order by table_name, ordinal_position"
    )


def repack(backup, change):
    with zipfile.ZipFile(backup) as zipped:
        members = {name: zipped.read(name) for name in zipped.namelist()}
    manifest = json.loads(members[backup_file.MANIFEST])
    change(members, manifest)
    with zipfile.ZipFile(backup, "w") as zipped:
        for name, data in (members | {backup_file.MANIFEST: json.dumps(manifest)}).items():
            zipped.writestr(name, data)


def test_a_restored_warehouse_is_the_same_and_carries_on(loaded, backup, project, feed, person):
    project.loader("restore", backup).ok()
    assert state(project) == state(loaded)
    person.send(feed.daily, "b2")
    project.pull(feed)
    project.build("--select", "+fct_bookings", "--indirect-selection", "empty")
    assert project.query("select booking_id from bi.fct_bookings order by 1") == [("b1",), ("b2",)]
    assert loaded.query("from ops.audit where action = 'backup'")
    assert project.query("from ops.audit where action = 'restore'")


def test_a_backup_is_private_and_never_replaces_a_file(loaded, backup):
    before = backup.read_bytes()
    assert loaded.loader("backup", backup).status == 2
    assert backup.read_bytes() == before
    assert sys.platform == "win32" or backup.stat().st_mode & 0o077 == 0
    for _ in range(2):
        loaded.loader("backup", "nightly/").ok()
    assert [path.suffix for path in (loaded.folder / "nightly").iterdir()] == [".zip", ".zip"]


def test_a_backup_that_reads_back_differently_is_not_kept(loaded, monkeypatch):
    monkeypatch.setattr(backup_file, "fingerprint", lambda _, relation: relation)
    assert "BACKUP_INVALID" in loaded.loader("backup", "nightly/").stderr
    assert list((loaded.folder / "nightly").iterdir()) == []


def test_an_old_backup_does_not_bring_an_erased_person_back(loaded, backup, person):
    loaded.loader("erase", "--customer", "007", "--yes").ok()
    erased = state(loaded)
    assert "--replace" in loaded.loader("restore", backup).stderr
    loaded.loader("restore", backup, "--replace").ok()
    assert state(loaded) == erased
    assert person.traces(loaded.data) == set()


def test_an_unreadable_warehouse_is_replaced_only_when_asked(loaded, backup):
    before = state(loaded)
    (loaded.data / "warehouse.duckdb").write_bytes(b"rubble" * 5000)
    assert loaded.loader("restore", backup).status == 2
    assert "loader erase" in loaded.loader("restore", backup, "--replace").ok().stderr
    assert state(loaded) == before


def test_a_dry_run_changes_nothing(backup, tmp_path):
    empty = Product(tmp_path / "empty")
    assert empty.loader("restore", backup, "--dry-run", "--json").json["rows"]["raw.notes"] == 1
    assert list(empty.folder.iterdir()) == []


def test_an_older_backup_is_migrated(loaded, backup, tmp_path, monkeypatch):
    script = tmp_path / "next.sql"
    script.write_text("alter table ops.packages rename run_id to export_run_id")
    monkeypatch.setattr(database, "MIGRATIONS", [*database.MIGRATIONS, script])
    later = Product(tmp_path / "later")
    later.loader("restore", backup).ok()
    assert later.query("select package_id, export_run_id from ops.packages") == [("p1", None)]


def not_parquet(members, manifest):
    members["raw/taxes.parquet"] = b"junk"
    manifest["tables"][-1].update(size_bytes=4, sha256=sha256(b"junk"))


def without_the_first_table(members, manifest):
    del members[f"ops/{manifest['tables'].pop(0)['name']}.parquet"]


def test_an_altered_backup_is_refused_and_the_warehouse_kept(loaded, backup):
    before, whole = state(loaded), backup.read_bytes()

    def refusal(change):
        backup.write_bytes(whole)
        repack(backup, change)
        return loaded.loader("restore", backup, "--replace", "--json").json["error"]["code"]

    damages = [
        lambda members, _: members.pop("raw/notes.parquet"),
        lambda _, manifest: manifest["tables"].pop(),
        lambda _, manifest: manifest["tables"][-1].update(sha256="0"),
        lambda _, manifest: manifest["tables"][-1].update(row_count=9),
        lambda _, manifest: manifest.clear(),
        not_parquet,
        without_the_first_table,
    ]
    assert list(map(refusal, damages)) == ["BACKUP_INVALID"] * len(damages)
    newer = refusal(lambda _, manifest: manifest.update(warehouse_format=99))
    assert newer == "WAREHOUSE_FORMAT_NEWER"
    assert state(loaded) == before


def test_a_foreign_cut_or_corrupted_file_is_refused(loaded, backup, feed):
    whole, rng = backup.read_bytes(), random.Random(1)
    holes = [rng.randrange(len(whole) - 300) for _ in range(6)]
    corrupted = [whole[:at] + rng.randbytes(300) + whole[at + 300 :] for at in holes]
    for data in [b"", feed.packages[0].zipped(), whole[:-40], whole[500:], *corrupted]:
        backup.write_bytes(data)
        refused = loaded.loader("restore", backup, "--dry-run")
        assert refused.status == 1 and "BACKUP_INVALID" in refused.stderr
