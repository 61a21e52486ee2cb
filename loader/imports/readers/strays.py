"""Finds the rows of a CSV file that a stray separator has shifted or a stray quote has swallowed.

Such a file is valid CSV, and so could mean what it says. It is held until `strays` decides.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise

from loader.base.progress import counted
from loader.imports.questions import Question, Unanswered
from loader.imports.readers.base import IncomingFile, Row
from loader.imports.readers.header_row import Heading, is_figure

SAMPLE_ROWS = 1000
_WHOLE = re.compile(r"\D{0,5}[1-9]\d{0,2}")
_THOUSANDS = re.compile(r"\d{3}\.\d+\)?-?")
_GROUP = re.compile(r"\d{2,3}\)?-?")
_DECIMAL = re.compile(r"\D{0,5}[\d,]*\d\.\d\d\D{0,4}")


class Watch:
    """Learns from the first rows how the file is usually written, and then checks every row."""

    def __init__(self, source: IncomingFile, found: Heading, delimiter: str, start: list[Row]):
        self.source, self.delimiter, self.first_line = source, delimiter, found.line + 1
        self.width = width = len(found.names)
        rows = [row.cells for row in start if row.line > found.line]
        # Some systems end every row with a separator too many.
        self.usual_size = min((len(cells) for cells in rows if len(cells) >= width), default=width)
        types = {at: source.kind.columns[name].type for name, at in found.match.positions.items()}
        self.money = {at for at in range(width) if types.get(at) == "money"}
        self.money |= {
            at
            for at in range(width)
            if at not in types and any(_DECIMAL.fullmatch(_cell(cells, at)) for cells in rows[:20])
        }
        # A spreadsheet drops trailing zeros, so its whole amounts are no cause for doubt.
        is_trimmed = any(_cell(cells, at)[-2:-1] == "." for cells in rows for at in self.money)
        # For each column of amounts, the patterns of a next cell that is the rest of the amount.
        self.tails = {
            at: _tails(rows, at, types.get(at + 1) == "text", is_trimmed)
            for at in sorted(self.money if delimiter == "," else ())
        }

    def checked(self, rows: Iterable[Row]) -> Iterator[Row]:
        if self.source.given.strays == "none":
            yield from rows
            return
        lines = []
        for row in rows:
            mended = row.line >= self.first_line and (self._swallowed(row) or self._shifted(row))
            if not mended:
                yield row
                continue
            doubt, repaired = mended
            if self.source.given.strays != "mend":
                text = f"{doubt} Should such rows be mended, or does the file have no strays?"
                raise Unanswered(
                    Question(text, "strays", ("mend", "none"), where={"line": row.line})
                )
            lines.append(row.line)
            yield from repaired
        if lines:
            self.source.warnings.append(
                f"Stray separators or quotes were mended in {counted(len(lines), 'place')}, "
                f"from line {lines[0]}."
            )

    def _swallowed(self, row: Row) -> tuple[str, list[Row]] | None:
        """A quoted value runs over several lines, and those lines look like rows themselves."""
        text = self.delimiter.join(row.cells)
        if "\n" not in text and "\r" not in text:
            return None
        lines = [line.split(self.delimiter) for line in re.split(r"\r\n?|\n", text)]
        first, *others = ({at for at, c in enumerate(cells) if is_figure(c)} for cells in lines)
        if not any(
            len(first & figures) >= (1 if len(cells) >= self.width > 1 else 2)
            for cells, figures in zip(lines[1:], others, strict=True)
        ):
            return None
        doubt = f"A quote on line {row.line} makes one value of lines that look like rows."
        return doubt, [Row(line, cells) for line, cells in enumerate(lines, row.line)]

    def _shifted(self, row: Row) -> tuple[str, list[Row]] | None:
        cells = row.cells
        is_long = len(cells) > self.usual_size
        for at, tails in self.tails.items():
            if at + 1 < len(cells) and "." not in cells[at] and _WHOLE.fullmatch(cells[at]):
                patterns = (_THOUSANDS, _GROUP) if is_long else tails
                if any(pattern.fullmatch(cells[at + 1]) for pattern in patterns):
                    doubt = f"A comma on line {row.line} seems to split an amount in two."
                    return doubt, self._joined(row, at)
        # One more separator in a text can move money out into the column of money in.
        last = max((at for at in self.money if _cell(cells, at)), default=0) if is_long else 0
        if last - 1 in self.money and not "".join(cells[self.width :]).strip():
            words = [
                at for at, pair in enumerate(pairwise(cells[:last])) if all(map(_is_text, pair))
            ]
            if words:
                at = max(words, key=lambda at: cells[at + 1].startswith(" "))
                doubt = f"Line {row.line} has a separator too many, which may shift its amount."
                return doubt, self._joined(row, at)
        return None

    def _joined(self, row: Row, at: int) -> list[Row]:
        """The row with two cells made one, and then with any further stray mended too."""
        cells = [*row.cells[:at], self.delimiter.join(row.cells[at : at + 2]), *row.cells[at + 2 :]]
        if _GROUP.fullmatch(row.cells[at + 1]) and _THOUSANDS.fullmatch(_cell(cells, at + 1)):
            # Millions have two commas.
            cells[at : at + 2] = [",".join(cells[at : at + 2])]
        mended = Row(row.line, cells)
        further = self._shifted(mended)
        return further[1] if further else [mended]


def _tails(
    rows: list[list[str]], at: int, is_before_text: bool, is_trimmed: bool
) -> tuple[re.Pattern[str], ...]:
    """The patterns by which the next cell is suspected of being the rest of a split amount.

    Fewer apply to a column that has whole amounts of its own.
    """
    pairs = [(cells[at], _cell(cells, at + 1)) for cells in rows if _cell(cells, at)]
    after_whole = [after for value, after in pairs if "." not in value and is_figure(value)]
    could_be_split = all(
        _THOUSANDS.fullmatch(each) or _GROUP.fullmatch(each) for each in after_whole
    )
    if could_be_split and not is_trimmed:
        has_decimals = len(after_whole) < len(pairs)
        return (_THOUSANDS, _GROUP) if has_decimals or is_before_text else (_THOUSANDS,)
    return (_THOUSANDS,) if is_before_text else ()


def _cell(cells: list[str], at: int) -> str:
    return cells[at].strip() if at < len(cells) else ""


def _is_text(cell: str) -> bool:
    return bool(cell.strip()) and not is_figure(cell.strip())
