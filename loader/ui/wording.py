"""Words and figures as the pages show them."""

from __future__ import annotations

import re
from collections.abc import Callable
from datetime import datetime
from decimal import Decimal
from typing import Any

from flask import current_app, g

from loader.base.errors import Code, LoaderError
from loader.base.progress import counted
from loader.outputs.report import text

# The usual advice names a command. Here a screen does that job, or the cause says enough.
_ADVICE = {
    Code.BATCH_UNKNOWN: "",
    Code.BUILD_REQUIRED: "Choose Update now, on Today.",
    Code.IMPORT_PERIOD_CLOSED: "Date it in an open month, or reopen the month under Close.",
    Code.IMPORT_TOTAL_MISMATCH: "Correct the file, or give a reason to accept it as it is.",
    Code.PERIOD_INVALID: "",
    Code.PERMISSION_DENIED: "Ask someone who holds it.",
    Code.RUN_INVALID: "",
    Code.USAGE_INVALID: "",
}
_TITLES = {
    401: "You are not signed in",
    403: "This is not open to you",
    404: "There is nothing here",
    413: "That is too large",
}
_NAMES = {
    "dmy": "Day first, as in 31/12/2026",
    "mdy": "Month first, as in 12/31/2026",
    "ymd": "Year first, as in 2026/12/31",
    ".": "A point, as in 1,234.50",
    ",": "A comma, as in 1.234,50",
    "business-central": "Business Central",
    "d365-finance": "Dynamics 365 Finance",
    "quickbooks": "QuickBooks Online",
    "bsp-agtdata": "BSP agent data",
    "bsplink-notices": "BSPlink notices",
    "fx-rates": "Exchange rates",
    "matches": "Reconciliation decisions",
    "committed": "Imported",
    "staged": "Waits for approval",
}
_DECIDED = {
    "match": "Matched",
    "ignore": "Booked elsewhere",
    "charge": "Bank charge",
    "interest": "Interest",
    "unmatch": "Being opened again",
}
_INITIALS = re.compile(r"\b(arc|bsp|hot|id|utf|vat)\b", re.IGNORECASE)
# A name with underscores, unless it is quoted or is part of a path or an option.
_RAW_NAME = re.compile(r"""(?<![\w`"'./=-])[a-z0-9]+(_[a-z0-9]+)+(?![\w`"/=]|\.\w)""")


def explained(error: LoaderError) -> str:
    advice = error.advice
    if error.code in _ADVICE and re.search(r"`loader |`dbt | --\w|loader\.toml", advice):
        advice = _ADVICE[error.code]
    place = "".join(
        f" See {key} {error.where[key]}."
        for key in ("sheet", "line", "column")
        if key in error.where
    )
    return in_words(f"{error.cause}{place} {advice}".strip())


def in_words(message: str) -> str:
    """Write the inputs' column names in a message as words: `supplier_id` as "supplier ID"."""
    columns = current_app.config["COLUMN_NAMES"]
    return _RAW_NAME.sub(lambda raw: _spaced(raw[0]) if raw[0] in columns else raw[0], message)


def without_commands(warning: str) -> str:
    """Leave out the options that repeat a reading, and the advice that only a terminal can use."""
    warning = re.sub(r": --\w.*", ".", warning)
    sentences = re.split(r"(?<=\.) (?=[A-Z])", warning)
    return in_words(" ".join(each for each in sentences if not re.match(r"If .* --set \w", each)))


def of_status(status: int, description: str) -> tuple[str, str]:
    if "CSRF" in description:
        description = "The form is out of date, or came from another site. Load the page again."
    if status == 413:
        description = "The files are over the size limit together. Drop them one at a time."
    return _TITLES.get(status, "That did not work"), description


def name(word: str) -> str:
    """A column, input, role or choice, as a person would write it."""
    return _NAMES.get(word) or sentence(_spaced(word))


def _spaced(word: str) -> str:
    return _INITIALS.sub(lambda found: found[0].upper(), re.sub(r"[_-]", " ", word))


def sentence(words: str) -> str:
    return words[:1].upper() + words[1:]


def money(amount: Decimal | None) -> str:
    return (
        text.NOTHING
        if amount is None
        else text.money(Decimal(amount)).replace("-", "\N{MINUS SIGN}")
    )


def entered(value: object, is_figure: bool) -> str:
    """A value of an input, which is text. A plain number gets its separators."""
    if is_figure and re.fullmatch(r"-?[0-9]+\.[0-9]+", str(value)):
        return money(Decimal(str(value)))
    return str(value or "").replace(" -> ", " \N{RIGHTWARDS ARROW} ")


def instant(value: datetime | None) -> str:
    zone = g.get("time_zone")
    return text.instant(value, zone) + (" UTC" if value and not zone else "")


FILTERS: dict[str, Callable[..., Any]] = {
    "counted": counted,
    "day": text.day,
    "days": text.days,
    "decided": _DECIDED.get,
    "entered": entered,
    "explained": explained,
    "in_words": in_words,
    "instant": instant,
    "money": money,
    "month": lambda first: f"{first:%B %Y}",
    "name": name,
    "number": text.count,
    "options": lambda words: [(word, name(word)) for word in words],
    "sentence": sentence,
    "without_commands": without_commands,
}
