"""Made-up names, skewed as real ones are: a few are very common, and most are rare."""

from __future__ import annotations

import random
from collections.abc import Callable
from itertools import accumulate

GIVEN = "Mohammed Maria Ali John Wei Jose Ahmed David Anna Muhammad Juan Hassan Yan James Mohamed"
FAMILY = "Li Wang Smith Garcia Khan Zhang Kim Ali Nguyen Chen Singh Hussein Rodriguez Ahmed Lopez"
TRADES = "Trading International Group Shipping Bank Holding General Industrial Marine Services"
_ONSETS = "b ch d f g gr h j k kh l m n p r s sh st t v y z"
_RHYMES = "a e i o u a i an ar al ad en er el in im ir on ov or us ur ay ei"


class Names:
    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)
        self.given, self.family = self._pool(GIVEN, 20_000, 1), self._pool(FAMILY, 300_000, 0.9)

    def person(self, middle_names: int) -> tuple[str, str]:
        return " ".join(self.given() for _ in range(1 + middle_names)), self.family()

    def company(self) -> str:
        trades = self.random.sample(TRADES.split(), self.random.randint(1, 2))
        return " ".join([self._word(), *trades, self.random.choice(["Ltd.", "S.A.", "LLC"])])

    def misspelled(self, word: str) -> str:
        at, letter = self.random.randrange(1, len(word)), self.random.choice("aeiounrst")
        dropped, changed = word[:at] + word[at + 1 :], word[:at] + letter + word[at + 1 :]
        swapped = word[: at - 1] + word[at] + word[at - 1] + word[at + 1 :]
        return self.random.choice([dropped, changed, swapped, word[:at] + letter + word[at:]])

    def _pool(self, common: str, size: int, skew: float) -> Callable[[], str]:
        words = common.split() + [self._word() for _ in range(size)]
        weights = list(accumulate((rank + 3) ** -skew for rank in range(len(words))))
        return lambda: self.random.choices(words, cum_weights=weights)[0]

    def _word(self) -> str:
        pick, count = self.random.choice, self.random.choice([2, 2, 3, 3, 3])
        return "".join(pick(_ONSETS.split()) + pick(_RHYMES.split()) for _ in range(count)).title()
