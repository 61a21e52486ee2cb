"""An MT940 entry's :86: field: free text, numbered subfields (`?20`) or keywords (`/NAME/`)."""

import re
from typing import NamedTuple

_LINE_WIDTH, _SUBFIELD_WIDTH = 65, 27
_NUMBERED = re.compile(r"\s*(?:\w{3,4})?([?>~<^])\d\d")
_SUBFIELDS = {mark: re.compile(rf"{re.escape(mark)}(\d\d)") for mark in "?>~<^"}
_SEPA_KEY = re.compile(r"(EREF|KREF|MREF|CRED|DEBT|SVWZ|ABWA|ABWE|IBAN|BIC|COAM|OAMT)\+")
_KEYWORD = re.compile(
    r"/(EREF|NAME|CNTP|REMI|TRTP|IBAN|BIC|ORDP|BENM|MARF|CSID|PREF|RTRN|ISDT|ADDR|PURP|ULT[CD]|ID)"
    r"(?=/)"
)


class Text(NamedTuple):
    narrative: str
    reference: str = ""
    counterparty: str = ""


def read(lines: list[str]) -> Text:
    # Padding would split a word that runs on to the next line.
    lines = [line.rstrip() if len(line) > _LINE_WIDTH else line for line in lines]
    whole = "".join(lines)
    if numbered := _NUMBERED.match(whole):
        return _subfields(_SUBFIELDS[numbered[1]].split(whole))
    if _KEYWORD.match(whole):
        parts = _KEYWORD.split(whole)
        named = {key: value[1:] for key, value in zip(parts[1::2], parts[2::2], strict=True)}
        # The account, the bank, the name and the town.
        party = named.get("CNTP", "").split("/")[2:3]
        name = named.get("NAME") or "".join(party)
        return Text(whole, named.get("EREF", "").strip("/ "), name.strip("/ "))
    return Text(_unwrapped(lines, _LINE_WIDTH))


def _subfields(parts: list[str]) -> Text:
    kind, name, purpose = "", "", []
    for key, value in zip(parts[1::2], parts[2::2], strict=True):
        if key == "00":
            kind = value
        elif key in ("32", "33"):
            name += value
        elif key[0] in "26":
            purpose.append(value)
    text = _unwrapped(purpose, _SUBFIELD_WIDTH)
    pieces = _SEPA_KEY.split(text)
    reference = dict(zip(pieces[1::2], pieces[2::2], strict=True)).get("EREF", "")
    text = _SEPA_KEY.sub(lambda key: f" {key[0]}", text)
    return Text(f"{kind} {text}", reference.strip(), " ".join(name.split()))


def _unwrapped(lines: list[str], width: int) -> str:
    """Join lines. One of full length was wrapped, perhaps inside a reference, so add no space."""
    return "".join([text if len(text := line.rstrip()) == width else f"{line} " for line in lines])
