"""The peer: the same packages verified and merged into DuckDB by dlt, on its fastest path (Arrow).

Run as `python -m benchmarks.peer INDEX FOLDER`. It loads the packages that FOLDER has not seen.
"""

from __future__ import annotations

import hashlib
import json
import sys
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from zipfile import ZipFile

import dlt
import pyarrow as pa
import pyarrow.csv

# Read directly, so that the peer does not pay for importing the loader.
DECLARED = tomllib.loads(
    (Path(__file__).parents[1] / "loader/landing/datasets.toml").read_text("utf-8")
)
ARROW_TYPES = {
    "integer": pa.int32(),
    "money": pa.decimal128(18, 6),
    "precise": pa.decimal128(28, 12),
    "boolean": pa.bool_(),
    "date": pa.date32(),
    "time": pa.time32("s"),
    "timestamp": pa.timestamp("us", "UTC"),
}


def verified(data: bytes, entry: dict[str, Any]) -> bytes:
    if hashlib.sha256(data).hexdigest() != entry["sha256"]:
        sys.exit("A checksum differs.")
    return data


def tables(archive: ZipFile) -> Iterator[Any]:
    for entry in json.loads(archive.read("manifest.json"))["files"]:
        name = Path(entry["name"]).stem
        dataset = DECLARED[name]
        types = {
            header: ARROW_TYPES.get(column["type"], pa.string())
            for header, column in dataset["columns"].items()
        }
        table = pyarrow.csv.read_csv(
            pa.py_buffer(verified(archive.read(entry["name"]), entry)),
            parse_options=pyarrow.csv.ParseOptions(newlines_in_values=True),
            convert_options=pyarrow.csv.ConvertOptions(
                column_types=types, null_values=[""], strings_can_be_null=True
            ),
        )
        if len(table) != entry["recordCount"]:
            sys.exit("A record count differs.")
        hint = "primary_key" if "key" in dataset else "merge_key"
        yield dlt.resource([table], name=name, **{hint: dataset.get("key", "bookingId")})


def load(index: Path, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    destination = dlt.destinations.duckdb(str(folder / "warehouse.duckdb"))
    pipeline = dlt.pipeline("peer", str(folder / "pipelines"), destination=destination)
    for listing in json.loads(index.read_bytes())["packages"]:
        if not (receipt := folder / f"{listing['sha256']}.loaded").exists():
            path = index.parent / listing["url"]
            verified(path.read_bytes(), listing)
            with ZipFile(path) as archive:
                resources = list(tables(archive))
            pipeline.run(resources, write_disposition="merge", loader_file_format="parquet")
            receipt.touch()


if __name__ == "__main__":
    load(Path(sys.argv[1]), Path(sys.argv[2]))
