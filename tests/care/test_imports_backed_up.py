import pytest
from care.test_backup import repack
from care.test_imports_erased import AIRLINE, ERASE, archived

from support.imports import imported
from support.packages import sha256
from support.product import Product


@pytest.fixture
def backup(pulled, person, tmp_path):
    person.onboard(pulled)
    saved = pulled.loader("backup", tmp_path / "saved.zip", "--json").ok().json
    assert [name for name in saved["rows"] if "raw.import" in name] == ["raw.import_customers"]
    return tmp_path / "saved.zip"


def test_imports_and_their_originals_come_back(pulled, backup, tmp_path):
    fresh = Product(tmp_path / "fresh")
    assert fresh.loader("restore", backup, "--json").ok().json["warnings"] == []
    assert archived(fresh) == [(pulled.folder / "Quixotewright.csv").read_bytes()]
    for table in ("raw.import_customers", "ops.import_runs", "ops.import_files"):
        assert fresh.query(f"from {table} order by all") == pulled.query(
            f"from {table} order by all"
        )
    assert imported(fresh, "airlines", AIRLINE) == 2


def test_erasures_are_applied_again_and_later_imports_are_kept(pulled, backup, person):
    imported(pulled, "airlines", AIRLINE)
    pulled.loader(*ERASE).ok()
    assert "--replace" in pulled.loader("restore", backup).stderr
    assert "1 import" in pulled.loader("restore", backup, "--replace").ok().stdout
    assert person.traces(pulled.data) == set()
    kept = "select run_id, redaction from ops.import_files where removed_at is null order by 1"
    assert pulled.query(kept) == [(1, "masked"), (2, None)]


def test_a_damaged_original_is_left_out_with_a_warning(pulled, backup):
    [original] = pulled.data.glob("archive/*/*")
    whole = original.read_bytes()
    original.write_bytes(b"rubble")
    assert original.name in pulled.loader("backup", "second.zip").ok().stderr
    assert "lacks 1 archived file" in pulled.loader("restore", "second.zip", "--replace").stderr
    pulled.loader("restore", backup, "--replace").ok()
    assert archived(pulled) == [whole]


def test_an_altered_or_misplaced_original_is_refused(backup, tmp_path):
    def altered(members, manifest):
        place = manifest["files"][0]["location"]
        members[place] = members[place].swapcase()

    def misplaced(members, manifest):
        place = f"archive/organization-1/../../../{sha256(b'x')}"
        members[place] = b"x"
        manifest["files"].append({"location": place, "size_bytes": 1})

    whole, fresh = backup.read_bytes(), Product(tmp_path / "fresh")
    for change in (altered, misplaced):
        backup.write_bytes(whole)
        repack(backup, change)
        assert "BACKUP_INVALID" in fresh.loader("restore", backup).stderr
        assert [p.name for p in fresh.folder.rglob("*") if p.suffix != ".lock"] == ["data"]
