"""CSV, as spreadsheets and other systems save it."""

import csv
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from loader.base.errors import Code, LoaderError
from loader.imports.readers import decoding, formats, header_row
from loader.imports.readers.base import IncomingFile, Reading, Row, mismatch, too_large

TITLE = "CSV"
DELIMITERS = ",;\t|"
_HINT = re.compile(r'"?sep=(.)"?[,;\t ]*$', re.I | re.M)
_PADDING = [re.compile(r'" +(?:[,;\t|\n]|\Z)'), re.compile(r' "(?<![^,;\t|\n ] ")')]
_SPLIT_NUMBER = re.compile(r"\0\D{0,4}\d{1,3}\0\d{3}(\.\d+)?\)?\0|\0-?\d+\0\d\d\0")


@dataclass(frozen=True)
class _Survey:
    start: str
    # Spaces stand between quotes and separators, where Python's reader does not expect them.
    is_padded: bool


def recognises(source: IncomingFile) -> bool:
    return formats.of(source.head) is None and source.path.suffix.lower() not in (".yaml", ".yml")


def read(source: IncomingFile) -> Reading:
    survey = _survey(source)
    headings = {}
    for delimiter in _delimiters(source, survey.start):
        lines = survey.start.split("\n")
        start = _rows((line + "\n" for line in lines), delimiter, survey, strict=False)
        headings[delimiter] = header_row.heading(source, header_row.top(start))
    delimiter = max(headings, key=lambda each: headings[each].score)
    found = headings[delimiter]
    rows = _file_rows(source, delimiter, survey, found)
    return Reading({"": header_row.table(source, found, rows)}, found.layout)


def _survey(source: IncomingFile) -> _Survey:
    start, is_padded, last = "", False, ""
    for chunk in decoding.chunks(source):
        if len(chunk) == decoding.CHUNK and "\n" not in chunk:
            raise too_large("A line is longer than 2 MB.")
        start = start or (chunk[:200_000].rpartition("\n")[0] if chunk[200_000:] else chunk)
        text, last = last + chunk, chunk[-1]
        is_padded = is_padded or ('"' in text and any(sign.search(text) for sign in _PADDING))
    return _Survey(start, is_padded)


def _delimiters(source: IncomingFile, start: str) -> str:
    if given := source.given.delimiter:
        given = {"tab": "\t", r"\t": "\t"}.get(given, given)
        if len(given) != 1 or given in '"\r\n':
            advice = 'Give one character, or "tab".'
            raise LoaderError(
                Code.USAGE_INVALID, "The mapping's `delimiter` is not valid.", advice=advice
            )
        return given
    if (hint := _HINT.match(start)) and hint[1] != '"':
        return hint[1]
    # The commonest comes first, so that it wins if two find equally many columns.
    return "".join(sorted(filter(start.count, DELIMITERS), key=start.count, reverse=True)) or ","


def _file_rows(
    source: IncomingFile, delimiter: str, survey: _Survey, found: header_row.Heading
) -> Iterator[Row]:
    """Refuse a number that a comma has split, even if the surplus cell that it makes is empty."""
    width = len(found.cells)
    shortest, doubtful = None, dict[int, Row]()
    with decoding.opened(source) as text:
        for row in _rows(text, delimiter, survey, strict=True):
            size = len(row.cells) if row.line > found.line else 0
            if size == width:
                shortest = size
            elif size > width and delimiter == ",":
                shortest = min(size, shortest or size)
                if size not in doubtful and _SPLIT_NUMBER.search("\0" + "\0".join(row.cells)):
                    doubtful[size] = Row(row.line, row.cells)
            yield row
    for size, row in doubtful.items():
        if shortest and size > shortest:
            raise header_row.surplus(row, width)


def _rows(lines: Iterable[str], delimiter: str, survey: _Survey, strict: bool) -> Iterator[Row]:
    if survey.is_padded:
        lines = _unpadded(lines, delimiter)
    reader, line = csv.reader(lines, delimiter=delimiter, strict=strict), 1
    try:
        for cells in reader:
            if line > 1 or not _HINT.match(delimiter.join(cells)):
                yield Row(line, cells)
            line = reader.line_num + 1
    except csv.Error:
        raise mismatch(
            "A quoted value is not closed, is over 2 MB, or has text after its closing quote.",
            'Put the whole value in quotes, and write a quote inside it as "".',
            line,
        ) from None


def _unpadded(lines: Iterable[str], delimiter: str) -> Iterator[str]:
    """Without the spaces around quoted values. What is inside quotes is left alone."""
    mark = re.escape(delimiter)
    quoted = re.compile(rf'(?<![^{mark}]) *("(?:[^"]|"")*+(?:"|\Z))(?: +(?=[{mark}\r\n]|\Z))?')
    is_open = False
    for line in lines:
        if is_open or '"' in line:
            # A line that starts inside a value borrows the quote that opened it.
            pieces = quoted.split('"' * is_open + line)
            line = "".join(pieces)[is_open:]
            is_open = len(pieces) > 1 and pieces[-2].count('"') % 2 == 1
        yield line
