"""Writes a query as CSV that a spreadsheet opens safely."""

import csv
import io
import re
import shutil
from pathlib import Path

from duckdb import DuckDBPyConnection as Connection

from loader.base import sql
from loader.base.writers import queries

FORMULA = r"^([=+\-@\t\r])"


def write(connection: Connection, query: str, file: Path) -> int:
    """Returns the number of rows.

    The file has a byte order mark, and text that would run as a formula has an apostrophe first.
    """
    columns = queries.columns(connection, query)
    values, quoted = [], []
    for name, kind in columns.items():
        value = queries.as_text(sql.name(name), kind)
        if queries.is_text(kind):
            quoted.append(sql.name(name))
            value = rf"regexp_replace({value}, {sql.text(FORMULA)}, '''\1')"
        values.append(f"{value} as {sql.name(name)}")
    options = r"format csv, header false, compression none, new_line '\r\n'"
    if quoted:
        options += f", force_quote ({', '.join(quoted)})"

    header = io.StringIO()
    csv.writer(header).writerow(re.sub(FORMULA, r"'\1", name) for name in columns)
    body = file.with_name(f"{file.name}.rows")
    try:
        count = queries.copy(
            connection, f"select {', '.join(values)} from ({query})", body, options
        )
        with file.open("wb") as whole, body.open("rb") as rows:
            whole.write(header.getvalue().encode("utf-8-sig"))
            shutil.copyfileobj(rows, whole, 1 << 20)
    finally:
        body.unlink(missing_ok=True)
    return count
