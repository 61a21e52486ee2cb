"""Gives each line of wrapped text to its row, which can be above it or below it."""

from itertools import pairwise
from math import inf, isfinite
from statistics import median

from loader.imports.readers.pdf.columns import Header
from loader.imports.readers.pdf.lines import Line
from loader.imports.readers.pdf.walk import Placed

# Gaps that differ by less than this many points are the same.
_SAME = 0.5


class Joiner:
    def __init__(self, placed: list[Placed], header: Header) -> None:
        self._placed, self._header = placed, header
        gaps = [b.line.gap for a, b in pairwise(placed) if a.is_row and b.is_row]
        self._between_rows = median(list(filter(isfinite, gaps)) or [inf])
        columns = zip(*(each.cells for each in placed if each.is_inside), strict=True)
        self._longest = [max(map(len, column)) for column in columns]
        # The lines that belong to no row, such as the headings of sections.
        self.others: list[Line] = []

    def rows(self, unspaced: list[int]) -> list[Placed]:
        """In the `unspaced` columns, which hold IDs, a line break stands for nothing."""
        placed = self._placed
        places = [at for at, each in enumerate(placed) if each.is_row]
        parts = {at: [placed[at]] for at in places}
        for before, after in pairwise([-1, *places, len(placed)]):
            run = placed[before + 1 : after]
            for at in (at for at in (before, after) if at in parts):
                other = [placed[each] for each in (before, after) if each in parts and each != at]
                own = [p for p in run if _is_printed_amid(p, placed[at], other)]
                parts[at] += own
                run = [piece for piece in run if piece not in own]
            self._share(run, parts.get(before, []), parts.get(after, []))
        for at in places:
            lines = sorted(parts[at], key=lambda part: part.line.number)
            placed[at].cells = [
                _joined(column, place in unspaced)
                for place, column in enumerate(zip(*(each.cells for each in lines), strict=True))
            ]
        return [placed[at] for at in places]

    def _share(self, run: list[Placed], above: list[Placed], below: list[Placed]) -> None:
        """The widest gap parts two rows. Of equal gaps it is the last, since text wraps down."""
        run = [piece for piece in run if piece.is_inside]
        if not run:
            return
        first = min(below, key=lambda part: part.line.number, default=None)
        gaps = [*(piece.line.gap for piece in run), first.line.gap if first else inf]
        if above and run[0].line.page != above[0].line.page:
            # The top of a page continues the last row, unless it is closer to the next.
            gaps[0] = min(self._between_rows - 1.2 * _SAME, 0.7 * run[0].line.size)
        cut = max(at for at, gap in enumerate(gaps) if gap >= max(gaps) - _SAME) if above else 0
        up, down = 0, len(run)
        while up < cut and self._fits(run[up], above, gaps[up]):
            above.append(run[up])
            up += 1
        while down > cut and below and self._fits(run[down - 1], below, gaps[down]):
            down -= 1
            below.append(run[down])
        self.others += [piece.line for piece in run[up:down]]

    def _fits(self, piece: Placed, parts: list[Placed], gap: float) -> bool:
        line, row = piece.line, parts[0].line
        starts = [phrase.left for phrase in row.phrases[1:]]
        is_aligned = any(abs(line.phrases[0].left - start) < 1 for start in starts)
        if line.is_bold > row.is_bold or line.size > 1.15 * row.size or gap > 1.2 * row.size:
            return False
        if self._header.spans(line) and not is_aligned:
            return False
        # Text as far away as the next row would be, in the first column or in a table whose rows
        # are set apart, is the heading of a section.
        is_apart = piece.cells[0] or self._between_rows > 0.45 * row.size
        is_far = gap > 0.8 * row.size or (is_apart and gap > self._between_rows - _SAME)
        return not is_far or self._is_overflow(piece, parts)

    def _is_overflow(self, piece: Placed, parts: list[Placed]) -> bool:
        """Whether the lower line's first word would not have fitted on the upper line."""
        for at in (at for at, cell in enumerate(piece.cells) if cell):
            filled = [part for part in parts if part.cells[at]]
            near = min(filled, key=lambda p: abs(p.line.number - piece.line.number), default=piece)
            upper, lower = sorted([piece, near], key=lambda part: part.line.number)
            needed = len(upper.cells[at]) + 1 + len(lower.cells[at].split()[0])
            if near is piece or " " not in upper.cells[at] or needed < 0.9 * self._longest[at]:
                return False
        return True


def _is_printed_amid(piece: Placed, row: Placed, others: list[Placed]) -> bool:
    """Most programs print a table cell by cell, so a row's text lies between its first and last."""

    def is_amid(each: Placed) -> bool:
        first, last = min(each.line.printed), max(each.line.printed)
        return each.line.page == piece.line.page and first < piece.line.printed[0] < last

    is_near = abs(piece.line.top - row.line.top) < 12 * row.line.size
    return is_near and not row.label and is_amid(row) and not any(map(is_amid, others))


def _joined(pieces: tuple[str, ...], is_id: bool) -> str:
    whole = ""
    for piece in filter(None, pieces):
        is_broken = whole[-1:] in ("", "-", "/") and whole[-2:-1] != " "
        whole += piece if is_broken or (is_id and " " not in whole + piece) else f" {piece}"
    return whole
