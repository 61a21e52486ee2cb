"""ISO 20022 camt.053, of any version. An entry is an `Ntry`, however many payments it gathers."""

import re
from collections.abc import Iterator
from decimal import Decimal
from functools import lru_cache
from typing import Any

from loader.imports.readers.banks import statements
from loader.imports.readers.banks.statements import Entry, Found, Statement, cut_short, unreadable
from loader.imports.readers.base import IncomingFile, Reading, mismatch, too_large

# lxml is imported late.
Element = Any

TITLE = "CAMT.053"
MAX_ENTRY_MB = 20
_CHUNK = 1 << 16
_START = re.compile(rb"[\s\xff\xfe]*<.*?BkToCstmr(Stmt|AcctRpt|DbtCdtNtfctn)", re.S)
_AMOUNT = re.compile(r"\+?(\d++\.?\d*+|\.\d++)", re.A)
_SIGNS = {"CRDT": "", "DBIT": "-"}
_STATUSES = {"BOOK": "", "": "", "PDNG": "pending", "FUTR": "pending"}
_REFERENCES = ("EndToEndId", "Ref", "CdtrRef", "Nb", "ChqNb", "PmtInfId")
_TEXTS = ("Ustrd", "AddtlRmtInf", "AddtlTxInf")
_DETAILS = [f"{{*}}{name}" for name in (*_REFERENCES, *_TEXTS, "Dbtr", "Cdtr", "BkTxCd")]


def recognises(source: IncomingFile) -> bool:
    return bool(_START.match(source.head.replace(b"\0", b"")))


def read(source: IncomingFile) -> Reading:
    found = _START.match(source.head.replace(b"\0", b""))
    if found and found[1] != b"Stmt":
        cause = "The file is an interim report or a notice (camt.052 or camt.054), not a statement."
        raise mismatch(cause, "Import the camt.053 statement.")
    return statements.reading(_found(source))


def _elements(source: IncomingFile) -> Iterator[Element]:
    """Yield each entry and statement once it is parsed, and then free its memory."""
    from lxml import etree

    parser: Any = etree.XMLPullParser(
        tag=("{*}Ntry", "{*}Stmt"),
        resolve_entities=False,
        no_network=True,
        remove_comments=True,
        remove_pis=True,
        remove_blank_text=True,
    )
    held, is_checked = 0, False
    try:
        with source.path.open("rb") as file:
            chunk = file.read(_CHUNK).lstrip()
            while chunk:
                parser.feed(chunk)
                held += len(chunk)
                for _, element in parser.read_events():
                    if not is_checked and element.getroottree().docinfo.doctype:
                        raise mismatch("The XML has a DOCTYPE, which is not read.", "Remove it.")
                    held, is_checked = 0, True
                    yield element
                    element.clear()
                    before = element.getprevious()
                    if before is not None and before.tag == element.tag:
                        element.getparent().remove(before)
                if held > MAX_ENTRY_MB << 20:
                    raise too_large(f"An entry is longer than {MAX_ENTRY_MB} MB.")
                chunk = file.read(_CHUNK)
            parser.close()
    except etree.XMLSyntaxError as problem:
        raise cut_short("it is not well-formed XML", problem.lineno or 1) from None


def _found(source: IncomingFile) -> Iterator[Found]:
    statement = None
    for element in _elements(source):
        line, parent = element.sourceline or 1, element.getparent()
        if _name(element.tag) == "Stmt":
            yield line, _statement(element)
            statement = None
        elif parent is None or _name(parent.tag) != "Stmt":
            raise cut_short("an entry is in no statement", line)
        else:
            statement = statement or _statement(parent)
            yield line, _entry(element, statement)


