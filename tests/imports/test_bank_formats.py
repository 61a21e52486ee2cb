"""Each of the banks' formats, read without a warehouse."""

import random
import re
from decimal import Decimal

import pytest

from benchmarks import statements
from loader.base.errors import LoaderError
from loader.base.layout import Layout
from loader.imports import readers
from loader.imports.readers.base import IncomingFile
from loader.landing import kinds

KIND = kinds.named("bank-statement")


class Read:
    def __init__(self, path, **layout):
        self.source = IncomingFile(KIND, path, Layout(**layout))
        reader = readers.choose(self.source)
        self.tables = {
            part: [dict(zip(table.header, row.cells, strict=True)) for row in table.rows]
            for part, table in readers.named(reader).read(self.source).tables.items()
        }

    def rows(self, columns, part=""):
        found = [tuple(row[name] for name in columns.split()) for row in self.tables[part]]
        return found if " " in columns else [value for (value,) in found]


@pytest.fixture
def read(tmp_path):
    def read(content, **layout):
        (path := tmp_path / "download").write_bytes(
            content.encode() if isinstance(content, str) else content
        )
        return Read(path, **layout)

    return read


def refusal(read, content):
    with pytest.raises(LoaderError) as caught:
        read(content)
    return str(caught.value)


def mt940(entries):
    return f":20:1\n:25:NL01BANK01EUR\n:28C:7/1\n:60F:D251230EUR5,\n{entries}\n:62F:C260102EUR9,5\n"


def ofx(entries, header="", kind="STMTRS", account="77"):
    return (
        f"OFXHEADER:100\n{header}\n<OFX><{kind}><CURDEF>USD<ACCTID>{account}<BANKTRANLIST>\n"
        f"{entries}</BANKTRANLIST><LEDGERBAL><BALAMT>9.50<DTASOF>20260131</LEDGERBAL>"
        f"<AVAILBAL><BALAMT>1.00<DTASOF>20260201</AVAILBAL></{kind}></OFX>"
    )


def transaction(amount="1.00", more="", posted="20260105"):
    return f"<STMTTRN><DTPOSTED>{posted}<TRNAMT>{amount}{more}</STMTTRN>\n"


def bai2(records, total, currency="", status=1):
    return (
        f"01,B,C,260106,0600,1,,,2/\n02,C,B,{status},260105,,,2/\n03,77,{currency}/\n{records}\n"
        f"49,{total},3/\n98,{total},1,5/\n99,{total},1,7/\n"
    )


def camt(body, version="02", prologue=""):
    return (
        f'{prologue}<Document xmlns="urn:iso:std:iso:20022:tech:xsd:camt.053.001.{version}">'
        f"<BkToCstmrStmt><Stmt><Id>7</Id><Acct><Id><IBAN>DE01</IBAN></Id></Acct>{body}</Stmt>"
        "</BkToCstmrStmt></Document>"
    )


def ntry(side="CRDT", status="BOOK", more=""):
    return (
        f'<Ntry><Amt Ccy="EUR">30.00</Amt><CdtDbtInd>{side}</CdtDbtInd><Sts>{status}</Sts>'
        f"<BookgDt><DtTm>2026-01-05T23:30:00-08:00</DtTm></BookgDt>{more}</Ntry>"
    )


def test_mt940_reversals_go_the_other_way(read):
    marks = ["C", "D", "RC", "RD", "CR", "DR", "RCR"]
    found = read(mt940("\n".join(f":61:260102{mark}1,5NCHGNONREF//B1" for mark in marks)))
    assert found.rows("amount") == ["1.5", "-1.5", "-1.5", "1.5", "1.5", "-1.5", "-1.5"]
    assert set(found.rows("transaction_code payer_reference bank_reference")) == {
        ("NCHG", "", "B1")
    }
    assert found.rows("account_id statement_id opening_amount closing_amount", "statements") == [
        ("NL01BANK01", "7/1", "-5", "9.5")
    ]


