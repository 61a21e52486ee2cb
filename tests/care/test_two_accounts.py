"""A data folder that its owner has opened to a group."""

import json
import os
import stat
import sys
import tempfile
import traceback
from pathlib import Path

import pytest

from loader.base import files
from loader.landing import kinds
from support.imports import imported, submit, write_csv
from support.product import Result

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX permissions")

MAKER, CHECKER, GROUP = 61001, 61002, 61000
JOURNAL = [
    {"journal_id": "J1", "date": "2026-08-01", "account": "1000", "amount": amount}
    for amount in ("5.00", "-5.00")
]


def open_to_group(data, group=-1):
    for path in [data, *data.rglob("*")]:
        os.chown(path, -1, group)
        path.chmod(0o2770 if path.is_dir() else 0o660)


def modes(folder):
    return {stat.S_IMODE(path.stat().st_mode) for path in [folder, *folder.rglob("*")]}


def as_user(uid, product, *arguments, env=None):
    """In a fork, since another account may not be able to read this Python."""
    reading, writing = os.pipe()
    if not (child := os.fork()):
        try:
            os.setgroups([GROUP]), os.setgid(uid), os.setuid(uid)
            files.write_privately()
            told = vars(product.loader(*arguments, env=env))
        except BaseException:
            told = vars(Result(99, "", traceback.format_exc()))
        os.write(writing, json.dumps(told).encode())
        os._exit(0)
    os.close(writing)
    with os.fdopen(reading) as pipe:
        result = Result(**json.load(pipe))
    os.waitpid(child, 0)
    return result


def test_all_inside_is_the_groups_and_all_outside_stays_private(pulled, feed, person):
    open_to_group(pulled.data)
    for name in ("writer.lock", "writer.turn.lock", "status.json"):
        (pulled.data / name).unlink()
    person.onboard(pulled)
    pulled.loader("erase", "--customer", "7", "--yes").ok()
    pulled.loader("backup", "data/backups/").ok()
    pulled.loader("backup", "outside/nightly/saved.zip").ok()
    pulled.loader("restore", "outside/nightly/saved.zip", "--replace").ok()
    pulled.pull(feed)
    assert modes(pulled.data) == {0o2770, 0o660}
    assert modes(pulled.folder / "outside") == {0o700, 0o600}


@pytest.mark.parametrize("mode", [0o770, 0o2775, 0o2750])
def test_any_other_mode_is_closed(pulled, feed, mode):
    pulled.data.chmod(mode)
    pulled.pull(feed)
    assert modes(pulled.data) == {0o700, 0o600}


@pytest.mark.skipif(sys.platform == "win32" or os.geteuid() != 0, reason="needs root")
def test_one_account_imports_and_only_another_can_approve(pulled, feed):
    if not all(path.stat().st_mode & stat.S_IXOTH for path in kinds.SHIPPED.parents):
        pytest.skip("other accounts cannot read this checkout")
    with tempfile.TemporaryDirectory() as place:
        Path(place).chmod(0o755)
        books = pulled.copy(Path(place) / "books")
        # Loads all that the forks will import.
        imported(pulled, "manual-journal", JOURNAL)
        submit(pulled, "manual-journal", JOURNAL, "--dry-run")
        pulled.loader("approve", 1, "--yes"), pulled.loader("erase", "--customer", "7", "--yes")
        books.folder.chmod(0o755)
        write_csv(books.folder / "journal.csv", JOURNAL).chmod(0o644)
        open_to_group(books.data, GROUP)

        as_user(MAKER, books, "import", "manual-journal", "journal.csv").ok()
        posing = dict.fromkeys(("USER", "LOGNAME", "SUDO_USER"), str(CHECKER))
        refused = as_user(MAKER, books, "approve", 1, "--yes", env=posing)
        assert refused.status == 1 and "cannot approve it" in refused.stderr
        as_user(MAKER, books, "erase", "--customer", "7", "--yes").ok()
        as_user(CHECKER, books, "approve", 1, "--yes").ok()

        decided = books.query("select status, created_by, decided_by from ops.import_runs")
        assert decided == [("committed", str(MAKER), str(CHECKER))]
        assert modes(books.data) == {0o2770, 0o660}
