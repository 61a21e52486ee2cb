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
