"""OFX and QFX, as SGML or XML. Banks mix the two, so no closing tag of a value is relied on."""

import html
import re
from collections import Counter
from collections.abc import Iterator

from loader.imports.questions import Question, Unanswered
from loader.imports.readers import minor_units
from loader.imports.readers.banks import statements
from loader.imports.readers.banks.statements import Entry, Found, Statement, cut_short, unreadable
from loader.imports.readers.base import IncomingFile, Reading, Row

TITLE = "OFX"
_START = re.compile(rb"OFXHEADER\s*[:=]|<(\w+:)?OFX[\s>]", re.I)
_DECLARED = re.compile(rb"encoding=[\"']([\w-]+)|ENCODING: *(UTF|UNICODE)|CHARSET: *([\w-]+)")
_NAME = r"[A-Za-z][\w.:-]{0,60}+ ?/?>"
_CDATA = r"<!\[CDATA\[(.*?)(?:\]\]>|\Z)"
_TOKEN = re.compile(
    rf"<!--.*?(?:-->|\Z)|<(/?{_NAME})([^<]*+(?:(?:{_CDATA}|<(?!/?{_NAME}|!--))[^<]*+)*)", re.S
)
_ESCAPE = re.compile(rf"{_CDATA}|&#?\w{{1,8}};", re.S)
_AMOUNT = re.compile(r"([-+]?) *(\d*+|\d{1,3}(?:([,. ])\d{3})++)(?:(?!\3)([.,])(\d*))?", re.A)
CARD_NUMBER = r"[0-9](?:[ .-]*[0-9]){12,18}"
_CARD = re.compile(
    rf"(?i)(CCACCT(?:FROM|TO) ?>\s*<[\w:]*ACCTID ?>\s*)({CARD_NUMBER})(?=\s*<)".encode()
)
_PLAIN = re.compile(r"-?\d+\.\d+", re.A)
_STATEMENTS = {"STMTRS", "CCSTMTRS", "INVSTMTRS"}
_ENTRIES = {"STMTTRN", "STMTTRNP"}
_ENDS = {*_ENTRIES, *(f"/{tag}" for tag in (*_ENTRIES, *_STATEMENTS, "BANKTRANLIST"))}
_NEGATIVE = re.compile(r"TRNAMT ?>\s*-", re.I)
_TYPE = re.compile(r"TRNTYPE ?>\s*(\w+)", re.I)
_IN = {"CREDIT", "DEP", "DIRECTDEP", "DIV", "INT"}
_OUT = {"DEBIT", "FEE", "SRVCHG"}
# A business also receives cash, cheques, card takings and the direct debits that it collects.
_USUALLY_OUT = {"ATM", "CASH", "CHECK", "DIRECTDEBIT", "PAYMENT", "POS", "REPEATPMT"}
# The children of these elements have the same names as other values, so their group is tracked.
_GROUPS = {"LEDGERBAL", "AVAILBAL", "BALLIST", "ORIGCURRENCY"}
_WARNINGS = {
    "INVTRAN": "Trades and investment income are not bank entries. Left out: {:,}.",
    "ERROR": "Requests that the bank answered with an error, so an account may be missing: {:,}.",
}


def recognises(source: IncomingFile) -> bool:
    return is_ofx(source.head)


def is_ofx(data: bytes) -> bool:
    return bool(_START.search(data[:4000]))


def with_cards_masked(data: bytes) -> bytes:
    """A card's account is often its number."""
    return _CARD.sub(lambda found: found[1] + masked(found[2].decode()).encode(), data)


def masked(number: str) -> str:
    """Only the first six and last four digits stay, without separators."""
    digits = re.sub("[^0-9]", "", number)
    return digits[:6] + "X" * (len(digits) - 10) + digits[-4:]


def read(source: IncomingFile) -> Reading:
    with statements.opened(source, _encoding(source.head)) as file:
        text = file.read()
    if "CCSTMTRS" in text:
        source.titles.append(Row(1, ["Credit card"]))
    found = _found(text, source.warnings)
    if not _NEGATIVE.search(text):
        types = {name.upper() for name in _TYPE.findall(text)}
        if types & _OUT or (
            types & _USUALLY_OUT and source.given.values.get("positive_is") == "out"
        ):
            source.warnings.append("No amount is negative, so each entry's type gave its sign.")
            found = _signed_by_type(found, is_card=bool(source.titles))
        elif types & _USUALLY_OUT - ({"PAYMENT"} if source.titles else set()):
            _ask_unless_told(source)
    return statements.reading(found)


def _ask_unless_told(source: IncomingFile) -> None:
    if "positive_is" not in source.given.values:
        text = (
            "No amount is negative, though some entries are of types such as CHECK or POS. "
            "Are those money in, or money out?"
        )
        raise Unanswered(Question(text, "values.positive_is", ("in", "out")))


def _signed_by_type(found: Iterator[Found], is_card: bool) -> Iterator[Found]:
    """The standard wants signed amounts, but some banks leave the sign to TRNTYPE."""
    sides = dict.fromkeys(_OUT | _USUALLY_OUT, "debit") | dict.fromkeys(_IN, "credit")
    sides |= {"PAYMENT": "credit", "INT": "debit"} if is_card else {}
    for line, item in found:
        if isinstance(item, Entry) and item.amount.strip("0."):
            side = sides.get(item.transaction_code, "unknown")
            item = item._replace(amount="-" * (side == "debit") + item.amount, direction=side)
        yield line, item


