"""Finds the currencies that a header or a title line names."""

import re
from functools import cache
from typing import NamedTuple

from loader.imports.readers import headers
from loader.imports.staging import numbers

# Codes that are also words or names. They count only where a currency is expected.
_WORDLIKE = "ALL AMD BAM BOB BSD COP CUP CVE DOP GEL MAD MOP NAD PEN PHP RON RUB SOS TOP TRY"
_WORDS = {
    r"euros?": "EUR",
    r"(pounds? )?sterling": "GBP",
    r"u\.?s\.? dollars?": "USD",
    r"canadian dollars?": "CAD",
    r"australian dollars?": "AUD",
    r"swiss francs?": "CHF",
}
_MENTION = re.compile(
    rf"(?<![^\W_])(?:(?i:{'|'.join(_WORDS)})|[A-Z]{{3}}\$?|[A-Z]{{1,2}}\$|[Kk]r|zł|Kč)(?![^\W_])"
    r"|[$£¥₠-⃀฿৳]"
)
_LABEL = re.compile(
    r"currency|\bccy\b|währung|waehrung|devise|monnaie|moneda|divisa|moeda|valuta|waluta|\bmunt"
    r"|(amounts|figures|beträge|montants|importes) (are )?(in|en)\b"
    r"|balance|sald[oe]|solde|kontostand",
    re.I,
)
# A currency that is not the one of the row's own amount.
FOREIGN = re.compile(
    r"orig|foreign|local|\bfx|source|target|exchange|\brate|conver|instruct|present|customer|fee"
    r"|merchant|counter|partner|payer|payee|benef|home|base|functional|report|\b(to|from)\b"
    r"|fremd|ursprung|[eé]trang|extranj|estrang|estera|vreemd|oorspr|utl[aä]nd",
    re.I,
)


class Mention(NamedTuple):
    # As a message may show it.
    written: str
    # The currencies that it can stand for.
    codes: tuple[str, ...]
    # Whether it is plainly given as the file's currency.
    is_sure: bool


def is_code(text: str) -> bool:
    """Whether it is the code of a currency in use. Old ones, such as ESP, mean other things now."""
    return bool(re.fullmatch("[A-Z]{3}", text)) and text in _in_use()


def in_header(title: str) -> Mention | None:
    """As in `Amount EUR`, `amount_eur`, `Betrag (€)` and `CAD$`."""
    if code := numbers.currency_of(headers.suffix(title)):
        return Mention(code, (code,), True)
    found = [each for _, each in _mentions(_coded(title)) if each.written not in _WORDLIKE.split()]
    return found[0] if len({each.codes for each in found}) == 1 else None


def without_currency(title: str) -> str:
    if not in_header(title):
        return title
    title = _coded(title)
    for found, _ in reversed(_mentions(title)):
        title = title[: found.start()] + title[found.end() :]
    return re.sub(r"(?i)\b(in|en)\W*$|[(\[]\W*[)\]]", "", title).strip(" _")


def in_title(cells: list[str]) -> list[Mention]:
    """A line about a rate or a foreign amount says nothing of the file's own currency."""
    text = " | ".join(cell.strip() for cell in cells if cell.strip())[:1000]
    if re.search(r"(?i)\b(rates?|kurs|taux)\b.*\d[.,]\d{3}", text):
        return []
    has_label, mentions = bool(_LABEL.search(text)), []
    for found, each in _mentions(text):
        before, after = text[: found.start()], text[found.end() :]
        is_apart = bool(re.search(r"(^|[(\[|:] ?)$", before) and re.match(r" ?([)\]|]|$)", after))
        is_figure = bool(re.search(r"\d ?$", before) or re.match(r" ?-?\d", after))
        # A firm may be called Euro Tours or TOP Travel.
        is_word = each.written in _WORDLIKE.split() or each.written.lower().startswith("euro")
        if not is_word or is_apart or (has_label and (is_figure or not after)):
            mentions.append(each._replace(is_sure=has_label or is_apart))
    return mentions


def of_country(country: str) -> tuple[str, ...]:
    from babel.numbers import get_territory_currencies

    return tuple(get_territory_currencies(country))


def _coded(title: str) -> str:
    """The title with a last word of three letters in capitals, so `amount_eur` names EUR."""
    return re.sub(r"(?<=[_ ])[a-z]{3}$", lambda word: word[0].upper(), title[:200].strip())


def _mentions(text: str) -> list[tuple[re.Match[str], Mention]]:
    mentions = []
    for found in _MENTION.finditer(text):
        written = found[0]
        named = [code for word, code in _WORDS.items() if re.fullmatch(word, written, re.I)]
        codes = (written[:3],) if is_code(written[:3]) else numbers.SIGNS.get(written, (*named,))
        if codes:
            mentions.append((found, Mention(written, codes, True)))
    return mentions


@cache
def _in_use() -> set[str]:
    from babel.core import get_global

    spans = (span for own in get_global("territory_currencies").values() for span in own)
    return {code for code, _, end, is_tender in spans if is_tender and not end}
