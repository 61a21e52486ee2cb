"""Blanks erased customers in the packages that wait to be loaded.

Deleting such a package would lose a night for good, so it is written again without the details.
Its record keeps each changed file's first size and checksum, to check against the manifest.
"""

import csv
import hashlib
import io
import zipfile
from collections.abc import Collection, Iterator
from pathlib import Path, PurePosixPath

from msgspec.structs import replace

from loader.base import files, scratch
from loader.base.errors import LoaderError
from loader.landing import personal_columns
from loader.landing.datasets import DATASETS
from loader.pull.archive import Archive
from loader.pull.held import store as held
from loader.warehouse.database import Connection


class _Unreadable(Exception):
    """The details in a package cannot be told from the rest."""


def naming(data: Path, customer: str) -> list[held.HeldPackage]:
    """The packages that hold details of a customer with this ID."""
    found = []
    held.replace_damaged_records(data)
    for package in held.packages(data):
        try:
            with Archive(package.path) as archive:
                found += [package] * bool(_members_with(archive, {customer}))
        except (LoaderError, OSError, _Unreadable):
            continue
    return found


def follow(connection: Connection, data: Path) -> list[str]:
    """Apply each erasure that a package has not had yet. Returns warnings."""
    warnings = []
    held.sweep(data)
    for package in held.packages(data):
        erased = connection.execute(
            "select customer_id from ops.erasures where ifnull(organization_id = ?, true)",
            [package.record.organization_id],
        ).fetchall()
        if due := {customer for (customer,) in erased} - set(package.record.erased):
            try:
                _blank(package, due, data)
            except (LoaderError, _Unreadable):
                held.discard(package)
                warnings.append(
                    f"The kept copy of {package.record.package_id or 'a package'} was deleted. It "
                    "is too damaged to load, or to erase a customer from. Ask Zaui to correct it."
                )
    return warnings


def _blank(package: held.HeldPackage, customers: set[str], data: Path) -> None:
    if not package.is_sound:
        raise _Unreadable
    record = replace(package.record, erased=sorted({*package.record.erased, *customers}))
    with scratch.folder(data) as work:
        draft, originals = work / "package.zip", {}
        with Archive(package.path) as archive:
            if not (changing := _members_with(archive, customers)):
                held.keep(data, record, package.path)
                return
            with zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as zipped:
                for name in archive.members:
                    with zipped.open(name, "w", force_zip64=True) as target:
                        if name in changing:
                            originals[name] = _measured(archive, name)
                            with io.TextIOWrapper(target, "utf-8", "surrogateescape", "") as text:
                                rows = _blanked(archive, name, customers)
                                csv.writer(text).writerows(row for row, _ in rows)
                        else:
                            target.writelines(archive.chunks(name))
        originals |= record.originals
        record = replace(record, stored_sha256=files.sha256(draft), originals=originals)
        held.keep(data, record, draft)


def _members_with(archive: Archive, customers: Collection[str]) -> list[str]:
    return [
        name
        for name in archive.members
        if name.lower().endswith(".csv")
        and any(is_changed for _, is_changed in _blanked(archive, name, customers))
    ]


def _blanked(
    archive: Archive, name: str, customers: Collection[str]
) -> Iterator[tuple[list[str], bool]]:
    """Each row without these customers' details, and whether that changed it."""
    dataset, rows = PurePosixPath(name.lower()).stem, held.csv_rows(archive, name)
    header = next(rows, [])
    declared = {c.lower(): c for c in DATASETS[dataset].columns} if dataset in DATASETS else {}
    names = [declared.get(cell.strip().lower(), cell.strip()) for cell in header]
    personal, key = personal_columns.in_raw(dataset, names), personal_columns.customer_key(names)
    if not key and dataset == "customers" and header:
        raise _Unreadable
    if not key or not personal:
        return
    yield header, False
    for row in rows:
        blanked = row
        if len(row) != len(names) and not set(row).isdisjoint(customers):
            blanked = [""] * len(row)  # Its values are shifted, so any of them can be personal.
        elif len(row) == len(names) and row[names.index(key)] in customers:
            blanked = ["" if c in personal else cell for c, cell in zip(names, row, strict=True)]
        yield blanked, blanked != row


def _measured(archive: Archive, name: str) -> tuple[int, str]:
    digest, size = hashlib.sha256(), 0
    for chunk in archive.chunks(name):
        digest.update(chunk)
        size += len(chunk)
    return size, digest.hexdigest()
