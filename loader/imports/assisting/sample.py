"""A file's header and first rows, and what kind of value each of its columns holds."""

import hashlib
import re
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from itertools import chain, islice

from loader.base.errors import LoaderError
from loader.base.layout import Layout, in_force
from loader.imports.readers import headers
from loader.imports.readers.base import Row, Table
from loader.imports.readers.header_row import BLANK
from loader.imports.staging import dates, numbers
from loader.imports.staging.staged_file import Opened
from loader.landing.kinds import Field

ROWS = 200
# A few values of a column may be totals, notes or mistakes.
_MOST = 0.8
_SIDES = {"cr": "", "dr": "-"}


@dataclass
class Sample:
    opened: Opened
    rows: list[Row]
    # What stopped the reader among these rows. The header can still be used.
    fault: LoaderError | None = None

    @property
    def table(self) -> Table:
        return self.opened.reading.tables[""]

    @cached_property
    def layout(self) -> Layout:
        source = self.opened.source
        recognised = in_force(source.kind.layouts, self.opened.reading.layout, source.given)
        return self.table.layout or recognised

    @cached_property
    def match(self) -> headers.Match:
        return headers.match(self.opened.source.kind.columns, self.table.header, self.layout)

    @cached_property
    def signature(self) -> str:
        """The same for every file of one layout, even if its accents were decoded wrongly."""
        names = [headers.key(re.sub(r"[^\0-\x7f]", "x", name)) for name in self.table.header]
        if self.table.header_is == "absent":
            names += [str(at) for at in range(len(names)) if self.holds_dates(at)]
        return hashlib.sha256("\0".join(names).encode()).hexdigest()

    def cells(self, at: int) -> list[str]:
        """The column's cell in each row, and "" where it is empty."""
        cells = (row.cells[at].strip(BLANK) if row.cells[at:] else "" for row in self.rows)
        return ["" if cell in self.layout.nulls else cell for cell in cells]

    def values(self, at: int) -> list[str]:
        return [cell for cell in self.cells(at) if cell not in ("", "-")]

    def described(self) -> list[dict[str, str]]:
        """Each column, for a person who is asked which is which."""
        ours = {at: name for name, at in self.match.positions.items()}
        return [
            {
                "number": str(at + 1),
                "header": "" if self.table.header_is == "absent" else short(name),
                "first values": " | ".join(map(short, self.values(at)[:3])),
                "read as": ours.get(at, ""),
            }
            for at, name in enumerate(self.table.header)
        ]

    def amounts(self, at: int, mark: str) -> list[Decimal | None]:
        """The column's amount in each row, read with this decimal mark."""
        found = (
            numbers.read(cell, "." if at in (row.native or ()) else mark, "money", _SIDES)
            for row, cell in zip(self.rows, self.cells(at), strict=True)
        )
        return [Decimal(number.plain) if number and number.plain else None for number in found]

    def holds_dates(self, at: int) -> bool:
        return _mostly([bool(dates.readings(value, "date")) for value in self.values(at)])

    def is_in_date_order(self, at: int) -> bool:
        """Whether the rows are sorted by a date in this column, oldest or newest first."""
        found = [dates.readings(value, "date") for value in self.values(at)]
        for order in ("dmy", "mdy", "ymd") if len(found) >= _MOST * len(self.rows) else ():
            days = [each.get(dates.ANY) or each.get(order, "") for each in found if each]
            if days and all(days) and sorted(days) in (days, days[::-1]):
                return True
        return False

    def holds_numbers(self, at: int, type_: str = "money") -> bool:
        def is_number(value: str) -> bool:
            return any(numbers.read(value, mark, type_, _SIDES) for mark in ".,")

        return _mostly(list(map(is_number, self.values(at)))) and not self.holds_dates(at)

    def holds_fractions(self, at: int) -> bool:
        """Unlike the number of a cheque or an account, an amount has cents or a sign."""
        shown = any(re.search(r"[.,]\d\d?(?!\d)|^[-(]", value) for value in self.values(at))
        return shown and self.holds_numbers(at)

    def is_unused_side(self, at: int) -> bool:
        """An empty column beside unsigned amounts may be money in, in a month that had none."""
        beside = [each for each in (at - 1, at + 1) if 0 <= each < len(self.table.header)]
        return not self.values(at) and any(
            self.holds_fractions(each) and not re.search(r"[-+(]", "".join(self.values(each)))
            for each in beside
        )

    def holds_words(self, at: int) -> bool:
        has_words = any(re.search(r"[^\W\d]{4}", value) for value in self.values(at))
        return has_words and not self.holds_dates(at)

    def could_be(self, at: int, field: Field) -> bool:
        values = self.values(at)
        if field.type in dates.TYPES:
            return self.holds_dates(at)
        if field.type in numbers.TYPES:
            return self.holds_numbers(at, field.type)
        if field.choices:
            return _mostly([value.lower() in map(str.lower, field.choices) for value in values])
        if field.pattern:
            return _mostly([bool(re.fullmatch(field.pattern, value, re.I)) for value in values])
        return bool(values) and not self.holds_dates(at) and not self.holds_fractions(at)


def of(opened: Opened) -> Sample:
    """Take the first rows, and put them back for staging."""
    table, found = opened.reading.tables[""], Sample(opened, [])
    rest = iter(table.rows)
    try:
        found.rows.extend(islice(rest, ROWS))
    except LoaderError as fault:
        found.fault = fault
    table.rows = chain(found.rows, rest)
    return found


def _mostly(fits: list[bool]) -> bool:
    return bool(fits) and sum(fits) >= _MOST * len(fits)


def short(value: str | None, width: int = 28) -> str:
    return value[: width - 3] + "..." if value and value[width:] else value or ""