@pytest.mark.parametrize(
    ("dates", "booked", "valued"),
    [
        ("2512310102", "2026-01-02", "2025-12-31"),
        ("2601021231", "2025-12-31", "2026-01-02"),
        ("260102    ", "2026-01-02", "2026-01-02"),
        ("2602300302", "2026-03-02", "2026-02-28"),
    ],
)
def test_an_mt940_entry_date_takes_the_nearest_year(read, dates, booked, valued):
    assert read(mt940(f":61:{dates}C1,NTRF")).rows("entry_date value_date") == [(booked, valued)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "166?00GUTSCHRIFT?20EREF+E-1?21SVWZ+Tour to the coast BK-1?2\n22345?32Ann Lee",
            ("E-1", "Ann Lee", "GUTSCHRIFT EREF+E-1 SVWZ+Tour to the coast BK-12345"),
        ),
        (
            "/EREF/E-1/NAME/Ann L\nee/REMI/BK-1",
            ("E-1", "Ann Lee", "/EREF/E-1/NAME/Ann Lee/REMI/BK-1"),
        ),
        ("x" * 61 + "BK-1" + " " * 15 + "\n23", ("", "", "x" * 61 + "BK-123")),
        ("Paid at 16\n:20:37\n:86:BK-1", ("", "", "Paid at 16 :20:37 BK-1")),
    ],
)
def test_mt940_text_is_put_back_together(read, text, expected):
    found = read(mt940(f":61:260102C1,NTRFNONREF\n:86:{text}") + ":86:Of the statement\n")
    assert found.rows("payer_reference counterparty narrative") == [expected]


def test_each_format_is_read_in_its_own_encoding(read):
    swift = mt940(":61:260102C1,NTRF\n:86:Müller")
    declared = '<?xml version="1.0" encoding="{}"?>'.format
    note = ntry(more="<AddtlNtryInf>Müller</AddtlNtryInf>")
    for found in (
        read(swift),
        read(swift.encode("cp1252")),
        read(swift.encode("cp852"), encoding="cp852"),
        read(ofx(transaction(more="<MEMO>Müller"), "CHARSET:1252").encode("cp1252")),
        read(ofx(transaction(more="<MEMO>Müller"), "ENCODING:UTF-8\nCHARSET:NONE")),
        read(camt(note, prologue=declared("ISO-8859-1")).encode("latin-1")),
        read(camt(note, prologue=declared("UTF-16")).encode("utf-16")),
    ):
        assert found.rows("narrative") == ["Müller"]


def test_ofx_amounts_and_days_are_as_the_bank_wrote_them(read):
    amounts = ["-530,86", "+0012.50", "1.234,56", "1,234.56", "-.5", "7"]
    found = read(ofx("".join(transaction(a, posted="20260131233000[-8:PST]") for a in amounts)))
    assert found.rows("amount") == ["-530.86", "0012.50", "1234.56", "1234.56", "-0.5", "7.0"]
    assert set(found.rows("entry_date")) == {"2026-01-31"}
    assert found.rows("closing_date closing_amount", "statements") == [("2026-01-31", "9.50")]
    assert 'shaped like "9,999"' in refusal(read, ofx(transaction("1,250")))


def test_ofx_text_currencies_and_pending_entries(read):
    found = read(
        ofx(
            transaction(more="<NAME>B&amp;B & Co</NAME><MEMO><![CDATA[a <b> &amp;]]></MEMO>")
            + transaction(more="<MEMO>1 < 2<CURRENCY><CURSYM>EUR</CURRENCY><BANKACCTTO><ACCTID>9")
            + transaction(more="<ORIGCURRENCY><CURSYM>EUR</ORIGCURRENCY>")
            + f"<!-- {transaction()} --><STMTTRNP><DTTRAN>20260106<TRNAMT>-2.00</STMTTRNP>"
        )
    )
    assert found.rows("account_id currency_code counterparty narrative status") == [
        ("77", "USD", "B&B & Co", "a <b> &amp;", ""),
        ("77", "EUR", "", "1 < 2", ""),
        ("77", "USD", "", "", ""),
        ("77", "USD", "", "", "pending"),
    ]


