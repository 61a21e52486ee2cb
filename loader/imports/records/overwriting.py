"""Overwrites a person's details in a text. A letter becomes X and a digit 0, so nothing moves."""

from __future__ import annotations

import json
import re
import unicodedata
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from functools import cached_property

WORD = re.compile(r"[^\W\d_]+|\d+")
_ADDRESS = re.compile(
    r"[\w.+-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63})+|\b[A-Z]{2}\d{2}[A-Z0-9]{11,30}\b"
)
# Airlines write a title straight after the first name.
_TITLE = "(?:mrs|mr|ms|miss|mstr|dr)?"
_SPELLED_OUT = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "ø": "oe", "å": "aa", "ß": "ss"})


class _Unaccented(dict[int, str]):
    def __missing__(self, code: int) -> str:
        own = chr(code).lower()[0]
        base, *marks = list(unicodedata.normalize("NFD", own))
        self[code] = base if all(map(unicodedata.combining, marks)) else own
        return self[code]


_UNACCENTED = _Unaccented()
_BEYOND_ASCII = re.compile(r"[^\0-\x7f]+")


def folded(text: str) -> str:
    """In lower case and without accents, and of the same length."""
    if not text.isascii():
        text = _BEYOND_ASCII.sub(lambda found: found[0].translate(_UNACCENTED), text)
    return text.lower()


def words(text: str) -> list[str]:
    """Each run of letters, and each run of digits."""
    return WORD.findall(folded(text))


def mask(text: str) -> str:
    return re.sub(r"\d", "0", re.sub(r"[^\W\d_]", "X", text))


def all_but(text: str, is_kept: Callable[[str], bool]) -> str:
    """Mask every email address and IBAN, and every other word that is not kept."""

    def unless_kept(found: re.Match[str]) -> str:
        return found[0] if is_kept(folded(found[0])) else mask(found[0])

    def address(found: re.Match[str]) -> str:
        return found[0] if all(map(is_kept, words(found[0]))) else mask(found[0])

    return WORD.sub(unless_kept, _ADDRESS.sub(address, text))


@dataclass(frozen=True)
class Phrase:
    """Words that identify someone when they stand together, such as a name or an email address."""

    words: tuple[str, ...]
    # A name's two halves may stand apart, as they do in JSON or around a middle name.
    is_name: bool = False

    @property
    def is_number(self) -> bool:
        return len(self.words) == 1 and self.words[0].isdigit()

    @cached_property
    def spellings(self) -> list[list[str]]:
        """A folded text that holds the phrase holds one of each list, which is quick to test."""
        return [] if self.is_number else [sorted(_spellings(word)) for word in self.words]

    @cached_property
    def loose_pattern(self) -> str:
        """It matches wherever `pattern` does, and has none of the syntax that DuckDB lacks."""
        if self.is_number:
            return "[ ().-]{0,3}".join(self.words[0])
        return ".*".join(self._parts)

    @property
    def _parts(self) -> list[str]:
        return [f"({'|'.join(map(re.escape, each))})" for each in self.spellings]

    @cached_property
    def pattern(self) -> str:
        if self.is_number:
            return rf"({self.loose_pattern})(?!\d)"
        gap = rf"{_TITLE}(?:[\W_].{{0,40}}?[\W_]|[\W_]{{0,3}})" if self.is_name else r"[\W_]{0,4}"
        # Only Latin letters must not adjoin it, since some scripts put no space around a name.
        return f"(?<![a-z]){gap.join(self._parts)}{_TITLE}(?![a-z])"


@dataclass(frozen=True)
class Phrases:
    phrases: tuple[Phrase, ...] = ()
    # Words that are never masked, since matching reads them.
    kept: frozenset[str] = frozenset()

    def are_in(self, text: str) -> bool:
        return bool(self._spans(text))

    def masked(self, text: str) -> str:
        parts, at = [], 0
        for start, end in sorted(self._spans(text)):
            if end > at and folded(text[start:end]) not in self.kept:
                start = max(start, at)
                # An escape such as \u00e9 is overwritten whole, so that the file stays valid.
                own = text[start:end]
                parts += [text[at:start], "X" * len(own) if re.search(r"[\\&]", own) else mask(own)]
                at = end
        return "".join([*parts, text[at:]])

    def _spans(self, text: str) -> list[tuple[int, int]]:
        plain = folded(text)
        return [
            span
            for phrase in self.phrases
            if all(any(word in plain for word in each) for each in phrase.spellings)
            for found in re.finditer(phrase.pattern, plain, re.DOTALL)
            for span in found.regs[1:]
        ]


def merged(several: Iterable[Phrases]) -> Phrases:
    several = list(several)
    phrases = tuple(phrase for each in several for phrase in each.phrases)
    return Phrases(phrases, frozenset[str]().union(*(each.kept for each in several)))


def in_bytes(data: bytes, change: Callable[[str], str]) -> bytes:
    """Change a file's text. Whatever is not changed keeps its bytes, in any encoding."""
    text, encoding = decoded(data)
    changed = change(text)
    return data if changed == text else changed.encode(encoding)


def decoded(data: bytes) -> tuple[str, str]:
    marked = {b"\xff\xfe": "utf-16-le", b"\xfe\xff": "utf-16-be"}.get(data[:2], "utf-8")
    try:
        return data.decode(marked), marked
    except UnicodeDecodeError:
        return data.decode("latin-1"), "latin-1"


def _spellings(word: str) -> set[str]:
    """As a bank may write it, and as JSON and XML may escape it."""
    cased: Collection[str] = {word, word.upper(), word.title()}
    escaped = {json.dumps(each)[1:-1] for each in cased}
    escaped |= {each.encode("ascii", "xmlcharrefreplace").decode() for each in cased}
    return set(map(folded, {word, word.lower().translate(_SPELLED_OUT), *escaped}))
