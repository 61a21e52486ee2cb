"""Finds balances that a bank wrote as entries, by arithmetic, so that any language will do."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from msgspec.structs import replace

from loader.imports.staging.bank_lines import proof
from loader.imports.staging.bank_lines.books import Book, Line, script
from loader.imports.staging.bank_lines.proof import Reading
from loader.warehouse.database import Connection

# These words only support the arithmetic, since customers pay "the balance" of a booking too.
_BALANCE = re.compile(
    r"sald[oi]|\bsolde|balan[cs]|kontostand|bakiye|egyenleg|z[ůo]stat[eo]k|stanje|likutis"
    r"|atlikums|behållning|остаток|υπόλοιπο|余额|餘額|残高|잔액"
    r"|\bopening|brought|\bb/f|vortrag|übertrag|à nouveau|riporto|ingående"
)
_PAYMENT = re.compile(
    r"pay|paid|\bdue|transfer|invoice|booking|tour|trip|fa[ck]?t+ur|r[eé]serva|prenot|voyage"
    r"|deposit|via[gj]|reis|s[eé]jour|\bvir|pag[oa]|[a-z]-?\d{3}"
)
# In an account with more rows than this, a weak suspicion gets a quick test before the full one.
_LARGE = 1000


@dataclass(frozen=True)
class Text:
    # What stands before the first digit, since a balance's text often ends in its date.
    label: str
    says_balance: bool
    # The file gives the bank's ID for its entries, but none for this row.
    lacks_id: bool


@dataclass
class Finder:
    connection: Connection
    readings: list[Reading]

    def find(self, books: list[Book]) -> tuple[list[Line], list[Line]]:
        """The rows that are proved to be balances, and those that may be."""
        proved, doubtful = list[Line](), list[Line]()
        suspects = [(book, edges) for book in books if (edges := _edges(book))]
        texts = self._texts([each.row for _, edges in suspects for each in edges])
        for book, edges in suspects:
            sure, unsure = self._in_book(book, edges, texts)
            proved, doubtful = proved + sure, doubtful + unsure
        return proved, doubtful

    def _in_book(
        self, book: Book, edges: list[Line], texts: dict[int, Text]
    ) -> tuple[list[Line], list[Line]]:
        def is_marked(line: Line) -> bool:
            return texts[line.row].says_balance or texts[line.row].lacks_id

        for rows in _candidates(book, edges, texts):
            numbers, is_named = {each.row for each in rows}, all(map(is_marked, rows))
            is_daily = len(rows) > max(2, max(book.turns) / 2)
            if len(book.lines) > _LARGE and not (is_named or is_daily or _may_tie(book, rows)):
                continue
            trial = Book(
                [replace(x, role="balance") if x.row in numbers else x for x in book.lines]
            )
            # The more readings are tried, the likelier a coincidence, so those need more evidence.
            for reading in self.readings if is_named or is_daily else [Reading()]:
                found = proof.attempt([trial], reading)
                if found.breaks or not found.ties:
                    continue
                # A first deposit into an empty account equals its balance too.
                first = [x for x in found.untested if x.row in numbers and x.balance is not None]
                if first and len(rows) == 1:
                    break
                if first and not is_marked(first[0]):
                    return [each for each in rows if each.row != first[0].row], first[:1]
                if is_named or found.ties > 1:
                    return rows, []
                if len(book.lines) - len(rows) > 1 and reading == Reading():
                    return [], rows
        ends = {x.row: x for day in book.outer_days for x in (day[0], day[-1]) if x in edges}
        named = [each for each in ends.values() if texts[each.row].says_balance]
        if named and all(texts[each.row].lacks_id for each in named):
            return named, []
        return [], named

    def _texts(self, edges: list[int]) -> dict[int, Text]:
        """The text of each row at an edge, and of each row that has the same label as one."""
        found = self.connection.execute(script("labels.sql"), [edges]).fetchall() if edges else []
        return {
            row: Text(label, bool(_BALANCE.search(text) and not _PAYMENT.search(text)), lacks_id)
            for row, label, text, lacks_id in found
        }


def _could_be_balance(line: Line) -> bool:
    return not line.role and not line.fee and line.balance in (None, line.amount)


def _may_tie(book: Book, rows: list[Line]) -> bool:
    """A quick test that the entries lead from one of the rows to another."""
    moved = book.total - sum(each.amount for each in rows)
    return any(each.amount + moved in {other.amount for other in rows} for each in rows)


def _edges(book: Book) -> list[Line]:
    """Two rows at each end of the first and last day, as a day's balance may adjoin the last."""
    edges = {each.row: each for day in book.outer_days for each in (*day[:2], *day[-2:])}
    return [each for each in edges.values() if _could_be_balance(each)] if len(edges) > 1 else []


def _candidates(book: Book, edges: list[Line], texts: dict[int, Text]) -> Iterator[list[Line]]:
    """Sets of rows that may be the balances, the largest first."""
    known = [each for each in book.lines if each.row in texts and _could_be_balance(each)]
    first, last = book.outer_days
    pairs = [{first[0].row, last[-1].row}, {first[-1].row, last[0].row}]
    sets = [
        {each.row for each in known if texts[each.row].says_balance},
        {each.row for each in known if texts[each.row].lacks_id},
    ]
    for label in {None, *(texts[each.row].label for each in edges)}:
        alike = {each.row for each in known if texts[each.row].label == label}
        sets += [alike | own for ends in pairs for own in (ends, {min(ends)}, {max(ends)})]
    for rows in sorted(set(map(frozenset, sets)), key=lambda rows: (-len(rows), sorted(rows))):
        lines = [each for each in known if each.row in rows]
        is_testable = len(lines) > 1 or (lines and book.balance_count)
        if len(lines) == len(rows) < len(book.lines) and is_testable and rows & set().union(*pairs):
            yield lines
