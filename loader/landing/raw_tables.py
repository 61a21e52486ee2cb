"""Lands one file in its `raw` table as text, checking each value in the same pass."""

from __future__ import annotations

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


@dataclass(frozen=True)
class Withheld:
    """Columns that land as null, on the rows whose `key` column holds one of `values`."""

    columns: list[str]
    key: str
    values: list[str]


class _Check(NamedTuple):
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
    if not dataset.columns:
        create_table(load.connection, dataset)
    for column in columns:
        if column not in dataset.columns:
            load.connection.execute(
                f"alter table {raw_table(dataset)} "
                f"add column if not exists {sql.name(column)} varchar"
            )
    checks = _checks(dataset, columns)
    # Under a `not`, DuckDB would work out both sides of every `or`.
    passes = " and ".join(f"({check.passes})" for check in checks) or "true"
    try:
        [(count,)] = load.connection.execute(
            f"""
            insert into {raw_table(dataset)} ({", ".join(map(sql.name, [*columns, *PROVENANCE]))})
            select
                * exclude (_row) {_replacements(withheld, columns)}, {load.id},
                case when {passes} then _row else error('{_REFUSED}') end
            from ({file.select()})
            """
        ).fetchall()
    except (duckdb.InvalidInputException, duckdb.ConversionException) as problem:
        if _REFUSED not in str(problem).partition("\n")[0]:
            raise file.fault() from None
        raise _first_invalid(file, checks) from None
    file.confirm(count)
    return int(count)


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


def _checks(dataset: Dataset, columns: list[str]) -> list[_Check]:
    checks = []
    for position, column in enumerate(columns):
        field = f"c{position}"
        if column in dataset.required:
            # The first test spares most keys the cost of trimming.
            present = f"{field} is not null and ({field} >= '!' or trim({field}) != '')"
            checks.append(_Check(column, field, present, "a key"))
        if column in dataset.columns and (kind := dataset.columns[column].logical_type).check:
            is_typed = f"{field} is null or {kind.check.replace('{}', field)}"
            checks.append(_Check(column, field, is_typed, kind.expected))
    return checks


def _first_invalid(file: CsvFile, checks: list[_Check]) -> LoaderError:
    cases = " ".join(
        f"when not ({check.passes}) then {{'check': {number}, 'value': {check.field}}}"
        for number, check in enumerate(checks)
    )
    try:
        with duckdb.connect() as connection:  # The failed insert has spoiled the caller's.
            [(row, first, total)] = connection.execute(
                f"""
                select min(_row), arg_min(failure, _row), count(*)
                from (select _row, case {cases} end as failure from ({file.select()}))
                where failure is not null
                """
            ).fetchall()
    except (duckdb.InvalidInputException, duckdb.ConversionException):
        return file.fault()
    check = checks[first["check"]]
    cause = f"Expected {check.expected}, but found {shape(first['value'])}."
    if total > 1:
        cause += f" {total:,} rows have an invalid value."
    return LoaderError(Code.VALUE_INVALID, cause, row=row, column=check.column)


def shape(value: str | None) -> str:
    """Describe a value without revealing it: a shifted column can put anything anywhere."""
    if not value or value.isspace():
        return "only spaces" if value else "an empty field"
    masked = "".join("9" if c.isdigit() else "a" if c.isalpha() else c for c in value[:40])
    return f'a value shaped like "{masked}"'
