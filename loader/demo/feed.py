"""A DataBridge feed from a simulated tour operator: one bootstrap, then a package a night."""

from __future__ import annotations

import hashlib
import tempfile
import zipfile
from collections.abc import Callable
from datetime import date, timedelta
from pathlib import Path

import duckdb
import msgspec

from loader.databridge import wire
from loader.demo.simulation import Export, Simulation, midnight

SCHEMA_VERSION = "1.1.0"


def write(
    folder: Path,
    *,
    bookings: int,
    nights: int,
    seed: int,
    end: date,
    changes: int | None = None,
    on_package: Callable[[], None] = lambda: None,
) -> None:
    """Write a bootstrap of `bookings` bookings, `nights` daily packages and their index.

    The last package ends at the local midnight that starts `end`. A daily package holds about
    `changes` bookings, or by default what the operator's size and the season bring.
    """
    if bookings < 1 or nights < 0 or (changes or 0) < 0:
        raise ValueError("A feed needs at least one booking, and no negative nights or changes.")
    folder.mkdir(parents=True, exist_ok=True)
    listings = []
    # Scratch files go beside the output: the system's temporary folder may be held in memory.
    with (
        tempfile.TemporaryDirectory(prefix=".scratch-", dir=folder) as scratch,
        duckdb.connect(config={"memory_limit": "1GB", "temp_directory": scratch}) as connection,
    ):
        simulation = Simulation(connection, Path(scratch), seed, end - timedelta(nights), nights)
        for export in simulation.exports(bookings, changes):
            listings.append(publish(folder, export, seed))
            on_package()
    (folder / wire.MANIFEST_NAME).write_bytes(_json(wire.Index(packages=listings)))


def _manifest(export: Export, seed: int) -> wire.Manifest:
    kind = "bootstrap" if export.is_bootstrap else "daily"
    start = None if export.is_bootstrap else midnight(export.end - timedelta(1))
    return wire.Manifest(
        package_id=f"demo-{seed}-{kind}-{export.end}",
        run_id=f"run-{export.end}",
        export_type=kind,
        schema_version=SCHEMA_VERSION,
        export_period=wire.Period(start=start, end=midnight(export.end)),
        previous_cursor=start,
        files=[],
        metadata={"bridgeheadDemo": True},
    )


def publish(folder: Path, export: Export, seed: int) -> wire.Listing:
    manifest = _manifest(export, seed)
    path = folder / f"{manifest.package_id}.zip"
    # Members opened by name all carry one fixed date, so equal rows give an equal checksum.
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for dataset in export.parts:
            manifest.files.append(_add_csv(archive, dataset, export))
        with archive.open(wire.MANIFEST_NAME, "w") as member:
            member.write(_json(manifest))
    with path.open("rb") as package:
        checksum = hashlib.file_digest(package, "sha256").hexdigest()
    header = {field: getattr(manifest, field) for field in wire.Header.__struct_fields__}
    return wire.Listing(**header, url=path.name, size_bytes=path.stat().st_size, sha256=checksum)


def _add_csv(archive: zipfile.ZipFile, dataset: str, export: Export) -> wire.FileEntry:
    name, digest = f"{dataset}.csv", hashlib.sha256()
    with archive.open(name, "w", force_zip64=True) as member:
        for part in export.parts[dataset]:
            with part.open("rb") as rows:
                while block := rows.read(1 << 20):
                    digest.update(block)
                    member.write(block)
            part.unlink()
    return wire.FileEntry(
        name=name,
        dataset_version=SCHEMA_VERSION,
        record_count=export.records[dataset],
        size_bytes=archive.getinfo(name).file_size,
        sha256=digest.hexdigest(),
    )


def _json(record: wire.Record) -> bytes:
    return msgspec.json.format(msgspec.json.encode(record), indent=2) + b"\n"
