"""Finds a statement's amounts and balance among columns of figures, by their arithmetic."""

from decimal import Decimal
from itertools import pairwise, permutations

from loader.imports.assisting.sample import Sample

AMOUNT, MONEY_IN, MONEY_OUT, BALANCE = "amount", "money_in", "money_out", "balance_amount"
MAX_COLUMNS = 8
_ZERO = Decimal(0)

Figures = list[Decimal | None]


def find(sample: Sample, free: list[int]) -> dict[str, int]:
    """The position of each of those columns, if just one choice makes the balance run.

    This only proposes. The input's own checks then test the balance over the whole file.
    """
    known = sample.match.positions
    if not {AMOUNT, MONEY_IN, MONEY_OUT, BALANCE} <= sample.opened.source.kind.columns.keys():
        return {}
    named = {name: known[name] for name in (AMOUNT, MONEY_IN, MONEY_OUT, BALANCE) if name in known}
    figures = [at for at in free if sample.holds_numbers(at) or sample.is_unused_side(at)]
    del figures[MAX_COLUMNS:]
    for mark in ".," if figures else "":
        read = {at: sample.amounts(at, mark) for at in [*figures, *named.values()]}
        # A column of money out runs by itself if only the first row has money in.
        for names in ({MONEY_IN, MONEY_OUT, BALANCE}, {AMOUNT, BALANCE}):
            if running := [each for each in _choices(names, named, figures) if _runs(each, read)]:
                return running[0] if len(running) == 1 else {}
    return {}


def _choices(names: set[str], named: dict[str, int], figures: list[int]) -> list[dict[str, int]]:
    if not named.keys() < names:
        return []
    unknown = sorted(names - named.keys())
    places = permutations(figures, len(unknown))
    return [named | dict(zip(unknown, each, strict=True)) for each in places]


def _runs(choice: dict[str, int], read: dict[int, Figures]) -> bool:
    """Oldest or newest first. A card's balance is what is owed, so its amounts may be negated."""
    balances = read[choice[BALANCE]]
    if AMOUNT in choice:
        amounts = [amount or _ZERO for amount in read[choice[AMOUNT]]]
        readings = [amounts, [-amount for amount in amounts]]
    else:
        pairs = list(zip(read[choice[MONEY_IN]], read[choice[MONEY_OUT]], strict=True))
        if any(map(all, pairs)) or any((came or _ZERO) < 0 for came, _ in pairs):
            return False
        readings = [[abs(came or _ZERO) - abs(went or _ZERO) for came, went in pairs]]
    return any(
        _follows(amounts[::step], balances[::step]) for amounts in readings for step in (1, -1)
    )


def _follows(amounts: list[Decimal], balances: Figures) -> bool:
    """Each balance less the amounts so far gives the opening balance, nearly every time."""
    total, openings = _ZERO, []
    for amount, balance in zip(amounts, balances, strict=True):
        total += amount
        if balance is not None:
            openings.append((balance - total, total))
    steps = [
        one == other for (one, before), (other, after) in pairwise(openings) if before != after
    ]
    return bool(steps) and sum(steps) >= 0.9 * max(len(steps), (len(openings) - 1) / 2)
