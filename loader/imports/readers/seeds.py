"""Reads Bridgehead's seeds by column name, with the same CSV reader as imported files.

The user owns these files, and edits them in a spreadsheet or in the workbench.
"""

import csv
from collections.abc import Collection
from itertools import islice
from pathlib import Path

from loader.base.errors import Code, LoaderError
from loader.base.files import SHIPPED
from loader.base.layout import Layout
from loader.imports.readers import csv_text, decoding, header_row, headers
from loader.imports.readers.base import IncomingFile, Row, mismatch
from loader.landing.kinds import Field, Kind


def is_ours(seed: Path) -> bool:
    return seed.name in (shipped.name for shipped in (SHIPPED / "seeds").glob("*.csv"))


def write_tidy_copy(seed: Path, copy: Path, declared: Collection[str], delimiter: str) -> list[str]:
    """Write the seed as a plain CSV file, and return the names of its columns."""
    columns, rows = read(seed, declared, delimiter)
    with copy.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([columns, *rows])
    return columns


def read(
    seed: Path, declared: Collection[str] = (), delimiter: str = ","
) -> tuple[list[str], list[list[str]]]:
    """The columns in their shipped order, and the rows with their values trimmed.

    A column that the user added is kept only if it is `declared` in the seed's `column_types`.
    """
    places, saved, titles = as_saved(seed, declared, delimiter)
    rows = saved[titles + 1 :]
    values = [[row[at].strip(header_row.BLANK) for at in places.values()] for row in rows]
    return list(places), [row for row in values if any(row)]


def as_saved(
    seed: Path, declared: Collection[str] = (), delimiter: str = ","
) -> tuple[dict[str, int], list[list[str]], int]:
    """Each known column's position, every row of the file, and how many are above the header."""
    required = (SHIPPED / "seeds" / seed.name).read_text("utf-8").partition("\n")[0].split(",")
    names = {headers.key(name): name for name in [*required, *declared]}
    fields = {key: Field("text", name) for key, name in names.items()}
    given = Layout() if delimiter in csv_text.DELIMITERS else Layout(delimiter=delimiter)
    source = IncomingFile(Kind(seed.stem, "A seed.", fields), seed, given)
    naming = f"Give it one column each named {', '.join(required)}, in any order."
    header = None
    try:
        lines = decoding.whole(source).split("\n")
        table = csv_text.read(source).tables[""]
        if table.header_is == "absent":
            raise mismatch("The seed has no header.", naming)
        header = table.header
        rows = list(table.rows)
    except LoaderError as error:
        if error.code is Code.IMPORT_ENCODING_INVALID:
            raise not_utf8(seed) from None
        advice = error.advice if header else naming
        cause = error.cause if header else "The seed has no header that can be read."
        raise _refusal(seed, cause, advice, error.where.get("line")) from None

    match = headers.match(fields, header, given)
    places = {name: match.positions[key] for key, name in names.items() if key in match.positions}
    if missing := [name for name in required if name not in places]:
        raise _refusal(seed, f"The header lacks {', '.join(missing)}.", naming)
    if repeated := [names[key] for key in match.tied]:
        raise _refusal(seed, f"The header has {', '.join(repeated)} more than once.", naming)
    _check_no_row_is_above_the_header(seed, lines, header, places)
    _check_no_row_is_short(seed, lines, rows, places, given)
    titles = [row.cells for row in source.titles]
    return places, [*titles, header, *(row.cells for row in rows)], len(titles)


def not_utf8(seed: Path) -> LoaderError:
    advice = "In Excel, use Save As with the type CSV UTF-8. Then build again."
    return _refusal(seed, "The seed is not UTF-8 text.", advice)


def _check_no_row_is_above_the_header(
    seed: Path, lines: list[str], header: list[str], places: dict[str, int]
) -> None:
    """A title above the header is fine. A data row, left there by sorting, would be lost."""
    wanted = [at for name, at in places.items() if name != "organization_id"]
    for line in range(1, len(lines) + 1):
        cells = _cells_as_saved(lines, line, csv_text.DELIMITERS)
        keys = list(map(headers.key, cells))
        if "".join(keys) == "".join(map(headers.key, header)):
            return
        if (
            sum(bool(cell.strip(header_row.BLANK)) for at, cell in enumerate(cells) if at in wanted)
            > 1
        ):
            advice = "Move the header to the top, or delete this row."
            raise _refusal(seed, "A row of values is above the header.", advice, line)


def _check_no_row_is_short(
    seed: Path, lines: list[str], rows: list[Row], places: dict[str, int], given: Layout
) -> None:
    """The reader pads a short row. But if a cell was left out, those after it have moved left."""
    last = max(places, key=places.__getitem__)
    for row in rows:
        cells = _cells_as_saved(lines, row.line, given.delimiter or csv_text.DELIMITERS)
        if len(cells) <= places[last]:
            advice = "Give the row a cell for each column, even if the cell is empty."
            raise _refusal(seed, f"The row ends before the column {last}.", advice, row.line)


def _cells_as_saved(lines: list[str], line: int, delimiters: str) -> list[str]:
    """The row that starts on this line, split by the delimiter that gives the most cells."""
    readers = (
        csv.reader(islice(lines, line - 1, None), delimiter=delimiter, skipinitialspace=True)
        for delimiter in delimiters
    )
    return max(map(next, readers), key=len)


def _refusal(seed: Path, cause: str, advice: str, line: str | int | None = None) -> LoaderError:
    return LoaderError(Code.BUILD_FAILED, cause, advice=advice, file=_shown(seed), line=line)


def _shown(seed: Path) -> str:
    return f"{seed.parent.name}/{seed.name}"
