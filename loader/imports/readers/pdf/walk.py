"""Follows the table down the pages, and tells its lines from the text around it."""

import re
from dataclasses import dataclass, replace
from itertools import pairwise

from loader.imports.readers import formats
from loader.imports.readers.base import IncomingFile, mismatch
from loader.imports.readers.pdf import columns, stated
from loader.imports.readers.pdf import lines as text
from loader.imports.readers.pdf.columns import Header
from loader.imports.readers.pdf.lines import Line
from loader.imports.staging import brought_forward

_SLIP = re.compile(r"(remittance|payment) (advice|slip)|detach|tear.off|cut here", re.I)
_SUBTOTAL = re.compile(r"\W*(sub\W?|page )?totals?\b.*|.* (sub\W?)?totals?\W*", re.I)


@dataclass(eq=False)
class Placed:
    line: Line
    cells: list[str]
    # A line that has no figure and no date is not a row. It may be wrapped from one.
    is_row: bool = True
    is_inside: bool = True
    # The label of a balance or a total.
    label: str | None = None


class Walk:
    """It leaves the table at a total, a wide gap or other headings, and enters at the next row.

    Only a statement, whose total will show any loss, passes over a line with a figure in a
    column of figures. In any other input that line is a row, wherever it stands.
    """

    def __init__(self, source: IncomingFile, header: Header) -> None:
        self.placed: list[Placed] = []
        # The lines that are not part of the table, and the totals that they state.
        self.around: list[Line] = []
        self.totals: list[stated.Stated] = []
        # Those of them that a person might expect to be read.
        self.unread: list[Line] = []
        self.figures = header.figures
        self.dates = header.of_types(source.kind, ("date",))
        self._source, self._first, self._header = source, header, header
        self._ties = source.kind.brings_forward
        self._is_inside = self._has_ended = self._is_slip = False
        self._last: Placed | None = None

    def page(self, lines: list[Line]) -> None:
        repeats = {at: each for at in range(len(lines)) if (each := self._repeat(lines, at))}
        self._is_inside, self._has_ended = not repeats and not self._is_totalled, False
        # A slip can run on to the next page.
        start, is_slip, has_table = 0, self._is_slip and not repeats, False
        for at, line in enumerate(lines):
            if at < start:
                continue
            if at in repeats and not is_slip:
                self._header, start = repeats[at], at + repeats[at].height
                self._is_inside, self._has_ended, has_table = True, False, True
                continue
            if at and line.top - lines[at - 1].bottom > 3 * line.size:
                self._is_inside = False
            if not self._ties:
                self._refuse_another_table(lines, at)
            if not is_slip and line.number > self._first.line.number and self._take(lines, at):
                has_table = has_table or self.placed[-1].is_row
                continue
            self.around.append(line)
            if self._ties:
                self.totals += stated.figures(lines, at)
                is_past = has_table or (not repeats and (self._is_totalled or bool(self.totals)))
                is_slip |= is_past and bool(_SLIP.search(line.text))
                self._has_ended |= self._is_totalled and line.phrases[1:] != []
            elif "%" in line.text:
                self.unread.append(line)
        self._is_slip = is_slip

    @property
    def _is_totalled(self) -> bool:
        label = self._last and self._last.label
        return brought_forward.role(label or "") in ("closing", "total")

    def _repeat(self, lines: list[Line], at: int) -> Header | None:
        """The header again, perhaps with other widths."""
        for height, names in enumerate(text.stacked(lines, at), 1):
            found = replace(self._first, line=lines[at], height=height, names=names)
            if len(names) == len(self._first.names) and found.keys == self._first.keys:
                return found
        return None

    def _refuse_another_table(self, lines: list[Line], at: int) -> None:
        other = columns.header_at(self._source, lines, at)
        if other and len(other.positions) > 1 and other.figures:
            cause = "The PDF has a second table, with other columns."
            raise mismatch(cause, formats.INSTEAD_OF_PDF, other.line.number)

    def _take(self, lines: list[Line], at: int) -> bool:
        line = lines[at]
        cells = self._header.cells(line)
        is_dated = any(text.is_date(cells[place]) for place in self.dates)
        # Until the user has said which columns hold the figures, any could.
        figures = [cells[place] for place in self.figures] or list(filter(text.is_figure, cells))
        has_figure = any(map(text.is_number, figures))
        if text.PAGE_NUMBER.search(line.text) and not has_figure:
            self._is_inside = False
            return False
        if self._ties and has_figure:
            if label := self._label(line, cells, is_dated):
                return self._take_control(Placed(line, cells, label=label))
            if not is_dated and any(map(_SUBTOTAL.fullmatch, line.cells)):
                return False
        if not is_dated and self._ties and any(stated.figures(lines, at)):
            self._is_inside = False
            return False
        if has_figure or is_dated:
            return self._take_row(Placed(line, cells), is_dated, figures)
        if any(figures) and line.phrases[1:] and not self._ties:
            self.unread.append(line)
        self._is_inside &= not any(figures) and not (_SLIP.search(line.text) and not line.is_close)
        if not any(figures):
            self.placed.append(Placed(line, cells, is_row=False, is_inside=self._is_inside))
        return self._is_inside

    def _label(self, line: Line, cells: list[str], is_dated: bool) -> str | None:
        """A dated line with a reference of its own is an ordinary one, whatever it says."""
        positions = self._first.positions
        own = [cells[positions[name]] for name in brought_forward.REFERENCES if name in positions]
        if is_dated and any(cell.strip("- ") and not brought_forward.role(cell) for cell in own):
            return None
        if not is_dated and any(cell.strip(": ").lower() == "balance" for cell in line.cells):
            return "Closing balance" if self._last else "Opening balance"
        return next(filter(brought_forward.role, line.cells), None)

    def _take_control(self, control: Placed) -> bool:
        is_final = brought_forward.role(control.label or "") in ("closing", "total")
        if is_final and not self._is_inside and (self._has_ended or not self._is_totalled):
            # It belongs to a box or a slip, where the table's columns mean nothing.
            return False
        self.placed.append(control)
        self._last, self._is_inside = control, not is_final
        return True

    def _take_row(self, row: Placed, is_dated: bool, figures: list[str]) -> bool:
        has_figure, last = any(map(text.is_number, figures)), self._last
        is_lone = not row.line.phrases[1:] and not any(map(text.is_figure, figures))
        is_whole = has_figure and (is_dated or not self.dates) and not is_lone
        if self._has_ended and is_whole:
            self.unread.append(row.line)
        if self._has_ended or not (self._is_inside or is_whole or not (self._ties or is_lone)):
            return False
        if self._ties and not is_dated and row.line.is_close and last and self._lacks_figures(last):
            # The figures stand on a later line of a wrapped row.
            for place in self.figures:
                last.cells[place], row.cells[place] = row.cells[place], ""
            row.is_row = False
        elif is_lone and not row.line.is_close and not is_dated:
            # It is the page's number.
            return False
        self.placed.append(row)
        for below, above in pairwise(reversed(self.placed)):
            is_next = below.line.is_close and below.line.number == above.line.number + 1
            if above.is_inside or not is_next:
                break
            # The table began again with the first line of this row's wrapped text.
            above.is_inside = True
        self._last, self._is_inside = row if row.is_row else last, True
        return True

    def _lacks_figures(self, row: Placed) -> bool:
        return bool(self.figures) and not any(row.cells[place] for place in self.figures)
