"""A blank file for an input."""

import csv
import io
from pathlib import Path

from loader.base.errors import Code, LoaderError
from loader.imports.scaffolding import describing
from loader.landing.kinds import Kind


def as_csv(kind: Kind) -> str:
    if not {"csv", "excel"} & set(kind.readers):
        cause = f"{kind.name} is not a table, so it has no template."
        raise LoaderError(Code.USAGE_INVALID, cause, advice=f"See `loader catalog {kind.name}`.")
    text = io.StringIO()
    csv.writer(text).writerow(kind.columns)
    return text.getvalue()


def check_output(output: Path) -> None:
    """Never overwrite a file, since it may hold someone's corrections."""
    if output.suffix.lower() not in (".csv", ".xlsx") or output.exists():
        cause = "The output must be a new file, ending in .csv or .xlsx."
        raise LoaderError(Code.USAGE_INVALID, cause, advice="Name another.", file=str(output))


def write(kind: Kind, output: Path) -> None:
    header = as_csv(kind)
    check_output(output)
    if output.suffix.lower() == ".csv":
        output.write_text(header, "utf-8-sig", newline="")
    else:
        _workbook(kind, output)


def _workbook(kind: Kind, output: Path) -> None:
    """Codes are formatted as text, so that Excel keeps their leading zeros."""
    import xlsxwriter

    with output.open("wb") as file, xlsxwriter.Workbook(file) as book:
        sheet, bold = book.add_worksheet(kind.name[:31]), book.add_format({"bold": True})
        formats = {"string": "@", "date": "yyyy-mm-dd"}
        for place, (name, field) in enumerate(kind.columns.items()):
            cells = {"num_format": formats.get(field.logical_type.sql_type, "General")}
            sheet.set_column(place, place, max(14, len(name) + 3), book.add_format(cells))
            sheet.write_string(0, place, name, bold)
            sheet.write_comment(0, place, describing.meaning(field))
        sheet.freeze_panes(1, 0)
