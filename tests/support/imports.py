"""Imports files as a maker and a checker do."""

import csv
import io
import uuid
import zipfile
from unittest import mock


def write_csv(path, rows):
    with path.open("w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, list(dict.fromkeys(key for row in rows for key in row)))
        writer.writeheader()
        writer.writerows(rows)
    return path


def zipped(members, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(data := io.BytesIO(), "w", method) as packed:
        for name, content in members.items():
            packed.writestr(name, content)
    return data.getvalue()


def as_account(name):
    return mock.patch("loader.warehouse.audit.account", return_value=name)


def submit(product, kind, rows, *options):
    """`rows` are dictionaries, or a file's path."""
    if isinstance(rows, list):
        rows = write_csv(product.folder / f"{uuid.uuid4().hex}.csv", rows)
    return product.loader("import", kind, rows, "--json", *options)


def imported(product, kind, rows, *options):
    """Import, and approve if need be. Returns the run's ID."""
    return _approved(product, submit(product, kind, rows, *options).ok().json["runs"][0])


def reversed_run(product, run_id):
    done = product.loader("reverse", run_id, "--reason", "A mistake", "--json").ok()
    return _approved(product, done.json["run"])


def _approved(product, run):
    if run["status"] == "staged":
        with as_account("checker"):
            product.loader("approve", run["run_id"], "--yes").ok()
    return run["run_id"]
