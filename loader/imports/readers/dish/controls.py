"""Compares the totals that a HOT file states with the sums of its documents."""

from collections import Counter
from dataclasses import dataclass, field

from loader.imports.readers.dish import records

SHOWN = 3
# The total records: per office and transaction code, per office, per billing cycle and per file.
LEVELS = ("BOT93", "BOT94", "BCT95", "BFT99")
FIELDS = "GROS TREM TCOM TTMF TTCA"
_WORDS = ("gross", "remittance", "commission", "tax", "tax on commission")

Sums = tuple[int, ...]


@dataclass
class Controls:
    mismatches: list[str]
    _counts: Counter[str] = field(default_factory=Counter)
    # The documents' amounts since the last total record, by currency and transaction code.
    _latest: dict[tuple[str, str], list[Sums]] = field(default_factory=dict)
    # The sums that no total record has covered yet, by level, currency and (for BOT93) code.
    _open: dict[tuple[str, str, str], list[Sums]] = field(default_factory=dict)

    def report(self, sort: str, text: str) -> None:
        """Record a mismatch. Only the first few of each sort are shown."""
        self._counts[sort] += 1
        if self._counts[sort] <= SHOWN:
            self.mismatches.append(text)

    def add(self, currency: str, code: str, sums: Sums) -> None:
        self._latest.setdefault((currency, code), []).append(sums)

    def total(self, level: str, line: int, currency: str, code: str, stated: Sums) -> None:
        self._roll_up()
        found = _summed(self._open.pop((level, currency, code), []))
        wrong = [
            f"{word} is {records.money(said)}, but the documents come to {records.money(summed)}"
            for word, said, summed in zip(_WORDS, stated, found, strict=True)
            if said != summed
        ]
        if wrong:
            self.report(level, f"In {level} on line {line}, the {currency} {'; '.join(wrong)}.")

    def close(self) -> None:
        self._roll_up()
        for (level, currency, _), sums in self._open.items():
            if any(_summed(sums)):
                self.report(level, f"Some {currency} documents have no {level} total.")
        if more := sum(max(count - SHOWN, 0) for count in self._counts.values()):
            self.mismatches.append(f"The file has {more:,} more like these.")

    def _roll_up(self) -> None:
        for (currency, code), each in self._latest.items():
            sums = _summed(each)
            for level in LEVELS:
                key = level, currency, code if level == "BOT93" else ""
                self._open.setdefault(key, []).append(sums)
        self._latest.clear()


def _summed(each: list[Sums]) -> Sums:
    return tuple(map(sum, zip(*each, strict=True))) or (0,) * len(_WORDS)
