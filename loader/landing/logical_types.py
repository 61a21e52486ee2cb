"""Logical types, each checked as text.

DuckDB's casts round `1.5` to 2 and accept `1_000`, `y` and `infinity`, so a value is admitted only
when it has a form that casts to `sql_type` without loss.
"""

from dataclasses import dataclass, replace
from importlib.resources import files

_YEAR = r"([1-9]\d\d\d|0[1-9]\d\d|00[1-9]\d|000[1-9])"
_LEAP_YEAR = r"(\d\d(0[48]|[2468][048]|[13579][26])|(0[48]|[2468][048]|[13579][26])00)"
_MONTH_DAY = r"((0[1-9]|1[0-2])-(0[1-9]|1\d|2[0-8])|(0[13-9]|1[0-2])-(29|30)|(0[13578]|1[02])-31)"
_DATE = rf"({_YEAR}-{_MONTH_DAY}|{_LEAP_YEAR}-02-29)"
_MINUTE = r"([01]\d|2[0-3]):[0-5]\d"
_OFFSET = r"(Z|[+-](0\d|1[0-5])(:?[0-5]\d)?)"
_TIMESTAMP = rf"{_DATE}[T ]{_MINUTE}(:[0-5]\d(\.\d{{1,9}})?)?{_OFFSET}"
_ZERO_DATE = rf"0000-00-00([T ]00:00(:00(\.0+)?)?)?( ?{_OFFSET})?"
# Bare names such as "EST" and "CET" are left out: ICU reads some in ways that surprise.
ZONES = ["UTC", "GMT", *(z for z in (files("tzdata") / "zones").read_text().split() if "/" in z)]


@dataclass(frozen=True)
class LogicalType:
    sql_type: str
    expected: str = "text"
    # SQL over `{}`, the text: false when it is not of this type.
    check: str | None = None
    # Whether the check lets `0000-00-00` pass. It cannot be cast, and is read as null.
    allows_zero_date: bool = False


def _matching(pattern: str) -> str:
    # Groups that capture nothing let the regular expression run as a plain automaton.
    return f"regexp_full_match({{}}, '{pattern.replace('(', '(?:')}')"


def _decimal(digits: int, scale: int, headroom: int = 0) -> LogicalType:
    whole, fraction = rf"0*\d{{1,{digits - scale - headroom}}}", rf"\.\d{{1,{scale}}}0*"
    return LogicalType(
        f"decimal({digits}, {scale})",
        f"a plain decimal of at most {digits - scale - headroom} digits and {scale} decimal places",
        _matching(rf"[+-]?({whole}({fraction})?|{fraction})"),
    )


TYPES = {
    "text": LogicalType("string"),
    "id": LogicalType("string"),
    "enum": LogicalType("string"),
    "code": LogicalType("string"),
    "integer": LogicalType(
        "integer",
        "a whole number of at most 9 digits",
        # Most counts are one digit, and a comparison is far cheaper than a match.
        "((strlen({}) = 1 and {} between '0' and '9') or " + _matching(r"[+-]?0*\d{1,9}") + ")",
    ),
    # Amounts are added up in the same type, and one that overflowed would fail every later build.
    "money": _decimal(18, 4, headroom=2),
    "precise": _decimal(38, 18),
    "percent": _decimal(9, 6),
    "boolean": LogicalType("boolean", "true or false", "lower({}) in ('true', 'false')"),
    "date": LogicalType("date", "a calendar date, YYYY-MM-DD", _matching(_DATE)),
    "time": LogicalType("time", "a time of day, HH:MM:SS", _matching(rf"{_MINUTE}(:[0-5]\d)?")),
    "timestamp": LogicalType(
        "instant", "an ISO 8601 timestamp with its UTC offset", _matching(_TIMESTAMP)
    ),
    "time_zone": LogicalType(
        "string",
        "an IANA time zone, such as America/Vancouver",
        # Asking DuckDB instead is no use: an unknown zone is an error that `try` lets through.
        f"(contains(' {' '.join(ZONES).lower()} ', ' ' || lower({{}}) || ' ') "
        "and not contains({}, ' '))",
    ),
}


def _or_zero_date(kind: LogicalType, pattern: str) -> LogicalType:
    return replace(kind, check=_matching(f"{pattern}|{_ZERO_DATE}"), allows_zero_date=True)


# Packages may hold more than imported files do: amounts with six decimals, and zero dates.
PACKAGE_TYPES = TYPES | {
    "money": _decimal(18, 6),
    "date": _or_zero_date(TYPES["date"], _DATE),
    "timestamp": _or_zero_date(TYPES["timestamp"], _TIMESTAMP),
}
