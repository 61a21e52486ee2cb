"""ARC and BSP reports, memos and supplier statements, as tables."""

import pytest

from support.imports import imported, submit
from support.product import ROOT


def tried(product, kind, text, *options):
    (file := product.folder / "table.csv").write_text(text, "utf-8")
    return submit(product, kind, file, "--dry-run", *options)


def values(result, *names):
    return [tuple(row[name] for name in names) for row in result.ok().json["rows"]]


def reasons(result):
    return [row["_reason"] for row in result.json["quarantined"]]


@pytest.fixture
def supplied(pulled):
    imported(pulled, "suppliers", [{"supplier_id": "S1", "supplier_name": "Lodge"}])
    return pulled


def test_a_ticket_is_thirteen_digits_however_it_is_written(pulled):
    written = ["016-1234567890", "016 1234567890 2", "01612345678903", "1234567890", "161234567890"]
    written += ["12345678903", "0161234567890-91", "MCO77"]
    rows = "".join(f"{n},16,Sale,2026-08-{day + 1:02},1\n" for day, n in enumerate(written))
    result = tried(pulled, "arc-report", f"Ticket No,Carrier,Type,Date,Total\n{rows}")
    assert values(result, "document_number", "airline_code") == [
        *[("0161234567890", "016")] * 7,
        ("MCO77", "016"),
    ]


@pytest.mark.parametrize("kind", ["arc-report", "bsp-agtdata"])
def test_amounts_get_dishs_signs(pulled, kind):
    result = tried(
        pulled,
        kind,
        """Document,Type,Date,Tax,Total,Comm,Net Remit
0160000000001,Sale,2026-08-03,10,110,5,105
0160000000002,Refund,2026-08-03,10,110,5,105
0160000000003,RFND,2026-08-03,-10,-110,-5,5
0160000000004,Debit Memo,2026-08-03,,20,,
0160000000005,ACM,2026-08-03,,20,,
0160000000006,ADM,2026-08-03,,-20,,
0160000000007,Other,2026-08-03,,1,,
""",
    )
    amounts = [f"{name}_amount" for name in ("fare", "tax", "total", "commission", "remittance")]
    assert values(result, "transaction_code", *amounts) == [
        ("TKTT", "100.00", "10.00", "110.00", "-5.00", "105.00"),
        ("RFND", "-100.00", "-10.00", "-110.00", "5.00", "-105.00"),
        ("RFND", "-100.00", "-10.00", "-110.00", "5.00", "5.00"),
        ("ADMA", None, None, "20.00", None, "20.00"),
        ("ACMA", None, None, "-20.00", None, "-20.00"),
    ]
    assert reasons(result) == [
        "It is a debit memo with a negative amount.",
        "Its transaction_code is not one of the known words.",
    ]


def test_memos_have_one_spelling(pulled):
    result = tried(
        pulled,
        "bsp-memos",
        """Memo No,Airline,Type,Date,Amount,Status
6000000001,074,ADMA,2026-08-03,50,
6000000002,74,Agency Credit Memo,2026-08-03,-20,Deleted
A-3,KL,debit,2026-08-03,5,Under dispute
A-4,KL,ADM,2026-08-03,5,Rejected
A-5,KL,Admin fee,2026-08-03,5,
""",
    )
    assert values(result, "memo_number", "memo_type", "amount", "status") == [
        ("0746000000001", "adm", "50.00", "open"),
        ("0746000000002", "acm", "20.00", "cancelled"),
        ("A-3", "adm", "5.00", "disputed"),
    ]
    assert reasons(result) == [
        "Its status is not one of open, billed, disputed, cancelled.",
        "Its memo_type is not one of adm, acm.",
    ]


def test_an_import_reads_memo_words_from_the_projects_own_seed(pulled):
    (seed := pulled.folder / "seeds/travel_statuses.csv").parent.mkdir()
    own = "1,memo word,Rejected,disputed\n2,memo word,lapsed,open\n1,memo word,paid,cancelled\n"
    seed.write_text((ROOT / "seeds/travel_statuses.csv").read_text() + own)
    rows = "".join(f"{word},ADM,2026-08-03,5,{word}\n" for word in ("REJECTED", "Paid", "Lapsed"))
    memos = f"Memo No,Type,Date,Amount,Status\n{rows}"

    result = tried(pulled, "bsp-memos", memos)

    found = values(result, "provider_status", "status")
    assert found == [("rejected", "disputed"), ("paid", "cancelled")]
    assert reasons(result) == ["Its status is not one of open, billed, disputed, cancelled."]

    seed.write_text("organization_id,status,meaning\n")
    broken = tried(pulled, "bsp-memos", memos)
    assert (broken.status, "seeds/travel_statuses.csv" in broken.output) == (2, True)
    imported(pulled, "suppliers", [{"supplier_id": "S1", "supplier_name": "Lodge"}])


STATEMENT = """Date,Invoice,Booking,Description,Charges,Credits,Balance
Opening\u00a0balance,,,,,,100.00
2026-08-03,I1,B1,Room,50.00,,150.00
2026-08-03,I1,B1,Room,50.00,,200.00
2026-08-04,,B2,Balance due,30.00,,230.00
2026-08-05,,,Payment,,100.00,130.00
,,,Total,130.00,100.00,
2026-08-31,,,Closing balance as at 31 Aug,,,130.00
Thank you
"""


def test_a_statements_balances_are_controls_and_its_twin_lines_stay_two(supplied):
    result = tried(supplied, "supplier-statement", STATEMENT, "--set", "supplier_id=S1")
    assert values(result, "document_number", "amount", "occurrence") == [
        ("I1", "50.00", "1"),
        ("I1", "50.00", "2"),
        (None, "30.00", "1"),
        (None, "-100.00", "1"),
    ]
    assert reasons(result) == []


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        (",,,,,100.00", ",,,,,90.00", "line 8 is 130.00, but the lines come to 30.00, after an"),
        ("Total,130.00", "Total,131.00", "The total on line 7 is 31.00"),
    ],
)
def test_a_statement_that_does_not_add_up_is_refused(supplied, old, new, said):
    text = STATEMENT.replace(old, new)
    result = tried(supplied, "supplier-statement", text, "--set", "supplier_id=S1")
    assert (result.json["error"]["code"], said in result.stderr) == ("IMPORT_TOTAL_MISMATCH", True)


def test_a_line_that_the_next_statement_repeats_has_the_same_key(supplied):
    line = {"supplier": "S1", "date": "2026-08-03", "invoice": "I1", "amount": "50"}
    imported(supplied, "supplier-statement", [line, line | {"amount": "60"}])
    imported(supplied, "supplier-statement", [line | {"amount": "60.00"}])
    assert supplied.query(
        "select distinct amount, occurrence from raw.import_supplier_statement order by 1"
    ) == [("50.00", "1"), ("60.00", "1")]
