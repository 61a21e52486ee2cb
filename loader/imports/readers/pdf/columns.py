"""Finds the table's header, and puts each phrase of a line under one of its names."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from loader.imports.readers import formats, headers
from loader.imports.readers.base import IncomingFile, mismatch
from loader.imports.readers.pdf import lines as text
from loader.imports.readers.pdf.lines import Line, Phrase
from loader.imports.staging import numbers
from loader.landing.kinds import Kind

_is_suffix = re.compile(r"(?i:[CD]R\.?)|[-)%]").fullmatch
_is_sign = re.compile(rf"[-(]?{text.SIGN}\(?").fullmatch


@dataclass
class Header:
    # The first of its lines, and how many it has.
    line: Line
    height: int
    names: list[Phrase]
    # Our column's name, then its position.
    positions: dict[str, int]
    # The positions of our columns that hold figures.
    figures: list[int]

    @property
    def keys(self) -> list[str]:
        return [headers.key(name.text) for name in self.names]

    def of_types(self, kind: Kind, types: tuple[str, ...]) -> list[int]:
        return sorted(at for name, at in self.positions.items() if kind.columns[name].type in types)

    def cells(self, line: Line) -> list[str]:
        """One for each name, and a last one for any text that stands under none."""
        cells = [""] * (len(self.names) + 1)
        pieces = [piece for phrase in _dressed(line.phrases) for piece in self._split(phrase)]
        # Those that stand under a name go first, so that the others can see what is left.
        for piece in sorted(pieces, key=lambda each: not self._under(each)):
            at = self._place(piece, line, cells)
            cells[at] = f"{cells[at]} {piece.text}".strip()
        return cells

    def spans(self, line: Line) -> bool:
        """Whether the line has a sentence that runs across columns."""
        return any(self._under(phrase)[1:] for phrase in line.phrases)

    def _under(self, phrase: Phrase) -> list[int]:
        return [at for at, name in enumerate(self.names) if name.overlap(phrase) > 0]

    def _split(self, phrase: Phrase) -> Iterator[Phrase]:
        """In typewriter text one space can part two cells. A name's edge shows where."""
        start, words = 0, phrase.words
        names = [self.names[at] for at in self._under(phrase)[1:]]
        for at, word in enumerate(words):
            is_number = text.is_figure(word.text)
            if at and any(
                abs(word.left - name.left) < 0.5
                or (is_number and abs(word.right - name.right) < 0.5)
                for name in names
            ):
                yield Phrase(words[start:at])
                start = at
        yield Phrase(words[start:])

    def _place(self, phrase: Phrase, line: Line, cells: list[str]) -> int:
        is_figure = text.is_figure(phrase.text)
        if under := self._under(phrase):
            # Text overflows to the right, and a figure to the left.
            return under[-1] if is_figure else under[0]
        after = sum(name.right <= phrase.left for name in self.names)
        # A figure is set to the right of its cell, so its name is to its left. Text is the reverse.
        sides = [after - 1, after] if is_figure else [after, after - 1]
        if text.is_number(phrase.text):
            sides.sort(key=lambda at: at not in self.figures)
        for at in sides:
            if 0 <= at < len(self.names) and not cells[at]:
                start, end = sorted([self.names[at].left + 1, phrase.left + 1])
                if not any(start < rule < end for rule in line.rules):
                    return at
        return len(self.names)


def first_header(source: IncomingFile, pages: list[list[Line]]) -> Header:
    """The one that names the most of our columns or, if none names two, the widest."""
    found = [
        header
        for lines in pages
        for at in range(len(lines))
        if (header := header_at(source, lines, at))
        if any(line.has_values for line in lines[at + header.height :][:5])
    ]
    if not found:
        raise mismatch("No table was found in the PDF.", formats.INSTEAD_OF_PDF)
    best = max(found, key=lambda header: len(header.positions))
    return best if len(best.positions) > 1 else max(found, key=lambda header: len(header.names))


def header_at(source: IncomingFile, lines: list[Line], at: int) -> Header | None:
    """The best reading of the lines from here as a header, if they could be one."""
    if lines[at].has_values:
        return None
    found = [
        _header(source, lines[at], height, names)
        for height, names in enumerate(text.stacked(lines, at), 1)
        if names[1:]
    ]
    return max(found, key=lambda header: (len(header.positions), header.height), default=None)


def title(name: Phrase) -> str:
    """`Balance GBP` is given the brackets that mark a suffix."""
    start, _, last = name.text.rpartition(" ")
    return f"{start} ({last})" if start and numbers.currency_of(last) else name.text


def _header(source: IncomingFile, line: Line, height: int, names: list[Phrase]) -> Header:
    positions = headers.match(source.kind.columns, list(map(title, names)), source.given).positions
    header = Header(line, height, names, positions, [])
    header.figures = header.of_types(source.kind, numbers.TYPES)
    return header


def _dressed(phrases: list[Phrase]) -> list[Phrase]:
    """Join a figure to a currency symbol or a `CR` that is set apart from it."""
    joined: list[Phrase] = []
    for phrase in phrases:
        last = joined[-1] if joined else None
        is_near = last and phrase.left - last.right < 20 and phrase.text != "-"
        if last and is_near and _is_suffix(phrase.text) and text.is_number(last.text):
            mark = phrase.words[0]._replace(left=last.right, right=last.right)
            joined[-1] = Phrase([*last.words, mark])
        elif last and _is_symbol(last.text) and (text.is_number(phrase.text) or phrase.text == "-"):
            symbol = last.words[0]._replace(left=phrase.left, right=phrase.left)
            joined[-1] = Phrase([symbol, *phrase.words])
        else:
            joined.append(phrase)
    return joined


def _is_symbol(cell: str) -> bool:
    return bool(_is_sign(cell)) and not cell.isalpha()
