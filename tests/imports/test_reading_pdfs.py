"""A PDF's table is read whole, or the PDF is refused."""

import io
import sys
from datetime import date, timedelta
from decimal import Decimal
from random import Random

import pytest
from PIL import Image as Picture
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Image, PageBreak

from loader.base.errors import Code
from loader.imports.readers.pdf import pages
from support.imports import imported, submit
from support.pdfs import everywhere, pdf, table

STATEMENT, RATES = "supplier-statement", "commission-rules"
HEADER = ["Date", "Invoice", "Details", "Amount"]
WIDTHS = [70, 80, 200, 90]
LINES = [
    ["14/08/2026", "F-1", "Two nights", "1,200.00"],
    ["15/08/2026", "F-2", "Refund", "50.00 CR"],
]
ADDRESS = "Statement of account<br/>Harbour Tours<br/>12 Quay Street, 4810"
WORDS = "double room with breakfast for two adults and one child late checkout 3 nights".split()  # noqa: SIM905


def statement(*more, lines=LINES):
    return table([HEADER, *lines, *more], WIDTHS)


def total(figure, label="Total due"):
    return ["", "", label, figure]


def read(stage, content, columns="document_number, amount", kind=STATEMENT, **values):
    stage(kind, content, values={"supplier_id": "S1"} | values)
    return stage.rows(columns)


def refusal(stage, content, kind=STATEMENT):
    return stage.refusal(kind, content, values={"supplier_id": "S1"})


@pytest.mark.parametrize("seed", range(8))
def test_a_statement_in_any_style_gives_back_every_line(stage, seed):
    chance, balance = Random(seed), Decimal("310.40")
    rows = [
        ["Invoice\nDate", "Invoice\nNo", "Description", "Charges", "Credits", "Balance"],
        ["", "", "Balance brought forward", "", "", f"{balance:,}"],
    ]
    sent = []
    for number in range(chance.choice([3, 45])):
        day = date(2026, 7, 13) + timedelta(number)
        words = " ".join(chance.choices(WORDS, k=chance.choice([1, 2, 9, 14])))
        amount = Decimal(chance.randrange(1, 10 ** chance.randrange(3, 7))).scaleb(-2)
        is_credit = chance.random() < 0.3
        balance += -amount if is_credit else amount
        figures = [f"{amount:,}", ""][:: -1 if is_credit else 1]
        rows.append([f"{day:%d %b %Y}", f"F-{number}", words, *figures, f"{balance:,}"])
        sides = (str(amount), None)[:: -1 if is_credit else 1]
        sent.append((day.isoformat(), f"F-{number}", words, *sides))
    style = [
        everywhere("VALIGN", ["TOP", "MIDDLE", "BOTTOM"][seed % 3]),
        ("ALIGN", (0, 0), (-1, 0), chance.choice(["LEFT", "CENTER"])),
        *[everywhere("GRID", 0.5, "black")] * (seed % 2),
    ]
    if seed < 4:
        rows.append(["", "", "Closing balance", "", "", f"{balance:,}"])
    body = table(rows, [65, 50, 125, 80, 80, 70], *style, wrapped=[2], figures=3, repeats=seed != 5)
    ageing = [
        ["Current", "30 days", "60+ days", "Amount\ndue"],
        ["0.00", "9.00", "0.00", f"{balance:,}"],
    ]
    slip = [
        ["Date", "Invoice", "Amount"],
        ["14 Jul 2026", "F-1", "12.00"],
        ["15 Jul 2026", "F-2", "8.00"],
    ]
    content = pdf(
        ADDRESS, body, table(ageing, 110, figures=4), "Remittance advice", table(slip, 150)
    )
    columns = "line_date, document_number, narrative, charge_amount, credit_amount"
    assert read(stage, content, columns) == sent


@pytest.mark.parametrize(
    "parts",
    [
        [statement(total("1,150.00"))],
        ["Amount due: 1,150.00", statement()],
        [statement(total("1,160.00", "Balance"), lines=[total("10.00", "Balance"), *LINES])],
        [
            table([["Account", "Total due"], ["1044", "1,250.00"]], 90),
            "Previous balance 100.00",
            statement(),
        ],
        [statement(total("1,200.00", "Total"), LINES[1], total("1,150.00"), lines=LINES[:1])],
        [statement(total("1,150.00", "Subtotal"), total("1,150.00"), total("70.00", "Overdue"))],
        [
            statement(total("1,200.00", "Carried forward"), lines=LINES[:1]),
            PageBreak(),
            statement(LINES[1], total("1,150.00"), lines=[total("1,200.00", "Brought forward")]),
        ],
    ],
    ids=["in the table", "above", "bare label", "in a box", "by section", "subtotal", "carried"],
)
def test_the_total_can_stand_anywhere(stage, parts):
    assert read(stage, pdf(*parts)) == [("F-1", "1200.00"), ("F-2", "-50.00")]


