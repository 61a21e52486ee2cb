"""Lands a verified package's files in `raw`, inside the caller's transaction."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

import duckdb

from loader.base import progress
from loader.base.errors import Code, LoaderError
from loader.base.progress import counted
from loader.landing import keys, raw_tables
from loader.landing import personal_columns as personal
from loader.landing.datasets import DATASETS
from loader.landing.declaration import Dataset
from loader.landing.strict_csv import CsvFile
from loader.pull import package_facts
from loader.pull.documents.outline import file_identity
from loader.pull.package import Member, Package
from loader.warehouse.database import Connection


@dataclass(frozen=True)
class LandedFile:
    dataset: str
    entry: package_facts.FileEntry
    repeated: int
    quarantined: int

    @property
    def loaded(self) -> int:
        return self.entry.record_count - self.repeated - self.quarantined


def organization_of(package: Package, connection: Connection) -> str | None:
    """The ID in organization.csv, or None if the package does not say."""
    member, dataset = package.members[0], DATASETS["organization"]
    if member.dataset is not dataset:
        return None
    with _blaming(member):
        file = member.extraction.result()
        assert file
        columns = raw_tables.match_header(dataset, file.header, member.required_columns)
        field = f"c{columns.index(dataset.key[0])}"
        try:
            found = connection.execute(
                f"select {field}, min(_row) from ({file.select()}) group by all order by 2 limit 2"
            ).fetchall()
        except duckdb.InvalidInputException:
            from loader.landing import faults

            raise faults.unreadable(file) from None
        if not found:
            raw_tables.confirm(file, 0)
        for organization_id, row in found:
            if not (organization_id or "").strip():
                cause = "Expected a key, but found an empty field."
                raise LoaderError(Code.VALUE_INVALID, cause, row=row, column=dataset.key[0])
        if len(found) > 1:
            cause = "The package holds more than one organization."
            raise LoaderError(Code.IMPORT_PARTNER_MISMATCH, cause, advice=Code.VALUE_INVALID.advice)
    return str(found[0][0]) if found else None


def land(package: Package, load: raw_tables.Load) -> list[LandedFile]:
    """Land every file. Warnings are added to `package.warnings`."""
    landed = []
    total = sum(member.entry.size_bytes for member in package.members)
    with progress.step(f"Loading {package.manifest.listing.package_id}", total) as advance:
        for member in package.members:
            with _blaming(member):
                file = member.extraction.result()
                if file and member.dataset:
                    _refuse_if_renamed(member.dataset, file, package)
                    landed.append(_land_file(member, member.dataset, file, load, package.warnings))
                    file.path.unlink()
            advance(member.entry.size_bytes)
    return landed


def _refuse_if_renamed(dataset: Dataset, file: CsvFile, package: Package) -> None:
    """As a new dataset, its rows would never reach the models, and the cursor would pass them."""
    if dataset.columns:
        return
    sent = {member.dataset.name for member in package.members if member.dataset}
    header = {cell.strip().lower() for cell in file.header}
    for known in (each for each in DATASETS.values() if each.name not in sent):
        has_its_columns = header.issuperset(map(str.lower, known.columns))
        if has_its_columns or file_identity(dataset.name) == file_identity(known.name):
            cause = f"The package has no {known.name}.csv, and this seems to be that file renamed."
            raise LoaderError(Code.IMPORT_SCHEMA_MISMATCH, cause)


def _land_file(
    member: Member, dataset: Dataset, file: CsvFile, load: raw_tables.Load, warnings: list[str]
) -> LandedFile:
    name, listed = member.entry.name, member.entry.record_count
    columns = raw_tables.match_header(dataset, file.header, member.required_columns)
    withheld = personal.withheld(load, dataset.name, columns)
    if (count := raw_tables.land(load, dataset, file, columns, withheld)) != listed:
        cause = f"The file has {counted(count, 'record')}, but the manifest says {listed:,}."
        raise LoaderError(Code.RECORD_COUNT_MISMATCH, cause)

    repeated = quarantined = 0
    if dataset.key and count > 1 and (repeated := keys.repeats(load, dataset, columns, count)):
        warnings.append(f"{name}: {counted(repeated, 'identical repeated row')} counted only once.")
    if dataset.parent and count:
        quarantined = keys.quarantine_orphans(load, dataset, DATASETS[dataset.parent])
    if quarantined:
        warnings.append(
            f"{name}: {counted(quarantined, 'row')} quarantined, for a booking that is not in "
            "the package. See ops.quarantine."
        )
    if count:
        warnings += [
            f"{name}: {counted(zeros, 'zero date')} (0000-00-00) in {column}, read as null."
            for column, zeros in raw_tables.zero_dates(load, dataset, columns).items()
        ]
    if not dataset.columns:
        warnings.append(f"{name} is a new dataset; it is in raw.{dataset.name} only.")
    elif added := [column for column in columns if column not in dataset.columns]:
        warnings.append(f"{name} has new columns, kept in raw only: {', '.join(added)}.")
    if absent := [column for column in dataset.columns if column not in columns]:
        warnings.append(f"{name} lacks columns, which become null: {', '.join(absent)}.")
    return LandedFile(dataset.name, member.entry, repeated, quarantined)


@contextmanager
def _blaming(member: Member) -> Iterator[None]:
    try:
        yield
    except LoaderError as error:
        raise error.at(file=member.entry.name) from None
