"""A BAI2 file's records, each with its continuations, and the fields in them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from loader.imports.readers.banks import statements
from loader.imports.readers.base import IncomingFile, too_large

MAX_CONTINUATIONS = 10_000
_CODES = {"01,", "02,", "03,", "16,", "49,", "98,", "99,"}
_NEXT = r"(?=0[123],\S|88,|16,\d{3},|(?:49|98|99),[-+]?\d*,\d)"
# Several records may share a line. If the whole file is one line, no space need separate them.
_SPACED, _PACKED = re.compile(rf"(?<=/) ++{_NEXT}"), re.compile(rf"(?<=/) *+{_NEXT}")
_BLANK = " \t\x1a\0\ufeff"


@dataclass(slots=True)
class Record:
    code: str
    line: int
    # What follows the code on each physical record, less the closing slash.
    parts: list[str]
    size: int = 1

    def fields(self, at_least: int) -> list[str]:
        fields = [field.strip() for field in ",".join(self.parts).split(",")]
        return fields + [""] * (at_least - len(fields))

    def text_from(self, place: int) -> str:
        """The last field is free text, in which a comma is only a comma."""
        texts = []
        for part in self.parts:
            pieces = part.split(",", place)
            texts += pieces[place:]
            place = max(0, place - len(pieces))
        return " ".join(" ".join(texts).split()).strip(", ")

    def after_funds(self, fields: list[str], at: int) -> int:
        """The position after a funds type, whose code says how many more fields belong to it."""
        kind, count = (field.upper() for field in [*fields[at : at + 2], "", ""][:2])
        if kind == "D" and re.fullmatch(r"[0-9]{0,4}", count):
            return at + 2 + 2 * int(count or 0)
        if kind not in ("", "0", "1", "2", "Z", "V", "S"):
            raise statements.unreadable("a funds type", kind, self.line, f"record {self.code}")
        return at + {"V": 3, "S": 4}.get(kind, 1)


def records(source: IncomingFile) -> Iterator[Record]:
    record = None
    for line, whole in statements.lines(source):
        whole = whole.strip(_BLANK)
        splitter = _PACKED if whole.startswith("01,") else _SPACED
        for text in splitter.split(whole) if "/" in whole[:-1] else filter(None, [whole]):
            text = text.removesuffix("/")
            if text[:3] in _CODES:
                if record:
                    yield record
                record = Record(text[:2], line, [text[3:]])
            elif record and text[:3] in ("88,", "88:"):
                record.parts.append(text[3:])
                record.size += 1
            elif record and record.code == "16":
                record.parts.append(text)
            else:
                raise statements.unreadable("a BAI2 record", text, line, "record code")
            if len(record.parts) > MAX_CONTINUATIONS:
                raise too_large(f"A record has over {MAX_CONTINUATIONS:,} lines.", record.line)
    if record:
        yield record
