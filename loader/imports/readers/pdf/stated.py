"""What a statement says around its table: its total, its opening balance and its currency."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from loader.imports.readers.pdf import lines as text
from loader.imports.readers.pdf.lines import Line, Phrase
from loader.imports.staging import brought_forward, numbers

_ENDS_IN_FIGURE = re.compile(rf"(.*?[^\W\d]\W*?|.*?\d\W*?:)[ .:]+({text.FIGURE})")
_CURRENCY = re.compile(
    r"(?i:\b(?:currency|(?:amounts?|figures|prices|statement|shown|stated|are) in))"
    r"\W+([A-Z]{3}\b|[€£₹])"
)


class Stated(NamedTuple):
    line: int
    label: str
    figure: str


def figures(lines: list[Line], at: int) -> Iterator[Stated]:
    """The balances and totals that are labelled on this line, with the figure beside or below."""
    line = lines[at]
    for place, phrase in enumerate(line.phrases):
        ending = _ENDS_IN_FIGURE.fullmatch(phrase.text[:200])
        if ending and brought_forward.role(ending[1]):
            yield Stated(line.number, ending[1], ending[2])
        elif brought_forward.role(phrase.text) and (
            figure := _first_figure(line.cells[place + 1 :])
        ):
            yield Stated(line.number, phrase.text, figure)
    ways = text.stacked(lines, at)
    below = lines[at + len(ways) :][:2]
    for label in ways[-1] if below and not line.has_values else ():
        first, *second = (_figure_under(label, each) for each in below)
        is_near = below[0].top - lines[at + len(ways) - 1].bottom < 3 * line.size
        # Above several figures, `Total` is the heading of a list.
        if first and is_near and not any(second) and brought_forward.role(label.text):
            yield Stated(below[0].number, label.text, first)


def currencies(lines: list[Line]) -> tuple[set[str], set[str]]:
    """Those that the text gives as the statement's own, and all that it mentions."""
    said = named_in([sign for line in lines for sign in _CURRENCY.findall(line.text)])
    # These codes are common words too. `currency_names` ignores more, but here a mention only
    # raises a question, without which a statement in PHP would get the home currency.
    return said, named_in([line.text for line in lines]) - {"ALL", "TOP", "TRY"}


def named_in(cells: list[str]) -> set[str]:
    signs = re.findall(r"(?<![A-Za-z])[A-Z]{3}(?![A-Za-z])|[€£₹]", " ".join(cells))
    return {code for sign in signs if (code := numbers.currency_of(sign))}


def _first_figure(cells: list[str]) -> str | None:
    """The next cell if it is a figure, with a currency or `CR` that stands apart from it."""
    if cells[1:] and re.fullmatch(text.SIGN, cells[0]):
        cells = [f"{cells[0]} {cells[1]}", *cells[2:]]
    if cells[1:] and text.is_figure(cells[0]) and numbers.SIDE.fullmatch(cells[1]):
        return f"{cells[0]} {cells[1]}"
    return cells[0] if cells and text.is_figure(cells[0]) else None


def _figure_under(label: Phrase, line: Line) -> str | None:
    """A figure is set to the right of its box, so it may start after the label has ended."""
    for phrase in line.phrases:
        if phrase.right > label.left and phrase.left < label.right + 100:
            return phrase.text if text.is_figure(phrase.text) else None
    return None
