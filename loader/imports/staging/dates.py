"""Dates and times as people write them."""

import re
import unicodedata
from contextlib import suppress
from datetime import date, time
from functools import cache, lru_cache

TYPES = ("date", "timestamp")
# The key of a reading that does not depend on the order of day and month.
ANY = ""
_LANGUAGES = ("de", "fr", "es", "it", "pt", "nl", "sv", "da", "nb")
_CLOCK = (
    r"(?P<hour>\d\d?):(?P<minute>\d\d)(?::(?P<second>\d\d)(?:[.,](?P<fraction>\d{1,9}))?)?"
    r"\s*(?P<half>[ap]\.?m\.?)?"
)
_TIME = re.compile(_CLOCK, re.I | re.A)
_MOMENT = re.compile(
    rf"(?P<day>.{{6,40}}?)(?:(?:T|,? +|,? at ){_CLOCK}"
    r" *(?:Z|UTC|GMT)?(?P<offset>[+-]\d\d(?::?\d\d)?)?)?",
    re.I | re.A,
)
_WEEKDAY = re.compile(r"^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? +")
_NUMERIC = re.compile(r"(\d{1,4})([-/. ]) ?(\d\d?)\2 ?(\d{1,4})\.?", re.A)
_NAMED = [
    re.compile(pattern.replace("_", "[-/., ]"), re.A)
    for pattern in (
        r"(?P<d>\d\d?)(?:st|nd|rd|th)?_*(?P<m>[a-z]{3,9})_*(?P<y>\d{4}|\d\d)",
        r"(?P<m>[a-z]{3,9})_*(?P<d>\d\d?)(?:st|nd|rd|th)?_+(?P<y>\d{4}|\d\d)",
        r"(?P<y>\d{4})_*(?P<m>[a-z]{3,9})_*(?P<d>\d\d?)",
        r"(?P<y>(?:19|20|99)\d\d)(?P<m>\d\d)(?P<d>\d\d)",
    )
]


def readings(text: str, type_: str) -> dict[str, str]:
    """What the text says in each order that it can be read in. It is empty if there is none."""
    found = _MOMENT.fullmatch(" ".join(text.split()))
    clock = found and (_clock(found) if found["hour"] else "00:00:00")
    if not found or not clock:
        return {}
    days = _days(found["day"].lower())
    if type_ == "date":
        return days
    return {order: f"{day}T{clock}{found['offset'] or 'Z'}" for order, day in days.items()}


def time_of_day(text: str) -> str | None:
    found = _TIME.fullmatch(" ".join(text.split()))
    return _clock(found) if found else None


@lru_cache(50_000)
def _days(text: str) -> dict[str, str]:
    text = _unaccented(_WEEKDAY.sub("", text)).replace(" de ", " ")
    options = {}
    if numeric := _NUMERIC.fullmatch(text):
        first, _, second, third = numeric.groups()
        options = {"dmy": (third, second, first), "mdy": (third, first, second)}
        if len(first) > 2:
            options = {ANY: (first, second, third)}
        elif len(third) <= 2:
            options["ymd"] = (first, second, third)
    elif named := next(filter(None, (pattern.fullmatch(text) for pattern in _NAMED)), None):
        options = {ANY: (named["y"], _month(named["m"]), named["d"])}
    return {order: day for order, parts in options.items() if (day := _day(*parts))}


def _month(name: str) -> str:
    """A month's number, from the start of its name in English or else in a European language."""
    for languages in (("en",), _LANGUAGES) if name.isalpha() else ():
        numbers = {number for month, number in _months(languages) if month.startswith(name)}
        if len(numbers) == 1:
            return str(*numbers)
    return name


@cache
def _months(languages: tuple[str, ...]) -> list[tuple[str, int]]:
    from babel.dates import get_month_names

    return [
        (_unaccented(month.lower()), number)
        for language in languages
        for names in (
            get_month_names("wide", locale=language),
            get_month_names("abbreviated", locale=language),
        )
        for number, month in names.items()
    ]


def _unaccented(text: str) -> str:
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", text))


def _day(year: str, month: str, day: str) -> str | None:
    if len(year) == 2:
        year = ("19" if year >= "69" else "20") + year
    with suppress(ValueError):
        if len(year) == 4:
            return date(int(year), int(month), int(day)).isoformat()
    return None


def _clock(found: re.Match[str]) -> str | None:
    hour = int(found["hour"])
    if found["half"]:
        if hour > 12:
            return None
        hour = hour % 12 + 12 * (found["half"][0] in "pP")
    with suppress(ValueError):
        clock = time(hour, int(found["minute"]), int(found["second"] or 0)).isoformat()
        fraction = (found["fraction"] or "").rstrip("0")
        return f"{clock}.{fraction}" if fraction else clock
    return None
