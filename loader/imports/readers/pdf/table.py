"""Makes a PDF's rows into a table like any other, with its totals as rows at the end."""

import re

from loader.imports.questions import Question, Unanswered
from loader.imports.readers import header_row
from loader.imports.readers.base import IncomingFile, Reading, Row
from loader.imports.readers.pdf import columns, stated, wrapping
from loader.imports.readers.pdf import lines as text
from loader.imports.readers.pdf.columns import Header
from loader.imports.readers.pdf.lines import LINES_A_PAGE, Document, Line
from loader.imports.readers.pdf.walk import Placed, Walk
from loader.imports.staging import brought_forward, currencies

UNNAMED = "(no heading)"


def read(source: IncomingFile, document: Document) -> Reading:
    header = columns.first_header(source, document.pages)
    walk = Walk(source, header)
    for lines in document.pages:
        walk.page(lines)
    joiner = wrapping.Joiner(walk.placed, header)
    placed, others = joiner.rows(header.of_types(source.kind, ("id",))), joiner.others
    _warn(source, [*walk.unread, *(line for line in others if _is_amid(line, placed))])
    if document.pictured and not source.kind.brings_forward:
        page = document.pictured[0]
        source.warnings.append(f"Any figures in the pictures, from page {page}, were not read.")
    names = list(map(columns.title, header.names))
    names += [UNNAMED] * any(row.cells[-1] for row in placed if not row.label)
    if source.kind.brings_forward and walk.figures:
        rows = _statement_rows(source, header, walk, placed, len(names))
        if currencies.COLUMN not in header.positions:
            _add_currency(source, names, rows, walk, [*walk.around, *others])
    else:
        rows = [Row(row.line.number, row.cells[: len(names)]) for row in placed]
    first = Row(header.line.number, names)
    found = header_row.heading(source, header_row.top([first, *rows]))
    return Reading({"": header_row.table(source, found, [first, *rows])}, found.layout)


def _is_amid(line: Line, rows: list[Placed]) -> bool:
    """Whether it stands among a page's rows, or could have been one."""
    near = [row.line.number for row in rows if row.line.page == line.page]
    is_attached = line.gap < 1.5 * line.size or bool(line.rules)
    return "%" in line.text or is_attached or line.number < max(near, default=0)


def _warn(source: IncomingFile, unread: list[Line]) -> None:
    if numbers := sorted({line.number for line in unread}):
        places = [f"page {n // LINES_A_PAGE} line {n % LINES_A_PAGE}" for n in numbers]
        more = f", and {len(places) - 5} more" if places[5:] else ""
        source.warnings.append(f"This text was not read as a row: {', '.join(places[:5])}{more}.")


def _statement_rows(
    source: IncomingFile, header: Header, walk: Walk, placed: list[Placed], width: int
) -> list[Row]:
    credit, currency = map(header.positions.get, ("credit_amount", currencies.COLUMN))
    owed = next((at for at in reversed(walk.figures) if at != credit), walk.figures[0])
    labelled = next(at for at in [*walk.dates, *range(width), 0] if at not in walk.figures)

    def control(line: int, label: str, figures: dict[int, str], code: str = "") -> Row:
        is_final = brought_forward.role(label) in ("closing", "total")
        # A lone total stands under the last column, even if that is the one for credits.
        if is_final and list(figures) == [credit] and credit == max(walk.figures):
            figures = {owed: figures[credit]}
        cells = figures | {labelled: label}
        if currency is not None:
            cells[currency] = min(stated.named_in([label, code]), default="")
        return Row(line, [cells.get(at, "") for at in range(width)])

    rows = []
    for row in placed:
        if row.label:
            figures = {at: row.cells[at] for at in walk.figures if text.is_number(row.cells[at])}
            code = "" if currency is None else row.cells[currency]
            rows.append(control(row.line.number, row.label, figures, code))
        else:
            rows.append(Row(row.line.number, row.cells[:width]))
    is_opened = any(
        brought_forward.role(row.label or "") == "opening" for row in placed[:1] + placed[-1:]
    )
    for total in walk.totals:
        role = brought_forward.role(total.label)
        if role in ("closing", "total"):
            rows.append(control(total.line, total.label, {owed: total.figure}))
        elif role == "opening" and not is_opened:
            # Above the header it would be taken for a title.
            rows.insert(0, control(header.line.number + 1, total.label, {owed: total.figure}))
            is_opened = True
    for each in rows:
        for at in walk.figures:
            each.cells[at] = _signed(each.cells[at], is_credits=at == credit)
    return rows


def _signed(figure: str, is_credits: bool) -> str:
    """A supplier writes CR after what is in your favour. The total will confirm that."""
    found = re.fullmatch(r"([^-(]*\d[^-(]*?) ?([CD])R\.?", figure, re.I)
    if not found or (is_credits and found[2] in "Dd"):
        return figure
    return f"-{found[1]}" if found[2] in "Cc" and not is_credits else found[1]


def _add_currency(
    source: IncomingFile, names: list[str], rows: list[Row], walk: Walk, around: list[Line]
) -> None:
    """For a table with no column of currencies. A row takes that of the next total to name one."""
    titles = [names[at] for at in walk.figures]
    own = [stated.named_in([row.cells[at] for at in walk.figures]) for row in rows]
    if stated.named_in(titles) or all(own):
        return
    codes, code = [], ""
    for row, signs in zip(rows[::-1], own[::-1], strict=True):
        labels = [cell for cell in row.cells if brought_forward.role(cell)]
        code = min(stated.named_in(labels) | signs, default=code) if labels else code
        codes.append(min(signs, default=code))
    said, mentioned = stated.currencies(around)
    said = set(filter(None, codes)) or said
    if len(said) != 1 and not all(codes):
        if (said or mentioned) and currencies.COLUMN not in source.given.values:
            cause = "The PDF mentions a currency, but does not say which one its lines are in."
            choices = tuple(sorted(said or mentioned))
            raise Unanswered(Question(cause, f"values.{currencies.COLUMN}", choices, True))
        said = set()
    if said or any(codes):
        names.append(currencies.COLUMN)
        for row, code in zip(rows, codes[::-1], strict=True):
            row.cells.append(code or min(said, default=""))
