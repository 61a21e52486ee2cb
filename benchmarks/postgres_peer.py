"""The peer: the published file's tables loaded into PostgreSQL by dlt, from Arrow and by COPY.

Run as `python -m benchmarks.postgres_peer FILE URL FOLDER FORMAT`. The first load inserts each
table directly. A later one merges or appends the rows of new loads where a mart has those, and
replaces the other marts through a staging table, so that readers keep their grants and views.
"""

from __future__ import annotations

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import dlt
import duckdb

BATCH_ROWS = 250_000


def batches(file: duckdb.DuckDBPyConnection, query: str) -> Iterator[Any]:
    yield from file.cursor().sql(query).to_arrow_reader(BATCH_ROWS)


def load(path: str, url: str, folder: Path, file_format: Any) -> None:
    file, mark = duckdb.connect(path, read_only=True), folder / "load_id"
    since = int(mark.read_text()) if mark.exists() else None
    marts = file.execute("select name, generation, unique_key, load_id from meta.marts").fetchall()
    resources = []
    for name, generation, key, _ in marts:
        query = f"from {name}"
        hints: dict[str, Any] = {"write_disposition": "append" if since is None else "replace"}
        if generation and since is not None:
            query += f" where _load_id > {since}"
            hints = {"write_disposition": "merge" if key else "append", "merge_key": key or None}
        resources.append(dlt.resource(batches(file, query), name=name.replace(".", "_"), **hints))
    destination = dlt.destinations.postgres(url, replace_strategy="insert-from-staging")
    pipeline = dlt.pipeline("peer", str(folder), destination=destination, dataset_name="peer")
    pipeline.run(resources, loader_file_format=file_format)
    mark.write_text(str(marts[0][3]))


if __name__ == "__main__":
    load(sys.argv[1], sys.argv[2], Path(sys.argv[3]), sys.argv[4])
