"""Writes a year of one account's entries in each of the banks' formats. Every file balances."""

from __future__ import annotations

import random
from collections.abc import Callable, Iterator
from datetime import date, timedelta
from decimal import Decimal
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

FIRST_DAY = date(2026, 1, 1)


class Line(NamedTuple):
    number: int
    cents: int
    payer: str
    text: str


class Day(NamedTuple):
    on: date
    opening: int
    closing: int
    lines: list[Line]


def write(folder: Path, lines: int) -> dict[str, Path]:
    """Each format's file. They have the same entries, each for an account of its own."""
    days, files = list(_days(lines)), {}
    for name, (suffix, writer) in _WRITERS.items():
        files[name] = folder / f"statement.{suffix}"
        with files[name].open("w", encoding="utf-8") as file:
            file.writelines(f"{text}\n" for text in writer(f"ACCOUNT-{suffix.upper()}", days))
    return files


def _days(count: int) -> Iterator[Day]:
    chance, balance = random.Random(1), 1_000_000
    for offset, numbers in groupby(range(count), lambda number: number * 365 // max(count, 1000)):
        lines = [
            Line(
                number,
                chance.randint(100, 250_000) * chance.choice((1, 1, -1)),
                f"Traveller {chance.randrange(90_000)}",
                f"Booking {chance.randrange(10**7)} glacier tour",
            )
            for number in numbers
        ]
        opening, balance = balance, balance + sum(line.cents for line in lines)
        yield Day(FIRST_DAY + timedelta(offset), opening, balance, lines)


def _figure(cents: int) -> str:
    return str(Decimal(cents).scaleb(-2))


def _mt940(account: str, days: list[Day]) -> Iterator[str]:
    def money(cents: int, between: str = "") -> str:
        return "CD"[cents < 0] + between + _figure(abs(cents)).replace(".", ",")

    for number, day in enumerate(days, 1):
        on = f"{day.on:%y%m%d}"
        yield f":20:S{number}\n:25:{account}\n:28C:{number}/1"
        yield f":60F:{money(day.opening, on + 'EUR')}"
        for line in day.lines:
            yield f":61:{on}{on[2:]}{money(line.cents)}NTRFNONREF//B{line.number}"
            yield f":86:166?00TRANSFER?20EREF+E{line.number}?21SVWZ+{line.text[:22]}"
            yield f"?22{line.text[22:]}?32{line.payer}"
        yield f":62F:{money(day.closing, on + 'EUR')}\n-"


def _ofx(account: str, days: list[Day]) -> Iterator[str]:
    yield "OFXHEADER:100\nDATA:OFXSGML\nVERSION:102\nENCODING:USASCII\nCHARSET:1252\n"
    yield "<OFX><BANKMSGSRSV1><STMTTRNRS><STMTRS><CURDEF>EUR"
    yield f"<BANKACCTFROM><ACCTID>{account}</BANKACCTFROM><BANKTRANLIST>"
    for day in days:
        for line in day.lines:
            yield (
                f"<STMTTRN>\n<TRNTYPE>XFER\n<DTPOSTED>{day.on:%Y%m%d}120000[-5:EST]\n"
                f"<TRNAMT>{_figure(line.cents)}\n<FITID>B{line.number}\n<REFNUM>E{line.number}\n"
                f"<NAME>{line.payer}\n<MEMO>{line.text}\n</STMTTRN>"
            )
    yield "</BANKTRANLIST></STMTRS></STMTTRNRS></BANKMSGSRSV1></OFX>"


def _bai2(account: str, days: list[Day]) -> Iterator[str]:
    yield "01,BANK,CLIENT,270101,0600,1,,,2/"
    whole, records = 0, 2
    for day in days:
        yield f"02,CLIENT,BANK,1,{day.on:%y%m%d},,EUR,2/"
        yield f"03,{account},EUR,010,{day.opening},,,015,{day.closing},,/"
        for line in day.lines:
            code = 495 if line.cents < 0 else 195
            yield f"16,{code},{abs(line.cents)},Z,B{line.number},E{line.number},{line.payer}"
            yield f"88,{line.text}"
        total = day.opening + day.closing + sum(abs(line.cents) for line in day.lines)
        size = 2 * len(day.lines) + 2
        yield f"49,{total},{size}/\n98,{total},1,{size + 2}/"
        whole, records = whole + total, records + size + 2
    yield f"99,{whole},{len(days)},{records}/"


def _camt(account: str, days: list[Day]) -> Iterator[str]:
    def money(cents: int) -> str:
        side = "DBIT" if cents < 0 else "CRDT"
        return f'<Amt Ccy="EUR">{_figure(abs(cents))}</Amt><CdtDbtInd>{side}</CdtDbtInd>'

    yield '<?xml version="1.0" encoding="UTF-8"?>'
    yield '<Document xmlns="urn:iso:std:iso:20022:tech:xsd:camt.053.001.02"><BkToCstmrStmt>'
    for day in days:
        on = f"<Dt>{day.on}</Dt>"
        yield f"<Stmt><Id>{day.on}</Id><Acct><Id><Othr><Id>{account}</Id></Othr></Id></Acct>"
        for code, cents in (("OPBD", day.opening), ("CLBD", day.closing)):
            kind = f"<Tp><CdOrPrtry><Cd>{code}</Cd></CdOrPrtry></Tp>"
            yield f"<Bal>{kind}{money(cents)}<Dt>{on}</Dt></Bal>"
        for line in day.lines:
            party, family = ("Cdtr", "ICDT") if line.cents < 0 else ("Dbtr", "RCDT")
            yield (
                f"<Ntry>{money(line.cents)}<Sts>BOOK</Sts><BookgDt>{on}</BookgDt>"
                f"<ValDt>{on}</ValDt><AcctSvcrRef>B{line.number}</AcctSvcrRef>"
                f"<BkTxCd><Domn><Cd>PMNT</Cd><Fmly><Cd>{family}</Cd><SubFmlyCd>ESCT</SubFmlyCd>"
                f"</Fmly></Domn></BkTxCd><NtryDtls><TxDtls><Refs><EndToEndId>E{line.number}"
                f"</EndToEndId></Refs><RltdPties><{party}><Nm>{line.payer}</Nm></{party}>"
                f"</RltdPties><RmtInf><Ustrd>{line.text}</Ustrd></RmtInf></TxDtls></NtryDtls></Ntry>"
            )
        yield "</Stmt>"
    yield "</BkToCstmrStmt></Document>"


def _csv(account: str, days: list[Day]) -> Iterator[str]:
    yield "Account,Posted Date,Transaction ID,Reference,Payee,Description,Amount,Currency,Balance"
    for day in days:
        balance = day.opening
        for line in day.lines:
            balance += line.cents
            yield (
                f"{account},{day.on},B{line.number},E{line.number},{line.payer},{line.text},"
                f"{_figure(line.cents)},EUR,{_figure(balance)}"
            )


_WRITERS: dict[str, tuple[str, Callable[[str, list[Day]], Iterator[str]]]] = {
    "MT940": ("sta", _mt940),
    "OFX": ("ofx", _ofx),
    "BAI2": ("bai", _bai2),
    "CAMT.053": ("xml", _camt),
    "CSV": ("csv", _csv),
}
