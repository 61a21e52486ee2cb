"""The text of a page, as lines of phrases. Positions are in points from the top left corner."""

import re
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from loader.imports.staging import dates

# Line 14 of page 2 is line 2014, so that a person can find it.
LINES_A_PAGE = 1000
PAGE_NUMBER = re.compile(r"\bpage:? (\d{1,4})(?: ?(?:of|/) ?(\d{1,4}))?(?![\d.,])", re.I)
SIGN = r"(?:[A-Z]{3}|[A-Z]{0,2}[$¢-¥₠-⃀]|Rs\.?|kr\.?|R)"
_DRESSED = rf"[-+(\u2212\u2013]? ?{SIGN}? ?[-(\u2212]?%s ?[-)%%]? ?{SIGN}?\)? ?(?i:[CD]R\.?)?"
_DIGITS = r"\d+(?:[ ,.'\u2019]\d{2,3})*"
is_number = re.compile(_DRESSED % rf"{_DIGITS}(?:[.,]\d+)?").fullmatch
# A number that cannot be a reference, a count or a year.
FIGURE = _DRESSED % r"(?:\d{1,3}(?:[ ,.'\u2019]\d{2,3})*[.,]\d\d|\d+[.,]\d\d|[\d.,]+(?= ?%))"
is_figure = re.compile(FIGURE).fullmatch


@lru_cache(4096)
def is_date(cell: str) -> bool:
    """Also one whose year has wrapped onto the next line."""
    whole = [cell, f"{cell} 2000"] if re.search(r"[^\W\d]", cell) else [cell]
    return len(cell) < 50 and any(dates.readings(each, "date") for each in whole)


class Word(NamedTuple):
    text: str
    left: float
    right: float


@dataclass
class Phrase:
    """Words with no more than a space between them."""

    words: list[Word]

    @property
    def text(self) -> str:
        return " ".join(word.text for word in self.words)

    @property
    def left(self) -> float:
        return min(word.left for word in self.words)

    @property
    def right(self) -> float:
        return max(word.right for word in self.words)

    def overlap(self, other: "Phrase") -> float:
        """It is negative if there is a gap between them."""
        return min(self.right, other.right) - max(self.left, other.left)


@dataclass
class Line:
    number: int
    phrases: list[Phrase]
    top: float
    bottom: float
    is_bold: bool = False
    # The space above it, which is endless at the top of a page and below a ruling line.
    gap: float = float("inf")
    # When each of its phrases was printed, counted through the page.
    printed: list[int] = field(default_factory=list)
    # Where upright ruling lines cross it.
    rules: list[float] = field(default_factory=list)

    @property
    def page(self) -> int:
        return self.number // LINES_A_PAGE

    @property
    def size(self) -> float:
        return self.bottom - self.top

    @property
    def cells(self) -> list[str]:
        return [phrase.text for phrase in self.phrases]

    @property
    def text(self) -> str:
        return " ".join(self.cells)

    @property
    def is_close(self) -> bool:
        """Whether it could be wrapped from the line above."""
        return self.gap < 0.8 * self.size

    @property
    def has_values(self) -> bool:
        return any(is_number(cell) or is_date(cell) for cell in self.cells)


class Document(NamedTuple):
    pages: list[list[Line]]
    # The numbers of the pages that have a picture large enough to be a table.
    pictured: list[int]


def stacked(lines: list[Line], start: int) -> list[list[Phrase]]:
    """The ways to read the headings that start on this line, which may wrap onto the next two."""
    found = [lines[start].phrases]
    for line in lines[start + 1 : start + 3]:
        if not line.is_close or line.has_values:
            break
        phrases = [Phrase(list(phrase.words)) for phrase in found[-1]]
        for phrase in line.phrases:
            above = max(phrases, key=phrase.overlap)
            if above.overlap(phrase) > 0:
                above.words += phrase.words
            else:
                phrases.append(Phrase(list(phrase.words)))
        found.append(sorted(phrases, key=lambda phrase: phrase.left))
    return found