@pytest.mark.parametrize(
    ("parts", "cause"),
    [
        ([statement()], "states no total"),
        ([statement(total("1,150.00", "Subtotal"))], "states no total"),
        ([statement(total("1,150.01"))], "is 1150.01, but the lines come to 1150.00"),
        (["Total due 2,000.00", statement(total("1,150.00"))], "is 2000.00"),
        ([statement(total("1,200.00", "Total"), LINES[1], lines=LINES[:1])], "is 1200.00"),
        (
            [
                statement(total("1,200.00", "Carried forward"), lines=LINES[:1]),
                PageBreak(),
                statement(
                    LINES[1], total("1,850.00"), lines=[total("1,900.00", "Brought forward")]
                ),
            ],
            "does not follow",
        ),
    ],
    ids=range(6),
)
def test_a_statement_that_is_not_proven_is_refused_for_good(stage, parts, cause):
    problem = refusal(stage, pdf(*parts))
    assert (problem.code, cause in problem.cause) == (Code.IMPORT_TOTAL_MISMATCH, True)
    assert "accept-mismatch" not in problem.advice


def test_the_currency_comes_from_the_text_or_is_asked_for(stage):
    def codes(*parts, **values):
        return [code for (code,) in read(stage, pdf(*parts), "currency_code", **values)]

    assert codes(statement(total("1,150.00", "Total due (NOK)"))) == ["NOK", "NOK"]
    assert codes("All amounts are in SEK", statement(total("1,150.00"))) == ["SEK", "SEK"]
    assert codes(statement(total("€1,150.00"))) == ["EUR", "EUR"]
    sections = total("1,200.00", "Total EUR"), LINES[1], total("-50.00", "Total USD")
    assert codes(statement(*sections, lines=LINES[:1])) == ["EUR", "USD"]
    banks = "Our EUR account is 12, and our USD account is 13."
    [question] = refusal(stage, pdf(statement(total("1,150.00")), banks)).questions
    assert (question.setting, question.choices) == ("values.currency_code", ("EUR", "USD"))
    assert codes(statement(total("1,150.00")), banks, currency_code="USD") == ["USD", "USD"]
    [question] = refusal(stage, pdf(statement(total("1,150.00")), "PAY ALL BILLS IN PHP")).questions
    assert question.choices == ("PHP",)


def test_typewriter_text_is_parted_at_the_headings(stage):
    canvas = Canvas(data := io.BytesIO())
    typed = canvas.beginText(60, 700)
    typed.setFont("Courier", 10)
    typed.textLines(
        """Datum      Nr    Text           Betrag
        14.08.2026 R1001 Zwei Tage am 1.200,00
        15.08.2026 R1002 Gutschrift      50,00-
        Total                         1.150,00"""
    )
    canvas.drawText(typed)
    canvas.rotate(40)
    canvas.drawString(520, 440, "COPY 2")
    canvas.save()
    names = {
        "line_date": "Datum",
        "document_number": "Nr",
        "narrative": "Text",
        "amount": "Betrag",
    }
    stage(STATEMENT, data.getvalue(), columns=names, values={"supplier_id": "S1"})
    assert stage.rows("_line, document_number, narrative, amount") == [
        (1002, "R1001", "Zwei Tage am", "1200.00"),
        (1003, "R1002", "Gutschrift", "-50.00"),
    ]