def test_ofx_cards_are_masked_and_trades_are_counted(read):
    card = read(ofx(transaction(), kind="CCSTMTRS", account="4111111111111111"))
    assert card.rows("account_id") == ["411111XXXXXX1111"]
    trade = "<BUYSTOCK><INVTRAN><FITID>1</INVTRAN><TOTAL>-5.00</BUYSTOCK>"
    found = read(ofx(f"{trade}<INVBANKTRAN>{transaction()}</INVBANKTRAN>", kind="INVSTMTRS"))
    assert found.rows("amount") == ["1.00"]
    assert "Left out: 1." in found.source.warnings[0]


@pytest.mark.parametrize(
    ("currency", "amount"), [("", "-123.45"), ("JPY", "-12345"), ("IQD", "-12.345")]
)
def test_bai2_amounts_are_in_their_currencys_minor_units(read, currency, amount):
    found = read(bai2("16,698,12345,,,,/", 12345, currency))
    assert found.rows("amount transaction_code") == [(amount, "698")]
    assert (found.source.mismatches, found.source.warnings) == ([], [])


@pytest.mark.parametrize("funds", ["Z", "V,260107,", "S,1,2,2", "D,2,0,3,1,2"])
@pytest.mark.parametrize("gap", ["\n", "   ", ""])
def test_bai2_records_continue_and_may_share_a_line(read, funds, gap):
    text = bai2(f"16,195,5,{funds},B1/\n88,R1,Tour, 1/2 paid/\n88,BK-1/", 5)
    assert read(text.replace("\n", gap)).rows("bank_reference payer_reference narrative") == [
        ("B1", "R1", "Tour, 1/2 paid BK-1")
    ]


def test_bai2_says_what_is_no_booked_entry_and_what_does_not_tie(read):
    found = read(bai2("16,890,,,,,Closed Monday\n16,721,5,,,,\n16,960,5,,,,", 11))
    assert found.rows("amount direction") == [("0.05", "unknown"), ("-0.05", "")]
    assert found.source.mismatches == [
        "The control total on line 7 is 11, but its records come to 10."
    ]
    assert "Messages (code 890) are not entries. Left out: 1." in found.source.warnings
    assert read(bai2("16,195,5,,,,", 5, status=4)).rows("status") == ["test"]


def test_a_camt_batch_is_one_entry_with_every_reference(read):
    details = "".join(
        f'<TxDtls><Refs><EndToEndId>{end}</EndToEndId></Refs><Amt Ccy="USD">1</Amt><RltdPties>'
        f"<Dbtr><Pty><Nm>{name}</Nm></Pty></Dbtr><Cdtr><Nm>Us</Nm></Cdtr></RltdPties>"
        f"<RmtInf><Ustrd>BK-{name}</Ustrd></RmtInf></TxDtls>"
        for end, name in (("E1", "Ann"), ("NOTPROVIDED", "Bo"))
    )
    code = "<Domn><Cd>ACMT</Cd><Fmly><Cd>MDOP</Cd><SubFmlyCd>CHRG</SubFmlyCd></Fmly></Domn>"
    more = f"<BkTxCd>{code}<Prtry><Cd>9</Cd></Prtry></BkTxCd><NtryDtls>{details}</NtryDtls>"
    found = read(camt(ntry(status="<Cd>BOOK</Cd>", more=more), "08"))
    assert found.rows("entry_date amount transaction_code status") == [
        ("2026-01-05", "30.00", "ACMT/MDOP/CHRG", "")
    ]
    assert found.rows("payer_reference counterparty narrative") == [
        ("E1", "Ann Bo", "BK-Ann BK-Bo")
    ]


def test_camt_reversals_keep_their_side_and_unbooked_entries_are_marked(read):
    entries = [
        ntry("DBIT", more="<RvslInd>true</RvslInd>"),
        ntry(status="PDNG"),
        ntry(status="INFO"),
    ]
    assert read(camt("".join(entries))).rows("amount status") == [
        ("-30.00", ""),
        ("30.00", "pending"),
        ("30.00", "informational"),
    ]


