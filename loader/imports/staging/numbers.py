"""Numbers as people write them. The patterns are valid both in Python and in DuckDB."""

import re
from decimal import Decimal
from functools import cache
from typing import NamedTuple

TYPES = ("money", "integer", "precise", "percent")
# This prefix marks a value that the file holds as a number. It has a dot, whatever the settings.
EXACT = "="
OTHER = {".": ",", ",": "."}
SIDE = re.compile(r"(?<![a-z])(cr|dr)\b\.?", re.I)
_SPACES = " \u00a0\u2009\u202f"
_MINUS = str.maketrans("\u2212\u2013\u2014", "---", _SPACES)
_DOLLARS = (
    "USD CAD AUD NZD SGD HKD MXN ARS BBD BMD BND BRL BSD BZD CLP COP CUP CVE DOP FJD GYD JMD KYD "
    "LRD MOP NAD NIO SBD SRD TOP TTD TWD UYU WST XCD"
)
# The currencies that each sign can stand for, the commonest first.
SIGNS = {
    sign: tuple(codes.split())
    for signs, codes in {
        "$": _DOLLARS,
        "kr Kr": "SEK NOK DKK ISK",
        "¥": "JPY CNY",
        "Rs ₨": "INR PKR LKR NPR MUR SCR",
        "Fr": "CHF XOF XAF XPF RWF BIF CDF DJF GNF KMF",
        "C$": "CAD NIO",
        "R": "ZAR",
        **{"€": "EUR", "£": "GBP", "₹": "INR", "US$ U$": "USD", "CA$": "CAD", "A$ AU$": "AUD"},
        **{"NZ$": "NZD", "HK$": "HKD", "S$ SG$": "SGD", "MX$": "MXN", "NT$": "TWD", "R$": "BRL"},
        **{"zł": "PLN", "Kč": "CZK", "Ft": "HUF", "RM": "MYR", "Rp": "IDR", "Tk ৳": "BDT"},
        **{"₺": "TRY", "₩": "KRW", "₪": "ILS", "₫": "VND", "₱": "PHP", "฿": "THB", "₦": "NGN"},
        **{"₽": "RUB", "₴": "UAH", "₡": "CRC", "₸": "KZT", "₾": "GEL"},
    }.items()
    for sign in signs.split()
}
_CURRENCY = re.compile(r"[A-Z]{3}\$?|[A-Z]{0,2}[$¢-¥₠-⃀฿৳]|(?:Rs|kr|Kr|Fr|Tk)\.?|zł|Kč|Ft|RM|Rp|R")
_SIGNS = {"+#": "", "-#": "-", "#-": "-", "(#)": "-", "#+": ""}


class Number(NamedTuple):
    # With a dot and no grouping. None if the cell stands for nothing.
    plain: str | None
    # A code, or a sign that several currencies share.
    currency: str | None = None


def digits(mark: str) -> str:
    """The figure itself, given the decimal mark."""
    point, groups = re.escape(mark), (OTHER[mark], _SPACES, "'\u2019")
    whole = "|".join(["[0-9]+", *(f"[1-9][0-9]{{0,2}}(?:[{each}][0-9]{{3}})+" for each in groups)])
    if mark == ".":
        whole += r"|[1-9][0-9]?(?:,[0-9]{2})+,[0-9]{3}"
    fraction = rf"{point}[0-9]+"
    return rf"(?:[0-9]+(?:{fraction})?[eE][+-]?[0-9]{{1,2}}|(?:{whole})(?:{fraction})?|{fraction})"


def dressed(mark: str) -> str:
    """A pattern for the figure, with any sign or currency before and after it."""
    return rf"([^0-9]*[A-Za-z]\.|[^0-9]*[^0-9.,]|)({digits(mark)})([^0-9.,][^0-9]*|)"


def read(text: str, mark: str, type_: str, sides: dict[str, str]) -> Number | None:
    """`sides` has the sign that CR and DR give, where they have a meaning."""
    is_exact = text.startswith(EXACT)
    if is_exact:
        text, mark = text[1:], "."
    found = _pattern(mark).fullmatch(text)
    if not found:
        # Accounting formats show zero as a dash.
        is_dash = _CURRENCY.sub("", text.translate(_MINUS), 1) in ("-", "--")
        return Number("0" if type_ == "money" else None) if is_dash else None
    before, figure, after = found.groups()
    dress = _dress(f"{before}#{after}", type_, sides.get("cr"), sides.get("dr"))
    if dress is None or (is_exact and "," in figure):
        return None
    plain = figure.translate(_plain(mark))
    if "e" in plain.lower():
        # A spreadsheet saves only the first six digits of a number this large.
        if not is_exact and Decimal(plain).adjusted() >= 11:
            return None
        plain = format(Decimal(plain), "f")
    sign, currency = dress
    return Number(
        sign + (plain.rstrip("0").rstrip(".") or "0" if "." in plain else plain), currency
    )


@cache
def currency_of(sign: str) -> str | None:
    """The code that a sign surely stands for. `$` and `kr` have many."""
    if not re.fullmatch("[A-Z]{3}", sign):
        codes = SIGNS.get(sign, ())
        return codes[0] if len(codes) == 1 else None
    from babel.numbers import is_currency

    return sign if is_currency(sign) else None


@cache
def _dress(dress: str, type_: str, cr: str | None, dr: str | None) -> tuple[str, str | None] | None:
    """The sign and the currency, from what stands around the figure, which is `#`."""
    side, currency = None, None
    if found := SIDE.search(dress):
        side = cr if found[1].lower() == "cr" else dr
        if side is None:
            return None
        dress = SIDE.sub("", dress, 1)
    dress = dress.translate(_MINUS)
    if type_ == "percent":
        dress = dress.replace("%", "", 1)
    elif type_ == "money" and (found := _CURRENCY.search(dress)):
        sign = found[0][:3].rstrip(".")
        currency = currency_of(sign) or (sign if sign in SIGNS else None)
        if not currency and re.match("[A-Z]{3}", sign):
            return None
        dress = dress.replace(found[0], "", 1)
    if dress == "#":
        return side or "", currency
    return (_SIGNS[dress], currency) if dress in _SIGNS and side is None else None


@cache
def _pattern(mark: str) -> re.Pattern[str]:
    return re.compile(dressed(mark))


@cache
def _plain(mark: str) -> dict[int, int | None]:
    return str.maketrans(mark, ".", f"{OTHER[mark]}{_SPACES}'\u2019")
