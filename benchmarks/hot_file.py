"""Writes a BSP HOT file, DISH revision 23. It shares nothing with the reader, so it can test it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from itertools import groupby
from pathlib import Path

# A record's type, and its values by their first position.
Record = tuple[str, dict[int, str]]


@dataclass(frozen=True)
class Document:
    """Amounts are signed as DISH signs them: a refund, and commission on a sale, are negative."""

    number: str
    fare: str = "100"
    taxes: tuple[str, ...] = ()
    commission: str = "0"
    commission_tax: str = "0"
    code: str = "TKTT"
    issued: date = date(2026, 8, 3)
    # With its decimal places.
    currency: str = "EUR2"
    agent: str = "91200001"
    locator: str = "ABC123"
    passenger: str = "DOE/JANE MS"
    related: str = ""
    conjunctions: tuple[str, ...] = ()
    # The number of the card that pays for all of it.
    card: str = ""
    extra: tuple[Record, ...] = ()

    def units(self, amount: str) -> int:
        return int(Decimal(amount).scaleb(int(self.currency[3])))

    @property
    def sums(self) -> tuple[int, ...]:
        """Gross, remittance, commission, tax, and tax on commission."""
        tax, earned = sum(map(self.units, self.taxes)), self.units(self.commission)
        gross, levied = self.units(self.fare) + tax, self.units(self.commission_tax)
        return gross, (0 if self.card else gross) + earned + levied, earned, tax, levied


def write(path: Path, documents: Iterable[Document], period_end: date = date(2026, 8, 7)) -> Path:
    with path.open("w", encoding="utf-8", newline="\n") as file:
        for sequence, (type_, values) in enumerate(_file(list(documents), period_end), 1):
            line = f"{type_[:3]}{sequence:08}{type_[3:]}"
            for start in sorted(values):
                line = line.ljust(start - 1) + values[start]
            file.write(f"{line:136}\n")
    return path


def _file(documents: list[Document], period_end: date) -> Iterator[Record]:
    end, count = f"{period_end:%y%m%d}", 0
    yield "BFH01", {14: "AMS", 17: "074", 20: "230", 23: "PROD", 27: end, 33: "0600NL000001"}
    yield "BCH02", {14: f"{period_end:%m}11", 18: end, 24: "F", 25: end}
    offices = [list(own) for _, own in groupby(documents, lambda document: document.agent)]
    for own in offices:
        office = {14: own[0].agent, 22: end}
        yield "BOH03", office | {28: own[0].currency}
        for document in own:
            count += 1
            yield from _transaction(document, f"{count % 1_000_000:06}", end)
        for code in dict.fromkeys(document.code for document in own):
            coded = [document for document in own if document.code == code]
            yield from _totals("BOT93", office | {88: code}, (28, 43, 58, 73, 92), coded)
        yield from _totals("BOT94", office, (28, 43, 58, 73, 88), own)
    cycle = {14: f"{period_end:%m}11", 18: f"{len(offices):05}"}
    yield from _totals("BCT95", cycle, (23, 38, 53, 68, 83), documents)
    yield from _totals("BFT99", {14: f"AMS{len(offices):05}"}, (22, 37, 52, 67, 82), documents)


def _transaction(document: Document, count: str, end: str) -> Iterator[Record]:
    gross, remitted, earned, _, levied = document.sums
    stamp, currency = {14: f"{document.issued:%y%m%d}{count}"}, {133: document.currency}

    def of(number: str) -> dict[int, str]:
        return stamp | {26: number, 40: str(int(number) % 7)}

    own = of(document.number)
    issue = {48: document.agent, 72: document.code, 86: f"{document.locator}/1A"}
    body: list[Record] = [("BKS24", own | issue)]
    for first in range(0, len(document.taxes) or 1, 3):
        fare, total = (0, 0) if first else (document.units(document.fare), gross)
        values = {41: _signed(fare), 52: _signed(0), 120: _signed(total)}
        for start, tax in zip(
            (63, 82, 101), [*document.taxes[first:], "0", "0", "0"], strict=False
        ):
            values |= {start: "XT", start + 8: _signed(document.units(tax))}
        body.append(("BKS30", own | values | currency))
    body.append(("BKS39", own | {55: _signed(earned), 93: _signed(earned)} | currency))
    if levied:
        body.append(("BKS42", own | {41: "VAT", 47: _signed(levied)} | currency))
    if document.related:
        body.append(("BKS45", of(document.related) | {14: end + count}))
    body += [("BKS24", of(number) | issue | {45: "CNJ"}) for number in document.conjunctions]
    body.append(("BAR65", own | {41: document.passenger}))
    body += [(type_, own | values) for type_, values in document.extra]
    if document.card:
        body.append(("BAR66", own | {41: f"1CCVI{document.card}/1229/Q7Z9K2"}))
        card = {26: "CCVI", 36: _signed(gross), 47: document.card, 66: "1229", 72: "Q7Z9K2"}
        body.append(("BKP84", stamp | card | {98: _signed(0)} | currency))
    cash = {26: "CA", 36: _signed(0 if document.card else gross), 98: _signed(remitted)}
    body.append(("BKP84", stamp | cash | currency))
    yield "BKT06", {14: count, 22: f"{len(body) + 1:03}", 25: document.number[:3]}
    yield from body


def _totals(
    type_: str, values: dict[int, str], starts: tuple[int, ...], documents: list[Document]
) -> Iterator[Record]:
    for currency in dict.fromkeys(document.currency for document in documents) or ["EUR2"]:
        sums = [document.sums for document in documents if document.currency == currency]
        figures = {at: _signed(sum(each[n] for each in sums), 15) for n, at in enumerate(starts)}
        yield type_, values | figures | {133: currency}


def _signed(units: int, width: int = 11) -> str:
    rest, last = divmod(abs(units), 10)
    return f"{rest:0{width - 1}}" + ("}JKLMNOPQR" if units < 0 else "{ABCDEFGHI")[last]
