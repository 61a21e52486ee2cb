"""Finds the row for which a package's file was refused, and says why without quoting it."""

import duckdb

from loader.base.errors import Code, LoaderError
from loader.base.progress import counted
from loader.landing.raw_tables import ValueCheck
from loader.landing.strict_csv import CsvFile, records


def unreadable(file: CsvFile) -> LoaderError:
    """Say why DuckDB could not read the file. Its own message would quote the row."""
    return malformed_row(file) or LoaderError(
        Code.IMPORT_SCHEMA_MISMATCH,
        "The file is not standard CSV: it mixes kinds of line ending, "
        "or has a carriage return outside quotes.",
    )


def malformed_row(file: CsvFile) -> LoaderError | None:
    width = len(file.header)
    try:
        for row, fields in records(file.path):
            if len(fields) != width:
                cause = f"The row has {counted(len(fields), 'field')}, but the header has {width}."
                return LoaderError(Code.IMPORT_SCHEMA_MISMATCH, cause, row=row)
    except LoaderError as fault:
        return fault
    return None


def first_invalid(file: CsvFile, checks: list[ValueCheck]) -> LoaderError:
    cases = " ".join(
        f"when not ({check.passes}) then {{'check': {number}, 'value': {check.field}}}"
        for number, check in enumerate(checks)
    )
    try:
        # The failed insert has aborted the caller's transaction, so this needs its own connection.
        with duckdb.connect() as connection:
            [(row, first, total)] = connection.execute(
                f"""
                select min(_row), arg_min(failure, _row), count(*)
                from (select _row, case {cases} end as failure from ({file.select()}))
                where failure is not null
                """
            ).fetchall()
    except (duckdb.InvalidInputException, duckdb.ConversionException):
        return unreadable(file)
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
