"""Kills a command at a random moment, repeats it, and compares with an undisturbed one."""

import os
import shutil
import signal
import time
from contextlib import suppress

from support.imports import imported, write_csv
from support.product import Product

NAME = "Wilhelmina Quixotewright"
COMMANDS = {
    "import": ("import", "bank-statement", "next.csv"),
    "close": ("period", "close", "2026-06", "--accept", "Known open items"),
    "export": ("export", "business-central", "--start-date", "2026-06-01"),
    "erase": ("erase", "--customer", "old-1", "--yes"),
    "backup": ("backup", "backups/"),
    "restore": ("restore", "early.zip", "--replace"),
}
RECORDS = [
    "select * exclude (committed_at) from ops.packages",
    "select run_id, kind, status, load_id, accepted_count from ops.import_runs",
    "select run_id, sha256, redaction, is_redaction_due, removed_at is null from ops.import_files",
    "select batch_id, target, written_at is null from ops.export_batches",
    "select organization_id, customer_id from ops.erasures",
    *(f"from ops.{name}" for name in ("export_amounts", "export_rows", "export_choices")),
    *(f"from ops.{name}" for name in ("period_closes", "frozen_lines", "closed_balances")),
]


def lines(month, text):
    return [
        {"Date": f"2026-{month}-{n % 28 + 1:02}", "Amount": -n, "Text": text if n == 9 else "Rent"}
        for n in range(1, 3000)
    ]


def prepare(nights, folder):
    """A built project with a backup, and with an import and a batch that came after it."""
    project = Product(nights / "done").copy(folder)
    people = [{"customer_id": "old-1", "name": NAME}, {"customer_id": "old-2", "name": "Ida Rask"}]
    imported(project, "customers", write_csv(folder / "people.csv", people))
    project.loader("backup", "early.zip").ok()
    imported(project, "bank-statement", write_csv(folder / "bank.csv", lines("05", NAME)))
    rates = [
        {"date": f"{year}-{month:02}-{day:02}", "base": code, "quote": "CAD", "rate": "1.35"}
        for year in range(2022, 2028)
        for month in range(1, 13)
        for day in range(1, 29, 3)
        for code in ("USD", "EUR", "GBP", "AUD")
    ]
    imported(project, "fx-rates", rates)
    project.loader("run").ok()
    project.loader("export", "dataverse").ok()
    project.loader("export", "xero", "--start-date", "2026-07-01").ok()
    write_csv(folder / "next.csv", lines("07", "Fuel"))


def state(project):
    kept = [*project.data.glob("archive/*/*"), *project.data.glob("exports/*/batch-*/batch-*")]
    contents = [path.read_bytes() for path in project.data.rglob("*") if path.is_file()]
    return {
        "raw": project.tables("raw"),
        "records": [project.query(f"from ({query}) order by all") for query in RECORDS],
        "files": {path.relative_to(project.data): path.read_bytes() for path in kept},
        "packs": sorted(path.name for path in project.data.glob("exports/closes/*.xlsx")),
        "has_the_name": any(NAME.split()[1].encode() in content for content in contents),
    }


def survives(start, name, scratch, rng, points):
    command, undisturbed = COMMANDS[name], start.copy(scratch / "project")
    began = time.monotonic()
    undisturbed.run("loader", *command).ok()
    length, due = time.monotonic() - began, state(undisturbed)
    assert due["has_the_name"] == (name != "erase")
    killed = 0
    while killed < points:
        shutil.rmtree(scratch / "project")
        # Python is still starting during the first part.
        project, delay = start.copy(scratch / "project"), rng.uniform(0.2 * length, length)
        process = project.start("loader", *command, start_new_session=True)
        time.sleep(delay)
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.communicate()
        killed += process.returncode == -signal.SIGKILL
        length *= 1 if process.returncode else 0.9
        where = f"{name} killed after {delay:.3f} s"
        for backup in project.folder.glob("backups/*.zip"):
            project.loader("restore", backup, "--dry-run").ok()

        again = project.loader(*command)

        if name == "close" and "already closed" in again.output:
            again = project.loader("period", "pack", "2026-06")
        assert again.status == 0, f"{where}: {again.output}"
        assert state(project) == due, where
    print(f"{name}: {killed} kills")