def _encoding(head: bytes) -> str:
    found = _DECLARED.search(head[:1000])
    name = (found[1] or found[3] or b"").decode().upper() if found else ""
    if name.isdigit():
        return f"cp{name}"
    return name if name.startswith(("ISO-", "WINDOWS-", "SHIFT", "GB", "EUC", "BIG")) else "utf-8"


def _found(text: str, warnings: list[str]) -> Iterator[Found]:
    head: dict[str, str] | None = None
    entry: dict[str, str] | None = None
    line, counted_to, start, group, last = 1, 0, 0, "", ""
    seen: Counter[str] = Counter()
    for token in _TOKEN.finditer(text):
        if not token[1]:
            continue
        last = tag = token[1][:-1].upper()
        if tag in _ENDS or tag in _STATEMENTS:
            if entry is not None and head is not None:
                yield line, _entry(head, entry, line)
            line, counted_to = line + text.count("\n", counted_to, token.start()), token.start()
            entry, group = {"": tag} if tag in _ENTRIES else None, ""
            if (head is None) != (tag in _STATEMENTS):
                raise cut_short("a statement's start or end is missing", line)
            if head is None:
                head, start = {"": tag}, line
            elif tag[1:] in _STATEMENTS:
                yield start, _statement(head, start)
                head = None
        elif tag[0] == "/":
            group = "" if tag[1:] == group else group
        elif tag in _GROUPS:
            group = tag
        elif tag in ("INVTRAN", "SEVERITY"):
            seen[token[2].strip() or tag] += 1
        elif (value := token[2].strip()) and (values := entry or head):
            if tag == "TRNAMT" and (values is head or tag in values):
                raise cut_short("an amount belongs to no entry", line)
            if "&" in value or "<" in value:
                value = _ESCAPE.sub(_unescaped, value).strip()
            values.setdefault(group + tag, value)
    if head is not None or not last.endswith(("/OFX", ":OFX")):
        raise cut_short("it does not end with </OFX>", line + text.count("\n", counted_to))
    warnings += [words.format(seen[name]) for name, words in _WARNINGS.items() if seen[name]]


def _unescaped(found: re.Match[str]) -> str:
    return html.unescape(found[0]) if found[1] is None else found[1]


def _statement(head: dict[str, str], line: int) -> Statement:
    currency = head.get("CURDEF", "")
    return Statement(
        _account(head),
        currency,
        closing_date=_day(head.get("LEDGERBALDTASOF", "")),
        closing_amount=_amount(head.get("LEDGERBALBALAMT", ""), currency, line, "BALAMT"),
        period_start_date=_day(head.get("DTSTART", "")),
        period_end_date=_day(head.get("DTEND", "")),
    )


def _entry(head: dict[str, str], entry: dict[str, str], line: int) -> Entry:
    get = entry.get
    currency, code = get("CURSYM") or head.get("CURDEF", ""), get("TRNTYPE", "").upper()
    posted = get("DTPOSTED") or get("DTTRAN") or get("DTUSER", "")
    if not (day := _day(posted)) and posted:
        raise unreadable("a date such as 20260131", posted, line, "DTPOSTED")
    status = "pending" if entry[""] == "STMTTRNP" or code == "HOLD" else ""
    references = (get("REFNUM", ""), get("CHECKNUM", ""))
    return Entry(
        _account(head),
        currency,
        day,
        _amount(get("TRNAMT", ""), currency, line, "TRNAMT"),
        _day(get("DTAVAIL", "")),
        code,
        get("FITID", ""),
        statements.joined(text for text in references if text.strip("0")),
        statements.joined([get("EXTDNAME") or get("NAME", "")]),
        statements.joined([get("MEMO", "")]),
        "deleted" if get("CORRECTACTION") == "DELETE" else status,
        corrected_reference=get("CORRECTFITID", ""),
    )


def _account(head: dict[str, str]) -> str:
    """A card's account is often its number, which must not reach the marts."""
    number = head.get("ACCTID", "")
    is_card = head[""] == "CCSTMTRS" and re.fullmatch(CARD_NUMBER, number)
    return masked(number) if is_card else number


def _day(text: str) -> str:
    """The date as the bank wrote it. Converting its time zone could change the booking day."""
    digits = text[:10].replace("-", "")[:8]
    return statements.day(digits) if len(digits) == 8 else ""


def _amount(text: str, currency: str, line: int, tag: str) -> str:
    if not text or _PLAIN.fullmatch(text):
        return text
    if found := _AMOUNT.fullmatch(text):
        sign, whole, grouping, mark, fraction = found.groups("")
        # 1,250 has decimals by the standard, and thousands by some banks' habit.
        is_doubtful = mark == "," and len(fraction) == 3 and not grouping and 0 < len(whole) < 4
        if (whole or fraction) and (not is_doubtful or minor_units.places(currency) == 3):
            return f"{sign.strip('+')}{whole.replace(grouping, '') or 0}.{fraction or 0}"
    raise unreadable("an amount such as -1250.00", text, line, tag)
