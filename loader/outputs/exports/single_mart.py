"""Exports one mart as one file."""

from __future__ import annotations

import re
from collections.abc import Sequence
from pathlib import Path

from loader.base.errors import Code, LoaderError
from loader.base.writers import csv_file, drafts, parquet_file, queries, xlsx_file
from loader.outputs.exports import exportable
from loader.outputs.exports.request import ExportRequest, ExportResult, FileFormat


def export(request: ExportRequest, other_names: Sequence[str]) -> ExportResult:
    """If no mart has the name, the error offers `other_names` as well as the marts."""
    chosen_file, file_format = file_and_format(request)
    with exportable.opened(request) as marts:
        mart = marts.mart(_find(request.name, marts.names, other_names))
        title = _short_name(mart.name, marts.names)
        stem = re.sub(r"[^\w.-]", "_", title)
        file = chosen_file or (request.output or request.default_folder) / f"{stem}.{file_format}"
        query = queries.in_order(mart.query)
        with drafts.staged(file.parent, private=request.personal_data) as draft:
            if file_format is FileFormat.XLSX:
                count = xlsx_file.write(marts.connection, query, draft / file.name, title)
            elif file_format is FileFormat.PARQUET:
                count = parquet_file.write(marts.connection, query, draft / file.name)
            else:
                count = csv_file.write(marts.connection, query, draft / file.name)
    return ExportResult(file, {mart.name: count}, mart.withheld)


def file_and_format(request: ExportRequest) -> tuple[Path | None, FileFormat]:
    """The file that --output names, or None if it names a folder, and the format to write."""
    output = request.output
    if output is None or output.is_dir() or not (output.suffix or output.exists()):
        return None, request.format or FileFormat.CSV
    allowed = [request.format] if request.format else list(FileFormat)
    suffix = output.suffix.lower().removeprefix(".")
    if suffix not in allowed:
        cause = f"The output must be a folder, or end in .{' or .'.join(allowed)}."
        raise LoaderError(Code.USAGE_INVALID, cause, advice="Change --output.", file=str(output))
    return output, FileFormat(suffix)


def _find(wanted: str, names: list[str], other_names: Sequence[str]) -> str:
    found = [name for name in names if wanted.lower() in (name.lower(), _table(name))]
    if len(found) == 1:
        return found[0]
    cause = f"{'Several marts are' if found else 'No mart is'} named {wanted}."
    choices = ", ".join(found or [*other_names, *names])
    raise LoaderError(Code.USAGE_INVALID, cause, advice=f"Choose one of: {choices}.")


def _short_name(name: str, names: list[str]) -> str:
    """The name without its schema, unless another schema has a mart of the same name."""
    is_alone = [_table(other) for other in names].count(_table(name)) == 1
    return name.partition(".")[2] if is_alone else name


def _table(name: str) -> str:
    return name.partition(".")[2].lower()
