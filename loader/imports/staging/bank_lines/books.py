"""A statement's rows by account and currency, and the orders in which they may have happened."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise, starmap
from typing import Literal

import msgspec

from loader.landing import kinds
from loader.warehouse.database import Connection

# The roles of rows that state a balance, and move nothing.
STATED = ("opening", "balance")


class Line(msgspec.Struct, gc=False):
    book: int
    row: int
    line: int
    day: int | None
    amount: int
    fee: int
    balance: int | None
    # None for an ordinary entry. The type of a `memo` says that it moves no money.
    role: Literal["opening", "balance", "unbooked", "memo"] | None
    # Its mark of debit or credit is not a known word.
    lacks_sign: bool


@dataclass
class Book:
    lines: list[Line]
    # Once many balances have tied in one order, no other needs to be tried.
    proved_order: list[Line] | None = None

    @cached_property
    def turns(self) -> tuple[int, int]:
        """How often the date goes forward from one row to the next, and how often back."""
        days = [each.day for each in self.lines if each.day and each.role != "unbooked"]
        if days == sorted(days):
            return len(set(days[1:]) - set(days[:1])), 0
        return sum(a < b for a, b in pairwise(days)), sum(a > b for a, b in pairwise(days))

    @cached_property
    def outer_days(self) -> tuple[list[Line], list[Line]]:
        """The ordinary rows of the first day and of the last, as they are listed."""
        dated = [each for each in self.lines if not each.role]
        days = {each.day or 0 for each in dated} or {0}
        first, last = min(days), max(days)
        return [x for x in dated if x.day == first], [x for x in dated if x.day == last]

    @cached_property
    def total(self) -> int:
        return sum(each.amount for each in self.lines if not each.role)

    @cached_property
    def balance_count(self) -> int:
        return sum(each.balance is not None or each.role in STATED for each in self.lines)

    def orders(self) -> Iterator[list[Line]]:
        """The rows oldest first, in each way that the dates allow, the likeliest way first."""
        yield from [self.proved_order] if self.proved_order else self._as_listed
        if self.balance_count > 1 and not self.proved_order:
            yield from self._by_day

    @cached_property
    def _as_listed(self) -> list[list[Line]]:
        forward, back = self.turns
        listed = [self.lines] * (forward > 0 or not back)
        listed += [self.lines[::-1]] * (back > 0 or not forward)
        stated = [each for each in self.lines if each.role in STATED]
        openings = [each for each in stated if each.role == "opening"]
        if len(openings) != 1 or len(stated) > 2:
            return listed
        # An opening and a closing balance may stand anywhere, such as both at the top.
        closings = [each for each in stated if each.role != "opening"]
        return [
            [*openings, *(each for each in order if each.role not in STATED), *closings]
            for order in listed
        ]

    @cached_property
    def _by_day(self) -> list[list[Line]]:
        """Days may be listed one way, and the rows within each day the other way."""

        def place(line: Line) -> tuple[float, int]:
            undated = -1 if line.role == "opening" else float("inf")
            return line.day or undated, line.role != "opening"

        found = (sorted(order, key=place) for order in (self.lines, self.lines[::-1]))
        return [order for order in found if order not in self._as_listed]


def script(name: str) -> str:
    return (kinds.SHIPPED / "bank-statement/reading" / name).read_text("utf-8")


def read(connection: Connection) -> list[Book]:
    books: dict[int, list[Line]] = defaultdict(list)
    connection.execute(script("lines.sql"))
    while batch := connection.fetchmany(10_000):
        for line in starmap(Line, batch):
            books[line.book].append(line)
    # A row with an opening or closing balance often names neither the account nor the currency.
    with_entries = [own for own in books.values() if any(each.role not in STATED for each in own)]
    if len(with_entries) == 1 < len(books):
        every = (line for own in books.values() for line in own)
        return [Book(sorted(every, key=lambda line: line.row))]
    return [Book(own) for own in with_entries]