def test_no_rate_is_dropped_silently(stage):
    long = "Glacier walk with lunch and transfer from the harbour"
    rows = [
        ["Product", "Valid from", "Commission"],
        [long, "2026-01-01", "7.5%"],
        ["Kayak", "2026-01-01", "10 %"],
        ["Winter season", "", ""],
        ["Sledge", "", "12%"],
        ["Sauna", "2026-11-01", ""],
        ["Ferry", "", "on request"],
    ]
    body = table(rows, [140, 90, 90], wrapped=[0])
    content = pdf("Our rates", body, "Groups of ten or more earn a further 2% on everything.")
    staged = stage(RATES, content, values={"supplier_id": "S1"})
    assert stage.rows("product, valid_from, commission_percent") == [
        (long, "2026-01-01", "7.5"),
        ("Kayak", "2026-01-01", "10"),
        ("Sledge", None, "12"),
        ("Sauna", "2026-11-01", None),
    ]
    assert staged.warnings == [
        "This text was not read as a row: page 1 line 6, page 1 line 9, page 1 line 10."
    ]
    other = table([["Product", "Rate"], ["Bus", "4%"]], 140)
    assert "second table" in refusal(stage, pdf(body, other), RATES).cause


@pytest.mark.parametrize("alignment", ["TOP", "MIDDLE", "BOTTOM"])
def test_a_wrapped_product_is_whole_even_if_rows_have_no_space_between_them(stage, alignment):
    chance = Random(alignment)
    sent = [(" ".join(chance.choices(WORDS, k=chance.choice([1, 7, 14]))), "5") for _ in range(40)]
    style = [everywhere(side, 0) for side in ("TOPPADDING", "BOTTOMPADDING")]
    body = table(
        [["Product", "Rate"], *sent], 130, everywhere("VALIGN", alignment), *style, wrapped=[0]
    )
    content = pdf(body, footer="{page}/2")
    assert (
        read(stage, content, "product, commission_percent", RATES, valid_from="2026-01-01") == sent
    )


def scan():
    Picture.new("L", (40, 60), 200).save(data := io.BytesIO(), "PNG")
    return Image(data, 400, 600)


def test_what_cannot_be_read_is_refused_plainly(stage, monkeypatch):
    def whole():
        return statement(total("1,150.00"))

    canvas = Canvas(recognised := io.BytesIO())
    guesses = canvas.beginText(60, 700)
    guesses.setTextRenderMode(3)
    guesses.textLines("Date   Amount\n14/08/2026   1.00\nTotal   1.00")
    canvas.drawText(guesses)
    canvas.save()
    monkeypatch.setattr(pages, "MAX_PAGES", 2)
    for cause, content in {
        "Page 1 of the PDF is a scan": pdf(scan()),
        "Page 2 of the PDF is a scan": pdf(whole(), PageBreak(), scan()),
        "is a scan": recognised.getvalue(),
        "locked with a password": pdf(whole(), encrypt="secret"),
        "damaged": pdf(whole())[:900],
        "No table": pdf(ADDRESS),
        "says that it has 3 pages": pdf(whole(), footer="Page {page} of 3"),
        "more than 2 pages": pdf("a", PageBreak(), "b", PageBreak(), "c"),
    }.items():
        assert cause in refusal(stage, content).cause
    monkeypatch.setitem(sys.modules, "pdfplumber", None)
    assert "`pdf` extra" in refusal(stage, pdf(whole())).cause


def test_only_a_pdf_that_ties_goes_in_and_erasure_keeps_what_supports_the_books(pulled):
    def file(name, figure):
        (path := pulled.folder / name).write_bytes(pdf(ADDRESS, statement(total(figure))))
        return path

    imported(pulled, "suppliers", [{"supplier_id": "S1", "supplier_name": "Lodge"}])
    options = "--set", "supplier_id=S1", "--set", "currency_code=NOK"
    good, keyed, stray = file("a.pdf", "1,150.00"), file("b.pdf", "1.00"), file("c.pdf", "2.00")
    imported(pulled, STATEMENT, good, *options)
    for path in (keyed, stray):
        assert submit(pulled, STATEMENT, path, *options, "--accept-mismatch", "Sure").status == 1
    imported(
        pulled, STATEMENT, [{"date": "2026-08-20", "amount": "1"}], *options, "--evidence", keyed
    )
    imported(pulled, "customers", [{"customer_id": "Z1", "first_name": "Al", "last_name": "Bo"}])

    pulled.loader("erase", "--customer", "Z1", "--yes").ok()

    kept = [path.read_bytes() for path in (pulled.data / "archive").glob("*/*")]
    assert [path.read_bytes() in kept for path in (good, keyed, stray)] == [True, True, False]
    amounts = "select amount from raw.import_supplier_statement order by _run_id, _row"
    assert pulled.query(amounts) == [("1200.00",), ("-50.00",), ("1.00",)]
