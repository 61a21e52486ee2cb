"""Charts, trial balances and journals in the shapes that ledgers and accountants give them."""

import pytest

from support.imports import submit


def read(product, kind, text, *options):
    (file := product.folder / "export.csv").write_text(text, "utf-8")
    return submit(product, kind, file, "--dry-run", *options).ok().json


def values(result, *names):
    return [tuple(row[name] for name in names) for row in result["rows"]]


def test_a_journal_may_give_each_id_and_date_once(pulled):
    result = read(
        pulled,
        "manual-journal",
        "Date,Journal,Account,Debit,Credit\n"
        "2026-07-30,1,10,5,\n,,20,,5\n,,,5,5\n"
        "2026-07-31,2,10,7,\n,2,20,,7\n"
        ",3,10,9,\n,,20,,9\n",
    )
    assert values(result, "journal_id", "posting_date", "amount") == [
        ("1", "2026-07-30", "5.00"),
        ("1", "2026-07-30", "-5.00"),
        ("2", "2026-07-31", "7.00"),
        ("2", "2026-07-31", "-7.00"),
    ]
    assert [row["_line"] for row in result["quarantined"]] == [4, 7, 8]


@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("*Code,*Name,*Type,*Tax Code\n0820,Tax,VAT,No VAT\n", "vat"),
        ("Account #,Account,Type\n0820,Tax,Accounts payable (A/P)\n", "accounts payable (a/p)"),
        (
            "No.,Name,Account Category,Account Type\n"
            "0820,Tax,Liabilities,Posting\n0899,All owed,Liabilities,End-Total\n",
            "liabilities",
        ),
    ],
)
def test_a_chart_is_read_as_exported(pulled, text, word):
    result = read(pulled, "chart-of-accounts", text)
    assert values(result, "account_code", "account_name", "account_type") == [("0820", "Tax", word)]


@pytest.mark.parametrize(
    ("text", "amounts"),
    [
        ("Code,Account,Debit,Credit\n1,Bank,5,\n2,Equity,,5\n", ["5.00", "-5.00"]),
        (
            "Account Code,Account,Debit - Year to date,Credit - Year to date,31 Dec 2025\n"
            "1,Bank,5,,3\n2,Equity,,5,(3)\nTotal,,5,5,0\n",
            ["5.00", "-5.00"],
        ),
        ("Account,Opening,Debit,Credit,Closing balance\n1,3,2,,5\n2,-3,,2,-5\n", []),
        ("Account,Debit,Credit\n1,5,\nTotal Assets,5,\n2,,5\nTotal Equity,,5\n3,0,0\n", []),
    ],
)
def test_neither_movements_nor_subtotals_pass_for_balances(pulled, text, amounts):
    result = read(pulled, "opening-balances", text, "--set", "balance_date=2026-06-30")
    assert [row["amount"] for row in result["rows"]] == amounts
