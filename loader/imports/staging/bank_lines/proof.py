"""Tests one reading of a statement against its balances."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby, product
from math import prod
from typing import NamedTuple

from msgspec.structs import replace

from loader.imports.staging.bank_lines.books import STATED, Book, Line

# The most ways of counting the rows between two balances that are tried.
MAX_WAYS = 4096
_SURE_TIES = 100


class Reading(NamedTuple):
    # 1 takes each amount as written, and -1 turns it round. With 0, the balance gives its sign.
    sign: int = 1
    # The balance is what is owed, as on a card, so money in lowers it.
    is_owed: bool = False
    # The fee comes on top of the amount.
    adds_fee: bool = False
    # A row that leaves the balance as it was moves no money.
    skips: bool = False
    # Only the balance at the end of each day is in its right place.
    by_day: bool = False


@dataclass
class Proof:
    reading: Reading
    # How many times the balance changed by what the rows before it come to.
    ties: int = 0
    # The lines whose balance does not follow from the one before.
    breaks: list[int] = field(default_factory=list)
    # By row: 1 or -1 for a sign that the balance showed, and 0 for a row that moved no money.
    # A row that its words put in doubt is also here if it did move money.
    shown: dict[int, int] = field(default_factory=dict)
    # The booked rows that left the balance as it was, though nothing in their words says so.
    skipped: list[Line] = field(default_factory=list)
    # The rows before an account's first balance and after its last.
    untested: list[Line] = field(default_factory=list)

    def add(self, other: "Proof") -> None:
        self.ties += other.ties
        self.breaks += other.breaks
        self.shown |= other.shown
        self.skipped += other.skipped
        self.untested += other.untested


def attempt(
    books: list[Book], reading: Reading, opening: int | None = None, is_thorough: bool = False
) -> Proof:
    """Stop at the first break, unless `is_thorough`. `opening` is a balance that a person gave."""
    whole = Proof(reading)
    for book in books:
        best = None
        for lines in book.orders() if book.balance_count else ():
            ordered = list(_at_day_ends(lines, reading)) if reading.by_day else lines
            proof = _walk(ordered, reading, opening, is_thorough)
            best = best if best and len(best.breaks) <= len(proof.breaks) else proof
            if not proof.breaks:
                book.proved_order = lines if proof.ties > _SURE_TIES else book.proved_order
                break
        whole.add(best or Proof(reading, untested=book.lines))
        if whole.breaks and not is_thorough:
            break
    # Almost any column would pass for a balance if most rows could be left out.
    if len(whole.skipped) > whole.ties:
        whole.breaks.append(whole.skipped[0].line)
    return whole


def _walk(lines: list[Line], reading: Reading, opening: int | None, is_thorough: bool) -> Proof:
    proof, side = Proof(reading), -1 if reading.is_owed else 1
    sign, fee_share = reading.sign, int(reading.adds_fee)
    known = None if opening is None else side * opening
    start, moved, is_plain = 0, 0, True
    for at, line in enumerate(lines):
        stated = line.balance
        if line.role in STATED:
            stated = line.amount if stated is None else stated
        elif line.role or line.lacks_sign or not sign:
            is_plain = False
            # Banks differ on whether the balance beside an unbooked row includes it.
            stated = None if line.role == "unbooked" else stated
        else:
            moved += sign * line.amount - fee_share * line.fee
        if stated is None:
            continue
        if known is None:
            # An oldest balance that equals its amount shows an account that started empty.
            is_from_nothing = not sign and at == 0 and abs(stated) == line.amount
            if not (is_from_nothing and _explain(lines[:1], side * stated, proof)):
                proof.untested += lines[: at + 1]
        elif (is_plain and known + moved == side * stated) or _explain(
            lines[start : at + 1], side * stated - known, proof
        ):
            proof.ties += known != side * stated
        else:
            proof.breaks.append(line.line)
            if not is_thorough:
                return proof
        known, start, moved, is_plain = side * stated, at + 1, 0, True
    proof.untested += lines[start:]
    return proof


def _explain(lines: list[Line], change: int, proof: Proof) -> bool:
    """Find which of the rows count, and with which sign, for the balance to change so."""
    reading = proof.reading
    entries = [each for each in lines if each.role not in STATED and each.day is not None]
    if _solve(entries, change, proof):
        return True
    if not reading.skips:
        return False
    # Where most rows have a balance, a bank may leave it out beside a row that does not count.
    for counted in ([each for each in entries if each.balance is not None], []):
        if (counted or not change) and _solve(counted, change, proof):
            for line in (each for each in entries if each not in counted):
                proof.shown[line.row] = 0
                proof.skipped += [line] * (not line.role and bool(line.amount or line.fee))
            return True
    return False


def _solve(entries: list[Line], change: int, proof: Proof) -> bool:
    reading, open_rows, ways = proof.reading, [], []

    def moved(line: Line, sign: int) -> int:
        return sign and sign * line.amount - reading.adds_fee * line.fee

    for line in entries:
        is_unsigned = line.amount and (line.lacks_sign or not reading.sign)
        signs = (1, -1) if is_unsigned else (reading.sign or 1,)
        if line.role or is_unsigned:
            open_rows.append(line)
            ways.append((0, *signs) if line.role else signs)
        else:
            change -= moved(line, signs[0])
    if prod(map(len, ways[:20])) > MAX_WAYS:
        if any(way[0] for way in ways):
            return False
        ways = [(0,)] * len(ways)
    fits = [way for way in product(*ways) if sum(map(moved, open_rows, way)) == change]
    signs_of_entries = {
        tuple(sign for line, sign in zip(open_rows, way, strict=True) if not line.role)
        for way in fits
    }
    if len(signs_of_entries) != 1:
        return False
    fewest = max(fits, key=lambda way: way.count(0))
    proof.shown |= {line.row: sign for line, sign in zip(open_rows, fewest, strict=True)}
    return True


def _at_day_ends(lines: list[Line], reading: Reading) -> Iterator[Line]:
    """Keep one balance for a day whose rows all repeat it, or whose rows are out of order."""
    step = -1 if reading.is_owed else 1
    for _, group in groupby(lines, lambda line: line.role in STATED or line.day):
        day = list(group)
        booked = [each for each in day if not each.role and each.balance is not None]
        ends = Counter(each.balance for each in booked)
        if len(ends) > 1 and reading.sign:
            ends -= Counter(
                (each.balance or 0)
                - step * (reading.sign * each.amount - reading.adds_fee * each.fee)
                for each in booked
            )
            if ends.total() > 1:
                booked = []
        if len(ends) > 1 or not booked:
            yield from day
            continue
        yield from (replace(each, balance=None) for each in day)
        last = booked[-1]
        yield replace(last, amount=0, fee=0, balance=next(iter(ends), None), lacks_sign=False)