def _statement(element: Element) -> Statement:
    balances: dict[str, list[Element]] = {}
    for balance in element.iterchildren("{*}Bal"):
        code = _text(balance, "Tp/CdOrPrtry/Cd") or _text(balance, "Tp/Cd")
        balances.setdefault(code, []).append(balance)
    opening, closing = balances.get("OPBD") or balances.get("PRCD"), balances.get("CLBD")
    # A long statement comes in pages, each of which ends and starts with an interim balance.
    if interim := balances.get("ITBD"):
        page = _text(element, "StmtPgntn/PgNb")
        for header in element.itersiblings("{*}GrpHdr", preceding=True):
            page = page or _text(header, "MsgPgntn/PgNb")
        if not opening and page.lstrip("0") not in ("", "1"):
            opening = [interim.pop(0)]
        closing = closing or (interim if page else None)
    opened, currency, first = _balance(opening[0]) if opening else ("", "", "")
    closed, other, last = _balance(closing[-1]) if closing else ("", "", "")
    paths = ("IBAN", "Othr/Id", "BBAN", "PrtryAcct/Id")
    account = next(filter(None, (_text(element, f"Acct/Id/{path}") for path in paths)), "")
    currency = currency or other or _text(element, "Acct/Ccy")
    return Statement(account, currency, _text(element, "Id"), opened, first, closed, last)


def _balance(element: Element) -> tuple[str, str, str]:
    parts = {_name(child.tag): child for child in element}
    return _day(parts.get("Dt")), *_money(element, parts)


def _entry(element: Element, statement: Statement) -> Entry:
    parts = {_name(child.tag): child for child in element}
    currency, amount = _money(element, parts)
    # A reversal's CdtDbtInd is already the way that the money moved, but its parties are swapped.
    is_paid_out = (amount[0] == "-") != (_first(parts.get("RvslInd")) in ("true", "1"))
    party, code = "Cdtr" if is_paid_out else "Dbtr", _code(parts.get("BkTxCd"))
    references, texts, names = [], [], []
    for detail in element.iter(*_DETAILS):
        name = _name(detail.tag)
        if name in _REFERENCES:
            references.append((detail.text or "").strip())
        elif name in _TEXTS:
            texts.append(detail.text or "")
        elif name == party:
            names += [found.text or "" for found in detail.iter("{*}Nm")][:1]
        elif name == "BkTxCd":
            code = code or _code(detail)
    valued = _day(parts.get("ValDt"))
    return Entry(
        statement.account_id,
        currency or statement.currency_code,
        _day(parts.get("BookgDt")) or valued or statement.closing_date,
        amount,
        valued,
        code,
        _first(parts.get("AcctSvcrRef")) or _first(parts.get("NtryRef")),
        statements.joined(text for text in references if text not in statements.NO_REFERENCE),
        statements.joined(names),
        statements.joined([*texts, _first(parts.get("AddtlNtryInf"))]),
        _STATUSES.get(_first(parts.get("Sts")).upper(), "informational"),
    )


def _money(element: Element, parts: dict[str, Element]) -> tuple[str, str]:
    amount, side = _first(parts.get("Amt")), _first(parts.get("CdtDbtInd"))
    if not _AMOUNT.fullmatch(amount):
        raise unreadable("an amount such as 12.50", amount, element.sourceline or 1, "Amt")
    if side not in _SIGNS:
        raise unreadable("CRDT or DBIT", side, element.sourceline or 1, "CdtDbtInd")
    return parts["Amt"].get("Ccy", ""), f"{_SIGNS[side]}{Decimal(amount):f}"


def _code(element: Element | None) -> str:
    """ISO's domain, family and subfamily, or else the bank's own code."""
    for kind in () if element is None else element:
        if codes := [(code.text or "").strip() for code in kind.iter("{*}Cd", "{*}SubFmlyCd")]:
            return "/".join(codes)
    return ""


def _day(element: Element | None) -> str:
    if element is None or not (text := _first(element)):
        return ""
    if not (day := statements.day(text[:10].replace("-", "").ljust(8))):
        place = _name(element.tag)
        raise unreadable("a date such as 2026-01-31", text, element.sourceline or 1, place)
    return day


def _first(element: Element | None) -> str:
    """An element's text or its first child's, since later versions add a level of nesting."""
    if element is None:
        return ""
    return ((element[0] if len(element) else element).text or "").strip()


def _text(element: Element, path: str) -> str:
    steps = (f"{{*}}{step}" for step in path.split("/"))
    return (element.findtext("/".join(steps)) or "").strip()


@lru_cache(1000)
def _name(tag: str) -> str:
    return str(tag).rpartition("}")[2]
