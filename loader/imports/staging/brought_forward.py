"""Checks a supplier statement's lines against its balance and total rows, and drops those rows."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from decimal import Decimal
from typing import NamedTuple

from loader.base.errors import Code, LoaderError
from loader.imports.readers import formats
from loader.imports.readers.base import Row
from loader.imports.staging.totals import Totals
from loader.landing import kinds
from loader.warehouse.database import Connection

_LABEL = re.compile(
    r"\W*(?:(?P<opening>(opening|previous|prior|beginning|starting) balance|balance forward"
    r"|(balance )?(brought forward|b/f|b/?fwd))"
    r"|(?P<closing>(closing|ending|new|final|outstanding|statement) balance"
    r"|(total )?(balance|amount) (due|owing|outstanding)|total (due|owing|outstanding)"
    r"|total (amount |balance )?(due|owed|payable|to pay)|total balance|account balance"
    r"|(amount|balance) (payable|to pay)|please pay( this amount)?)"
    r"|(?P<carried>(balance )?(carried forward|c/f|c/?fwd))"
    r"|(?P<total>(grand |statement )?totals?( amount)?|totaux|totale|totaal|summe"
    r"|gesamt(betrag|summe)?))"
    r"(\W+(as )?(at|of|on)\b.*|\W+([a-z]{3,9}\W+)?\d.*|\W+(?-i:[A-Z]{3}))?\W*",
    re.I,
)
REFERENCES = ("document_number", "booking_reference", "ticket_number")
_FIGURES = ("amount", "charge_amount", "credit_amount", "balance_amount")
Sums = dict[str | None, Decimal]
_LINE_AMOUNT = kinds.SHIPPED / "supplier-statement/line_amount.sql"


class StatementRow(NamedTuple):
    line: int
    currency: str | None
    # `opening`, `closing`, `carried` or `total`, or None for an ordinary line.
    role: str | None
    net: Decimal | None
    balance: Decimal | None

    @property
    def stated(self) -> Decimal | None:
        return self.net if self.balance is None else self.balance


@dataclass
class BroughtForward(Totals):
    _marked: list[tuple[Row, str]] = field(default_factory=list)

    def watch(self, rows: Iterable[Row]) -> Iterator[Row]:
        references = [self.positions[name] for name in REFERENCES if name in self.positions]
        for row in rows:
            # A row with a reference of its own is an ordinary line, even if it says "Balance due".
            named = (row.cells[at].strip(" -") for at in references)
            cells = row.cells if all(role(cell) for cell in named if cell) else []
            if found := next(filter(None, map(role, cells)), None):
                row.is_total = True
                self._marked.append((row, found))
            yield row

    def mark(self, tail: list[Row]) -> list[Row]:
        kept = super().mark(tail)
        self.rows = [row for row, _ in self._marked]
        return kept

    def check(self, connection: Connection, table: str) -> None:
        is_pdf = formats.of(self.source.head) is formats.PDF
        if not self._marked and not is_pdf:
            return
        roles = {row.number: found for row, found in self._marked}
        amount, charge, credit, balance = (f"cast({name} as decimal(38, 4))" for name in _FIGURES)
        connection.execute(_LINE_AMOUNT.read_text("utf-8"))
        figures = f"line_amount({amount}, {charge}, {credit}), {balance}"
        found = connection.execute(
            f"select _row, _line, currency_code, {figures} from {table} order by _row"
        ).fetchall()
        lines = [StatementRow(at, code, roles.get(row), *rest) for row, at, code, *rest in found]
        pages = list(_pages(lines))
        faults = [fault for page in pages for fault in _faults(page)]
        # The total is the only proof that a PDF was read rightly, so nothing overrides it.
        if is_pdf and (faults := faults or list(_unproven(pages))):
            cause = " ".join(faults[:5])
            raise LoaderError(Code.IMPORT_TOTAL_MISMATCH, cause, advice=formats.INSTEAD_OF_PDF)
        self.source.mismatches += faults[:5]
        connection.execute(f"delete from {table} where _row in (select unnest(?))", [list(roles)])

    def _is_total(self, row: Row) -> bool:
        return row.is_total


def role(cell: str) -> str | None:
    """Which balance or total the cell is the label of, if any."""
    found = _LABEL.fullmatch(" ".join(cell[:200].split()))
    return next(name for name, text in found.groupdict().items() if text) if found else None


def _pages(lines: list[StatementRow]) -> Iterator[list[StatementRow]]:
    """Split the rows into pages that balance separately.

    An opening balance starts a page if the current one has been opened or closed already.
    Otherwise it belongs to the rows above it, as in a statement that lists the newest line first.
    """
    page: list[StatementRow] = []
    is_opened = False
    for line in lines:
        if line.role == "opening" and page and page[-1].role != "opening":
            is_closed = page[-1].role and not all(each.role for each in page)
            if is_opened or is_closed:
                yield page
                page = []
        is_opened = is_opened or line.role == "opening"
        page.append(line)
    yield page


def _faults(page: list[StatementRow]) -> Iterator[str]:
    opened, moved = _sums(page, "opening"), _sums(page, None)
    # By currency, the last line to state a figure. It must cover them all, and others need not.
    final = {line.currency: at for at, line in enumerate(page) if _is_closing(line)}
    so_far: Sums = {}
    at_last_total: Sums = {}
    for at, line in enumerate(page):
        if not line.role:
            so_far[line.currency] = so_far.get(line.currency, Decimal()) + (line.net or 0)
        if line.stated is None or not _is_closing(line):
            continue
        opening, movement, above, earlier = (
            _in_currency(sums, line.currency) for sums in (opened, moved, so_far, at_last_total)
        )
        at_last_total = dict(so_far)
        is_interim = at < max(final[line.currency], final.get(None, 0))
        right = [opening + movement, *[opening + above] * is_interim]
        if line.role == "total":
            # A total may leave the opening balance out, and a subtotal the earlier lines.
            right += [movement, *[above, above - earlier] * is_interim]
        if line.stated not in right:
            yield (
                f"The {'total' if line.role == 'total' else 'closing balance'} on line "
                f"{line.line} is {_money(line.stated)}, but the lines come to "
                f"{_money(movement)}, after an opening balance of {_money(opening)}."
            )


def _unproven(pages: list[list[StatementRow]]) -> Iterator[str]:
    """What a PDF must also show: a total for every line, and no break from page to page."""
    for page, following in zip(pages, [*pages[1:], None], strict=True):
        closing = [line for line in page if _is_closing(line)]
        if following and all(line.role == "carried" for line in closing):
            first = following[0]
            reached = sum(_in_currency(_sums(page, r), first.currency) for r in ("opening", None))
            if first.stated != reached:
                yield f"The balance on line {first.line} does not follow from the lines above it."
        elif not closing:
            yield "The PDF states no total or closing balance, so its lines cannot be checked."
        elif not any(line.currency is None for line in closing):
            for code in sorted({line.currency or "" for line in page} - {""}):
                if code not in {line.currency for line in closing}:
                    yield f"The PDF states no total in {code}, so those lines cannot be checked."


def _is_closing(line: StatementRow) -> bool:
    return line.role not in (None, "opening") and line.stated is not None


def _sums(page: list[StatementRow], wanted: str | None) -> Sums:
    sums: Sums = {}
    for line in page:
        if line.role == wanted:
            figure = line.stated if wanted else line.net
            sums[line.currency] = sums.get(line.currency, Decimal()) + (figure or 0)
    return sums


def _in_currency(sums: Sums, currency: str | None) -> Decimal:
    own = (figure for code, figure in sums.items() if not currency or code in (None, currency))
    return sum(own, Decimal())


def _money(figure: Decimal) -> str:
    return re.sub("00?$", "", f"{figure:.4f}")
