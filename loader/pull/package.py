"""Checks a package against its manifest, and hands over its files one by one."""

import shutil
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath

from loader.base.errors import Code, LoaderError
from loader.base.settings import Limits
from loader.landing.datasets import DATASETS
from loader.landing.declaration import Dataset
from loader.landing.strict_csv import CsvFile
from loader.pull import package_facts
from loader.pull.archive import Archive, is_safe

# Below this size, any expansion ratio is harmless.
SMALL_BYTES = 64_000_000


@dataclass(frozen=True)
class Member:
    entry: package_facts.FileEntry
    # None for a file that is not a CSV: it is verified, and not landed.
    dataset: Dataset | None
    required_columns: tuple[str, ...]
    extraction: Future[CsvFile | None]


@dataclass(frozen=True)
class Package:
    manifest: package_facts.Manifest
    members: list[Member]
    warnings: list[str]


@contextmanager
def opened(
    archive: Archive, manifest: package_facts.Manifest, limits: Limits, scratch: Path
) -> Iterator[Package]:
    """Check the ZIP against the manifest, then extract in the background while the caller lands."""
    with archive:
        manifest = replace(manifest, files=_located(manifest, archive))
        _check_expansion(manifest, limits, scratch)

        def extract(entry: package_facts.FileEntry, target: Path) -> CsvFile | None:
            if _dataset(entry):
                return CsvFile.write(target, archive.verified_chunks(entry), entry.record_count)
            for _ in archive.verified_chunks(entry):
                pass  # Reading verifies it.
            return None

        # A second thread speeds up a large package, but slows a small one.
        is_large = sum(entry.size_bytes for entry in manifest.files) > SMALL_BYTES
        pool = ThreadPoolExecutor(2 if is_large else 1)
        try:
            members = [
                Member(
                    entry,
                    _dataset(entry),
                    _required_columns(entry, manifest),
                    pool.submit(extract, entry, scratch / f"{n}.csv"),
                )
                for n, entry in enumerate(sorted(manifest.files, key=_landing_order))
            ]
            yield Package(manifest, members, _warnings(members, archive))
        finally:
            archive.abandoned.set()
            pool.shutdown(cancel_futures=True)


def _dataset(entry: package_facts.FileEntry) -> Dataset | None:
    path = PurePosixPath(entry.name.lower())
    if path.suffix != ".csv":
        return None
    return DATASETS.get(path.stem) or Dataset(path.stem)


def _required_columns(
    entry: package_facts.FileEntry, manifest: package_facts.Manifest
) -> tuple[str, ...]:
    if not (dataset := _dataset(entry)):
        return ()
    return dataset.required if manifest.is_first_minor(entry) else tuple(dataset.columns)


def _landing_order(entry: package_facts.FileEntry) -> int:
    """As declared, which puts the organization first and bookings before their children."""
    dataset = _dataset(entry)
    return list(DATASETS).index(dataset.name) if dataset and dataset.columns else len(DATASETS)


def _located(manifest: package_facts.Manifest, archive: Archive) -> list[package_facts.FileEntry]:
    """The listed files, each under the name that it has in the ZIP."""
    located: dict[str, package_facts.FileEntry] = {}
    for entry in manifest.files:
        if not is_safe(name := entry.name):
            raise LoaderError(
                Code.MANIFEST_INVALID, "The file's name points outside the package.", file=name
            )
        if not (member := archive.member_for(name)):
            cause = "The manifest lists a file that the package does not hold."
            raise LoaderError(Code.MANIFEST_INVALID, cause, file=name)
        if member in located:
            raise LoaderError(Code.MANIFEST_INVALID, "The file is listed twice.", file=name)
        located[member] = replace(entry, name=member)
        if entry.dataset_version:
            package_facts.check_version(entry.dataset_version, name)
        if (size := archive.size_as_sent(member)) != entry.size_bytes:
            cause = f"The file has {size:,} bytes, but the manifest says {entry.size_bytes:,}."
            raise LoaderError(Code.FILE_CHECKSUM_MISMATCH, cause, file=name)
    return list(located.values())


def _check_expansion(manifest: package_facts.Manifest, limits: Limits, scratch: Path) -> None:
    size = sum(entry.size_bytes for entry in manifest.files)
    allowed = max(SMALL_BYTES, limits.expansion_ratio * manifest.listing.size_bytes)
    if size > min(allowed, limits.expanded_mb * 1e6):
        raise LoaderError(
            Code.IMPORT_FILE_TOO_LARGE,
            f"The package expands to {size:,} bytes; the limits are {limits.expanded_mb:,g} MB "
            f"and {limits.expansion_ratio:g} times its own size.",
        )
    if size > (free := shutil.disk_usage(scratch).free):
        cause = f"The disk is too full: the package expands to {size:,} bytes; {free:,} are free."
        raise LoaderError(Code.DESTINATION_FAILED, cause)


def _warnings(members: list[Member], archive: Archive) -> list[str]:
    sent = {member.dataset.name for member in members if member.dataset}
    listed = {archive.manifest_name, *(member.entry.name for member in members)}
    return [
        *(
            f"{name}.csv was not sent; its stored rows stay."
            for name in DATASETS
            if name not in sent
        ),
        *(
            f"{name} is not in the manifest; not loaded."
            for name in archive.members
            if name not in listed
        ),
        *(
            f"{member.entry.name} is not a CSV; not loaded."
            for member in members
            if not member.dataset
        ),
    ]
