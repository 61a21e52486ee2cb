"""CSV, as spreadsheets and other systems save it."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice

from loader.base.errors import Code, LoaderError
from loader.imports.readers import decoding, formats, header_row, strays
from loader.imports.readers.base import IncomingFile, Reading, Row, mismatch, too_large
from loader.landing.strict_csv import MAX_COLUMNS

TITLE = "CSV"
DELIMITERS = ",;\t|"
_HINT = re.compile(r'"?sep=(.)"?[,;\t ]*$', re.I | re.M)
_PADDING = [re.compile(r'" +(?:[,;\t|\n]|\Z)'), re.compile(r' "(?<![^,;\t|\n ] ")')]


@dataclass(frozen=True)
class _Survey:
    start: str
    # Spaces stand between quotes and separators, where Python's reader does not expect them.
    is_padded: bool


def recognises(source: IncomingFile) -> bool:
    return formats.of(source.head) is None and source.path.suffix.lower() not in (".yaml", ".yml")


def read(source: IncomingFile) -> Reading:
    survey = _survey(source)
    lines = [line + "\n" for line in survey.start.split("\n")]
    tops = {
        delimiter: header_row.top(_rows(lines, delimiter, survey, strict=False))
        for delimiter in _delimiters(source, survey.start)
    }
    for top in tops.values():
        if top and all(header_row.is_too_wide(row) for row in top):
            raise too_large(f"The file has more than {MAX_COLUMNS} columns.", top[0].line)
    headings = {delimiter: header_row.heading(source, top) for delimiter, top in tops.items()}

    def fit(each: str) -> tuple[object, ...]:
        """Where no name decides, the separator is the one that cuts the rows most evenly."""
        sizes = Counter(len(row.cells) for row in tops[each] if row.cells[1:])
        found = headings[each]
        named = found.score if found.header_is != "absent" else (False, 0, False)
        return named, max(sizes.values(), default=0), each != ","

    delimiter = max(headings, key=fit)
    found = headings[delimiter]
    start = islice(_rows(lines, delimiter, survey, strict=False), strays.SAMPLE_ROWS)
    watch = strays.Watch(source, found, delimiter, list(start))
    rows = _file_rows(source, delimiter, survey, watch)
    return Reading({"": header_row.table(source, found, rows)}, found.layout)


def _survey(source: IncomingFile) -> _Survey:
    start, is_padded, last = "", False, ""
    for chunk in decoding.chunks(source):
        if len(chunk) == decoding.CHUNK and "\n" not in chunk:
            raise too_large(
                f"A line is longer than 2 MB. It may have at most {MAX_COLUMNS} columns."
            )
        start = start or chunk[:200_000] + chunk[200_000:].partition("\n")[0]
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
    # The commonest comes first, so that it wins if two fit equally well.
    return "".join(sorted(filter(start.count, DELIMITERS), key=start.count, reverse=True)) or ","


def _file_rows(
    source: IncomingFile, delimiter: str, survey: _Survey, watch: strays.Watch
) -> Iterator[Row]:
    with decoding.opened(source) as text:
        yield from watch.checked(_rows(text, delimiter, survey, strict=True))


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
