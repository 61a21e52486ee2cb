"""Decimal places by ISO 4217. Babel has those that are usual in print, which differ."""

from __future__ import annotations

from decimal import Decimal

USUAL = 2
# dbt's side is the macro `minor_units`, and a test holds the two together.
CURRENCIES = {
    0: "BIF CLP DJF GNF ISK JPY KMF KRW PYG RWF UGX VND VUV XAF XOF XPF",
    3: "BHD IQD JOD KWD LYD OMR TND",
}
# Units of account, in which only a bank keeps money.
_FUNDS = {"UYI": 0, "CLF": 4, "UYW": 4}
_PLACES = {code: places for places, codes in CURRENCIES.items() for code in codes.split()} | _FUNDS


def places(currency: str) -> int:
    return _PLACES.get(currency, USUAL)


def worth(code: str) -> str:
    """SQL for the worth of one minor unit of the currency in `code`."""
    unusual = " ".join(
        f"when list_contains({codes.split()}, upper({code})) then {_unit(places)}"
        for places, codes in CURRENCIES.items()
    )
    return f"case {unusual} when {code} is not null then {_unit(USUAL)} end"


def _unit(places: int) -> str:
    return f"{Decimal(1).scaleb(-places):.3f}"
