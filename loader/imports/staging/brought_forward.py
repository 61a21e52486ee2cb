"""Checks a supplier statement's lines against its balance and total rows, and drops those rows."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from decimal import Decimal
from typing import NamedTuple

from loader.imports.readers.base import Row
from loader.imports.staging.totals import Totals
from loader.landing import kinds
from loader.warehouse.database import Connection

_LABEL = re.compile(
    r"\W*(?:(?P<opening>(opening|previous|prior|beginning|starting) balance|balance forward"
    r"|(balance )?(brought forward|b/f|b/?fwd))"
    r"|(?P<closing>(closing|ending|new|final|outstanding|statement) balance"
    r"|(total )?(balance|amount) (due|owing|outstanding)|total (due|owing|outstanding)"
    r"|(balance )?(carried forward|c/f|c/?fwd))"
    r"|(?P<total>(grand |statement )?totals?( amount)?))"
    r"(\W+(as )?(at|of|on)\b.*|\W+([a-z]{3,9}\W+)?\d.*|\W+(?-i:[A-Z]{3}))?\W*",
    re.I,
)
_REFERENCES = ("document_number", "booking_reference", "ticket_number")
_FIGURES = ("amount", "charge_amount", "credit_amount", "balance_amount")
_LINE_AMOUNT = kinds.SHIPPED / "supplier-statement/line_amount.sql"


class StatementRow(NamedTuple):
    line: int
    currency: str | None
    # `opening`, `closing` or `total`, or None for an ordinary line.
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
        references = [self.positions[name] for name in _REFERENCES if name in self.positions]
        for row in rows:
            # A row with a reference of its own is an ordinary line, even if it says "Balance due".
            named = (row.cells[at].strip(" -") for at in references)
            cells = row.cells if all(_role(cell) for cell in named if cell) else []
            if role := next(filter(None, map(_role, cells)), None):
                row.is_total = True
                self._marked.append((row, role))
            yield row

    def mark(self, tail: list[Row]) -> list[Row]:
        kept = super().mark(tail)
        self.rows = [row for row, _ in self._marked]
        return kept

    def check(self, connection: Connection, table: str) -> None:
        if not self._marked:
            return
        roles = {row.number: role for row, role in self._marked}
        amount, charge, credit, balance = (f"cast({name} as decimal(38, 4))" for name in _FIGURES)
        connection.execute(_LINE_AMOUNT.read_text("utf-8"))
        figures = f"line_amount({amount}, {charge}, {credit}), {balance}"
        found = connection.execute(
            f"select _row, _line, currency_code, {figures} from {table} order by _row"
        ).fetchall()
        lines = [StatementRow(at, code, roles.get(row), *rest) for row, at, code, *rest in found]
        faults = [fault for page in _pages(lines) for fault in _faults(page)]
        self.source.mismatches += faults[:5]
        connection.execute(f"delete from {table} where _row in (select unnest(?))", [list(roles)])

    def _is_total(self, row: Row) -> bool:
        return row.is_total


def _role(cell: str) -> str | None:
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
    moved: dict[str | None, Decimal] = {}
    opened: dict[str | None, Decimal] = {}
    for line in page:
        if line.role in (None, "opening"):
            sums, figure = (opened, line.stated) if line.role else (moved, line.net)
            sums[line.currency] = sums.get(line.currency, Decimal()) + (figure or 0)
    for line in page:
        if line.role in ("closing", "total") and line.stated is not None:
            movement = _in_currency(moved, line.currency)
            opening = _in_currency(opened, line.currency)
            # A total may leave the opening balance out.
            is_of_lines = line.role == "total" and line.stated == movement
            if line.stated != opening + movement and not is_of_lines:
                yield (
                    f"The {'total' if line.role == 'total' else 'closing balance'} on line "
                    f"{line.line} is {_money(line.stated)}, but the lines come to "
                    f"{_money(movement)}, after an opening balance of {_money(opening)}."
                )


def _in_currency(sums: dict[str | None, Decimal], currency: str | None) -> Decimal:
    own = (figure for code, figure in sums.items() if not currency or code in (None, currency))
    return sum(own, Decimal())


def _money(figure: Decimal) -> str:
    return re.sub("00?$", "", f"{figure:.4f}")