def test_camt_pages_meet_at_interim_balances(read):
    balances = "".join(
        f'<Bal><Tp><CdOrPrtry><Cd>{code}</Cd></CdOrPrtry></Tp><Amt Ccy="EUR">{amount}</Amt>'
        "<CdtDbtInd>DBIT</CdtDbtInd><Dt><Dt>2026-01-05</Dt></Dt></Bal>"
        for code, amount in (("ITBD", 1), ("CLAV", 2), ("CLBD", 3))
    )
    found = read(camt(f"<StmtPgntn><PgNb>2</PgNb></StmtPgntn>{balances}"))
    assert found.rows("opening_amount closing_amount", "statements") == [("-1", "-3")]


@pytest.mark.parametrize(
    ("content", "said"),
    [
        (":20:1\n:25:7\n:34F:EUR0,\n:61:260102C1,NTRF\n", "MT942"),
        (mt940(":61:260102C1.250,00NTRF"), "line 5"),
        (mt940(":61:261302C1,NTRF"), "line 5"),
        (mt940(":61:260102C1,NTRF\n:86:A\n").replace(":62F:", ":60F:"), "no closing balance"),
        (ofx(transaction(posted="20261301")), "DTPOSTED"),
        (ofx(transaction() + "<TRNAMT>2.00</STMTTRN>"), "belongs to no entry"),
        ("OFXHEADER:100\n<OFX><STATUS><SEVERITY>ERROR</STATUS></OFX>", "no statement"),
        (bai2("16,195,1.5,,,,", 15), "line 4"),
        (camt("").replace("BkToCstmrStmt", "BkToCstmrAcctRpt"), "camt.052"),
        (camt(ntry(), prologue='<!DOCTYPE Document [<!ENTITY a "b">]>'), "DOCTYPE"),
        (camt(ntry("BOTH")), "CdtDbtInd"),
    ],
    ids=range(11),
)
def test_what_cannot_be_read_is_named(read, content, said):
    assert said in refusal(read, content)


@pytest.fixture(params=["MT940", "OFX", "BAI2", "CAMT.053"])
def whole(request, tmp_path):
    return statements.write(tmp_path, 3)[request.param].read_bytes()


def test_a_file_cut_anywhere_is_refused_or_does_not_balance(read, whole):
    for end in range(1, len(whole)):
        try:
            found = read(whole[:end])
        except LoaderError:
            continue
        if "statements" not in found.tables:
            # So little is left that it is taken for CSV, whose header is then refused.
            assert end < 100
            continue
        [(opening, closing)] = found.rows("opening_amount closing_amount", "statements")
        moved = sum(map(Decimal, found.rows("amount")))
        is_held = opening and Decimal(opening) + moved != Decimal(closing)
        assert len(found.rows("amount")) == 3
        assert is_held or re.fullmatch(rb"[0,\n-]+|\d?/?\n", whole[end:])


def mutated(data, chance):
    pieces = re.split(rb"([\n,<>:/])", data)
    for _ in range(chance.randint(1, 4)):
        at = chance.randrange(len(pieces))
        odd = [b"", b"9" * 5000, b"-", b"D", b"\xc2\xb2", b"&x;", b"<![CDATA[", b"<!--", b"\0"]
        pieces[at] = chance.choice([*odd, chance.randbytes(3), *chance.sample(pieces, 6)])
    return b"".join(pieces)


def test_a_damaged_file_is_read_or_refused(read, whole):
    chance, refused = random.Random(7), 0
    for _ in range(600):
        try:
            read(mutated(whole, chance))
        except LoaderError as error:
            refused += 1
            assert "Traveller" not in str(error)
    assert 100 < refused < 600


def test_an_mt940_that_ends_between_pages_says_so(read):
    [warning] = read(mt940(":61:260102C1,NTRF").replace(":62F:", ":62M:")).source.warnings
    assert "pages may be missing" in warning
