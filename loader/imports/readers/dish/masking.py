"""Masks card data in a HOT file by position, and refuses a file whose fields seem to have moved."""

import re

from loader.imports.readers.base import mismatch
from loader.imports.readers.dish import records
from loader.imports.readers.dish.records import RecordLayout

# There is no Luhn check, because a mistyped card number still reveals most of the real one.
_LONG_NUMBER = re.compile(r"[1-9](?:(?:[ -]?[0-9]){11}|[0-9]{3}(?:\.[0-9]{4}){2})")
_FILLED = re.compile("[^ ]+")
# These fields show whether a record is aligned. If it is not, masking could miss a card number.
_ANCHORS = {"BKP84": "CUTP FPAM", "BKS30": "CUTP", "BKS39": "CUTP", "BKS42": "CUTP"}


def masked(data: bytes, known: RecordLayout) -> bytes:
    """The masked file, with the same record lengths, encoding and line ends."""
    text = data.decode("utf-8-sig", "surrogateescape")
    places = {
        type_: [(records.span(place), True) for place in known.cards.get(type_, [])]
        + [(records.span(place), False) for place in known.text.get(type_, [])]
        for type_ in known.types
    }
    anchors = {type_: known.cutter(type_, names) for type_, names in _ANCHORS.items()}
    revision = known.cutter("BFH01", "REVN")
    line = 0

    def mask(found: re.Match[str]) -> str:
        nonlocal line
        record = found[0]
        type_ = record[:3] + record[11:13]
        if (due := places.get(type_)) is None:
            if not record.strip(records.BLANK):
                return record
            due = [(slice(13, None), True)]
        line += 1
        if not records.START.match(record):
            raise ValueError("does not start as a DISH record does")
        if type_ in anchors:
            _check_alignment(type_, *anchors[type_](record))
        elif type_ == "BFH01":
            _check_revision(revision(record)[0], known)
        for place, is_card in due:
            piece = record[place]
            if piece.strip() and (is_card or _LONG_NUMBER.search(piece)):
                crosses = _FILLED.sub(lambda word: "X" * len(word[0]), piece)
                record = record[: place.start] + crosses + record[place.start + len(piece) :]
        return record

    try:
        return known.record.sub(mask, text).encode("utf-8", "surrogateescape")
    except ValueError as problem:
        records.refuse_if_cut_short(text, known)
        raise mismatch(f"The HOT file's record {problem}.", records.DOWNLOAD_AGAIN, line) from None


def _check_alignment(type_: str, currency: str, paid: str = "") -> None:
    try:
        records.amount(paid)
        records.currency(currency)
    except ValueError as problem:
        raise ValueError(f"{type_} has {problem}") from None


def _check_revision(revision: str, known: RecordLayout) -> None:
    if not revision.startswith(known.revisions):
        is_number = re.fullmatch("[0-9]{3}", revision)
        stated = f"{revision[:2]}.{revision[2]}" if is_number else "unknown"
        raise mismatch(
            f"The HOT file's DISH revision is {stated}, and only {' or '.join(known.revisions)} "
            "is read.",
            "Ask BSP for that revision, or name a `record_layout` for this one in a mapping.",
            1,
        )
