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
        owners = _by_print_order(placed, places)
        for piece, at in owners.items():
            parts[at].append(placed[piece])
        runs = []
        for before, after in pairwise([-1, *places, len(placed)]):
            loose = (placed[at] for at in range(before + 1, after) if at not in owners)
            if run := [piece for piece in loose if piece.is_inside]:
                runs.append((run, parts.get(before, []), parts.get(after, [])))
        # In a table whose figures stand at the foot of each row, the text above them is full.
        wraps_up = (
            sum(
                self._is_overflow(run[-1], below) - self._is_overflow(run[0], above)
                for run, above, below in runs
            )
            > 0
        )
        for run, above, below in runs:
            # A first cell is printed before its row's others, so the row above has its own by now.
            is_next = bool(owners) and all(piece.cells[0] for piece in run)
            self._share(run, above, below, wraps_up, is_next)
        for at in places:
            lines = sorted(parts[at], key=lambda part: part.line.number)
            placed[at].cells = [
                _joined(column, place in unspaced)
                for place, column in enumerate(zip(*(each.cells for each in lines), strict=True))
            ]
        return [placed[at] for at in places]

    def _share(
        self,
        run: list[Placed],
        above: list[Placed],
        below: list[Placed],
        wraps_up: bool,
        is_next: bool,
    ) -> None:
        """The widest gap parts two rows. Among equal gaps, the way that text wraps decides."""
        first = min(below, key=lambda part: part.line.number, default=None)
        gaps = [piece.line.gap for piece in run]
        gaps.append(first.line.gap if first and first.line.page == run[-1].line.page else inf)
        if above and run[0].line.page != above[0].line.page:
            # The top of a page can continue the last row, unless it is closer to the next.
            gap = min(self._between_rows - 1.2 * _SAME, 0.7 * run[0].line.size)
            gaps[0] = gap if self._is_overflow(run[0], above) and not wraps_up else inf
        elif is_next or not above:
            gaps[0] = inf
        widest = [at for at, gap in enumerate(gaps) if gap >= max(gaps) - _SAME]
        cut = widest[0 if wraps_up or not above else -1]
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


def _by_print_order(placed: list[Placed], places: list[int]) -> dict[int, int]:
    """The row of each line that was printed in the course of one, as programs go cell by cell."""
    owners = {}
    for before, at, after in zip([-1, *places], places, [*places[1:], len(placed)], strict=False):
        row = placed[at].line
        earlier = placed[before].line if before >= 0 else None
        end = max(earlier.printed) if earlier and earlier.page == row.page else None
        if end is not None and end > min(row.printed):
            # This one goes column by column.
            return {}
        for place in range(before + 1, after):
            piece = placed[place]
            is_near = piece.line.page == row.page and abs(piece.line.top - row.top) < 12 * row.size
            # Below the row, even a line that was printed before its first phrase is part of it.
            is_below = place > at and piece.is_inside
            start = (
                (min(row.printed) - 12 if end is None else end) if is_below else min(row.printed)
            )
            is_amid = start < piece.line.printed[0] < max(row.printed)
            if place != at and is_near and is_amid and not placed[at].label:
                owners[place] = at
    return owners


def _joined(pieces: tuple[str, ...], is_id: bool) -> str:
    whole = ""
    for piece in filter(None, pieces):
        is_broken = whole[-1:] in ("", "-", "/") and whole[-2:-1] != " "
        whole += piece if is_broken or (is_id and " " not in whole + piece) else f" {piece}"
    return whole
