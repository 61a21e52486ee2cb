"""Lands one file in its `raw` table as text, checking each value in the same pass."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

import duckdb

from loader.base import sql
from loader.base.errors import Code, LoaderError
from loader.landing.declaration import Column, Dataset
from loader.landing.strict_csv import CsvFile

PROVENANCE = {"_load_id": "integer", "_row": "integer"}
_REFUSED = "bridgehead refused a value"


@dataclass(frozen=True)
class Load:
    """One unit of landed rows, inside the caller's transaction."""

    connection: duckdb.DuckDBPyConnection
    id: int
    organization_id: str

    def add_columns(self, dataset: Dataset, columns: list[str]) -> None:
        create_table(self.connection, dataset)
        for column in map(sql.name, columns):
            self.connection.execute(
                f"alter table {raw_table(dataset)} add if not exists {column} text"
            )


@dataclass(frozen=True)
class Withheld:
    """Columns that land as null, on the rows whose `key` column holds one of `values`."""

    columns: list[str]
    key: str
    values: list[str]


class ValueCheck(NamedTuple):
    column: str
    field: str
    passes: str
    expected: str


def raw_table(dataset: Dataset) -> str:
    return f"raw.{sql.name(dataset.name)}"


def create_table(connection: duckdb.DuckDBPyConnection, dataset: Dataset) -> None:
    columns = [f"{sql.name(name)} {_stored(column)}" for name, column in dataset.columns.items()]
    columns += [f"{column} {kind}" for column, kind in PROVENANCE.items()]
    connection.execute(f"create table if not exists {raw_table(dataset)} ({', '.join(columns)})")


def _stored(column: Column) -> str:
    """A dictionary of values that seldom repeat costs much time and saves little space."""
    if column.varied or column.zstd:
        return f"varchar using compression {'zstd' if column.zstd else 'uncompressed'}"
    return "varchar"


def match_header(dataset: Dataset, header: list[str], required: Iterable[str]) -> list[str]:
    """The raw column of each field: its declared spelling, or its own if it is new."""
    declared = {column.lower(): column for column in dataset.columns}
    columns = [declared.get(cell.strip().lower(), cell.strip()) for cell in header]
    # Only declared names are quoted back: a file without its header starts with someone's details.
    if missing := [column for column in required if column not in columns]:
        cause = f"The header lacks {', '.join(missing)}."
        if not set(columns) & set(dataset.columns):
            cause = f"The first line is not a comma-separated header with {missing[0]} in it."
        raise LoaderError(Code.IMPORT_SCHEMA_MISMATCH, cause)
    uses = Counter(column.lower() for column in [*columns, *PROVENANCE])
    for position, column in enumerate(columns, 1):
        if not column or not column.isprintable() or uses[column.lower()] > 1:
            cause = "A column's name is empty, unprintable, repeated or reserved."
            place = column if column in dataset.columns else position
            raise LoaderError(Code.IMPORT_SCHEMA_MISMATCH, cause, column=place)
    return columns


def land(
    load: Load,
    dataset: Dataset,
    file: CsvFile,
    columns: list[str],
    withheld: Withheld | None = None,
) -> int:
    """Append the file to `raw`, and return how many records it held."""
    if new := [column for column in columns if column not in dataset.columns]:
        load.add_columns(dataset, new)
    # Many of a night's files are empty, and planning the insert would be most of their cost.
    if file.has_only_a_header():
        confirm(file, 0)
        return 0
    checks = _checks(dataset, columns)
    # Under a `not`, DuckDB would work out both sides of every `or`.
    passes = " and ".join(f"({check.passes})" for check in checks) or "true"
    try:
        [(count,)] = load.connection.execute(
            f"""
            insert into {raw_table(dataset)} ({sql.names([*columns, *PROVENANCE])})
            select
                * exclude (_row) {_replacements(withheld, columns)}, {load.id},
                case when {passes} then _row else error('{_REFUSED}') end
            from ({file.select()})
            """
        ).fetchall()
    except (duckdb.InvalidInputException, duckdb.ConversionException) as problem:
        from loader.landing import faults

        is_invalid = _REFUSED in str(problem).partition("\n")[0]
        raise (
            faults.first_invalid(file, checks) if is_invalid else faults.unreadable(file)
        ) from None
    confirm(file, count)
    return int(count)


def confirm(file: CsvFile, rows_read: int) -> None:
    """Refuse what DuckDB lets pass: surplus empty fields, and a last quote left open.

    A stray comma in a row whose last field is empty would otherwise shift its values unseen.
    The count of commas clears a sound file, so only a doubtful one is parsed again.
    """
    if file.separators != (rows_read + 1) * (len(file.header) - 1):
        from loader.landing import faults

        if fault := faults.malformed_row(file):
            raise fault


def zero_dates(load: Load, dataset: Dataset, columns: list[str]) -> dict[str, int]:
    """How many zero dates the load has in each column that has any."""
    # Zero dates sort before every real one, so DuckDB skips each block whose smallest value is
    # real. A query for each column therefore reads next to nothing of a file without them.
    counts = {
        column: f"select count(*) from {raw_table(dataset)} "
        f"where _load_id = {load.id} and {sql.name(column)} < '0001'"
        for column in columns
        if column in dataset.columns and dataset.columns[column].logical_type.allows_zero_date
    }
    if not counts:
        return {}
    [found] = load.connection.execute(f"select ({'), ('.join(counts.values())})").fetchall()
    return {column: count for column, count in zip(counts, found, strict=True) if count}


def _replacements(withheld: Withheld | None, columns: list[str]) -> str:
    """Withholding in the insert itself keeps a value out of the write-ahead log too."""
    if not withheld:
        return ""
    matches = f"c{columns.index(withheld.key)} in ({', '.join(map(sql.text, withheld.values))})"
    fields = [f"c{columns.index(column)}" for column in withheld.columns]
    return f"replace ({', '.join(f'if({matches}, null, {field}) as {field}' for field in fields)})"


def _checks(dataset: Dataset, columns: list[str]) -> list[ValueCheck]:
    checks = []
    for position, column in enumerate(columns):
        field = f"c{position}"
        if column in dataset.required:
            # The first test spares most keys the cost of trimming.
            present = f"{field} is not null and ({field} >= '!' or trim({field}) != '')"
            checks.append(ValueCheck(column, field, present, "a key"))
        if column in dataset.columns and (kind := dataset.columns[column].logical_type).check:
            is_typed = f"{field} is null or {kind.check.replace('{}', field)}"
            checks.append(ValueCheck(column, field, is_typed, kind.expected))
    return checks
