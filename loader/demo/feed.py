"""A DataBridge feed from a simulated tour operator: one bootstrap, then a package a night."""

import hashlib
import tempfile
import zipfile
from datetime import date, timedelta
from pathlib import Path
from typing import Any

import duckdb
import msgspec

from loader.base import files
from loader.base.progress import Advance
from loader.demo.simulation import Export, Simulation, midnight
from loader.pull import package_facts

SCHEMA_VERSION = "1.1.0"

Json = dict[str, Any]


def write(
    folder: Path,
    *,
    bookings: int,
    nights: int,
    seed: int,
    end: date,
    changes: int | None = None,
    advance: Advance = lambda _: None,
) -> None:
    """Write a bootstrap of `bookings` bookings, `nights` daily packages and their index.

    The last package ends at the local midnight that starts `end`. A daily package holds about
    `changes` bookings, or by default what the operator's size and the season bring.
    """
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
            advance(1)
    write_index(folder, listings)


def write_index(folder: Path, entries: list[Json]) -> None:
    (folder / package_facts.MANIFEST_NAME).write_bytes(_json({"packages": entries}))


def publish(folder: Path, export: Export, seed: int) -> Json:
    """Write one package, and return its index entry."""
    kind = "bootstrap" if export.is_bootstrap else "daily"
    start = None if export.is_bootstrap else midnight(export.end - timedelta(1))
    header = {
        "packageId": f"demo-{seed}-{kind}-{export.end}",
        "runId": f"run-{export.end}",
        "exportType": kind,
        "schemaVersion": SCHEMA_VERSION,
        "exportPeriod": {"start": start, "end": midnight(export.end)},
        "previousCursor": start,
    }
    path = folder / f"{header['packageId']}.zip"
    # Members opened by name all carry one fixed date, so equal rows give an equal checksum.
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        listed = [_add_csv(archive, dataset, export) for dataset in export.parts]
        with archive.open(package_facts.MANIFEST_NAME, "w") as member:
            member.write(_json(header | {"files": listed, "metadata": {"bridgeheadDemo": True}}))
    size = path.stat().st_size
    return header | {"url": path.name, "sizeBytes": size, "sha256": files.sha256(path)}


def _add_csv(archive: zipfile.ZipFile, dataset: str, export: Export) -> Json:
    name, digest = f"{dataset}.csv", hashlib.sha256()
    with archive.open(name, "w", force_zip64=True) as member:
        for part in export.parts[dataset]:
            with part.open("rb") as rows:
                while block := rows.read(1 << 20):
                    digest.update(block)
                    member.write(block)
            part.unlink()
    return {
        "name": name,
        "datasetVersion": SCHEMA_VERSION,
        "recordCount": export.records[dataset],
        "sizeBytes": archive.getinfo(name).file_size,
        "sha256": digest.hexdigest(),
    }


def _json(document: Json) -> bytes:
    return msgspec.json.format(msgspec.json.encode(document), indent=2) + b"\n"
