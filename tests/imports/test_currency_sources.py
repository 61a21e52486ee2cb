"""Where a row's currency comes from, and what holds a file whose currency is only assumed."""

import uuid

import pytest

from support.imports import imported, submit
from support.reading import Stager

ROWS = "2026-03-02,5.00{0}\n2026-03-03,-3.00{1}"


def saved(product, text):
    (path := product.folder / f"{uuid.uuid4().hex}.csv").write_text(text, "utf-8")
    return path


def dry(product, text, *options, kind="bank-statement"):
    return submit(product, kind, saved(product, text), "--dry-run", *options).json


@pytest.mark.parametrize(
    ("header", "ends", "due"),
    [
        ("Date,Amount EUR", ("", ""), ["EUR", "EUR"]),
        ("Date,amount_gbp", ("", ""), ["GBP", "GBP"]),
        ("Datum,Betrag in €", ("", ""), ["EUR", "EUR"]),
        ("Date,Montant en euros", ("", ""), ["EUR", "EUR"]),
        ("Date,USD$", ("", ""), ["USD", "USD"]),
        ("Date,Amount", (" zł", " zł"), ["PLN", "PLN"]),
        ("Date,Amount,Pénznem", (",HUF", ",EUR"), ["HUF", "EUR"]),
        ("Currency:,CHF\nDate,Amount", ("", ""), ["CHF", "CHF"]),
        ("Operating account (NZD)\nDate,Amount", ("", ""), ["NZD", "NZD"]),
        ("TOP Euro Tours\nDate,Amount", ("", ""), [None, None]),
        ("Date,Amount,Country", (",ESP", ",ESP"), [None, None]),
        ("Date,Amount,Original currency", (",USD", ",USD"), [None, None]),
        ("Date,Amount,Összeg,Pénznem", (",4.10,USD", ",-2.50,USD"), [None, None]),
        ("Date,Amount,Amount USD", (",4.10", ",-2.50"), [None, None]),
        ("Date,Amount,Text", (",4.10 USD", ",EUR 2.50"), [None, None]),
    ],
)
def test_the_currency_is_taken_from_wherever_the_file_gives_it(tmp_path, header, ends, due):
    (stage := Stager(tmp_path))("bank-statement", f"{header}\n{ROWS.format(*ends)}")
    assert stage.rows("amount, currency_code") == list(zip(["5.00", "-3.00"], due, strict=True))


def test_a_column_for_each_currency_becomes_one(tmp_path):
    stage, text = Stager(tmp_path), "Date,Amount (EUR),Amount (USD)\n2026-03-02,5,0\n2026-03-03,,-3"
    stage("bank-statement", text)
    assert stage.rows("amount, currency_code") == [("5.00", "EUR"), ("-3.00", "USD")]
    [question] = stage.refusal("bank-statement", text.replace(",,", ",-2,")).questions
    assert question.choices == ("Amount (EUR)", "Amount (USD)")


def test_an_assumed_currency_is_said_so_and_one_that_is_doubted_is_asked_for(pulled):
    plain = "Date,Amount\n" + ROWS.format("", "")
    assert "2 rows, so CAD was assumed" in str(dry(pulled, plain.replace("5.00", "$5.00")))
    assert "was assumed" not in str(dry(pulled, plain, "--set", "currency_code=USD"))
    for text, options, choice in (
        (plain.replace("5.00", "5.00 kr"), [], "SEK"),
        (plain.replace("5.00", "$5.00"), ["--set", "currency_code=EUR"], "USD"),
        (plain.replace("Amount", "Amount EUR"), ["--set", "currency_code=USD"], "EUR"),
        (plain, ["--set", "account_id=NL91 ABNA 0417 1643 00"], "EUR"),
        (f"USD business account\n{plain}", [], "USD"),
        ("Date,Amount,Currency\n" + ROWS.format(",USD", ","), [], "USD"),
    ):
        [question] = dry(pulled, text, *options)["error"]["questions"]
        assert question["choices"][0] == choice
        rows = dry(pulled, text, *options, "--set", f"currency_code={choice}")["rows"]
        assert [row["currency_code"] for row in rows] == [choice] * 2


def test_any_input_doubts_its_currency(pulled):
    text = "Journal ID,Date,Account,Amount\nJ,2026-03-02,1005,¥5\nJ,2026-03-02,4000,-¥5"
    [question] = dry(pulled, text, kind="manual-journal")["error"]["questions"]
    assert question["choices"] == ["JPY", "CNY"]


def test_an_accounts_earlier_statements_point_to_its_currency(pulled):
    stated = "Date,Amount,Currency\n" + ROWS.format(",USD", ",USD")
    imported(pulled, "bank-statement", saved(pulled, stated))
    plain = "Date,Amount\n2026-04-01,-1.00"

    assert dry(pulled, plain)["error"]["advice"] == "Add --set currency_code=USD."
    assert dry(pulled, plain, "--set", "account_id=other")["error"] is None
    assert dry(pulled, plain, "--set", "currency_code=EUR")["error"] is None
