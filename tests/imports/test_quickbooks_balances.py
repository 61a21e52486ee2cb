"""QuickBooks' trial balances become opening balances, with no option."""

import openpyxl
import pytest

from support.imports import imported, submit

KIND = "opening-balances"
ONLINE = """\
Fjord Tours 2019 Ltd.,,
Trial Balance,,
"As of July 31, 2026",,

,Debit,Credit
1000 Checking,"1,200.50",
6010 Vehicles:2019 Minibus,99.50,
6120 Utilities:Gas,0.00,
Opening Balance Equity,,"1,300.00"
TOTAL,"$1,300.00","$1,300.00"


"Monday, Aug 03, 2026 09:15:02 AM GMT-7 - Accrual Basis",,
"""
DESKTOP = """\
,"Jul 31, 26"
,"Debit","Credit"
"1000 · Checking",1200.50,""
"6000 · Vehicles:6010 · Minibus",99.50,""
"6100 · Utilities:Gas",0.00,""
"Opening Balance Equity","",1300.00
"TOTAL",1300.00,1300.00
"""


def balances(stage):
    assert set(stage.column("balance_date")) == {"2026-07-31"}
    return dict(stage.rows("account_code, coalesce(debit_amount, '-' || credit_amount)"))


@pytest.mark.parametrize(
    ("text", "gas"),
    [
        (ONLINE, "6120"),
        (ONLINE.replace(",Debit", "Full name,Debit").replace("July 31,", "31 Jul"), "6120"),
        (
            ONLINE.replace("6010 Vehicles:2019", "6000 Vehicles:6010").replace(
                "6120 Utilities:", "6100 Utilities:6120 "
            ),
            "6120",
        ),
        (DESKTOP, "6100 · Utilities:Gas"),
    ],
    ids=["online", "named", "every level", "desktop"],
)
def test_an_account_is_its_own_number_or_else_its_name(stage, text, gas):
    assert stage(KIND, text).mismatches == []
    assert balances(stage) == {
        "1000": "1200.50",
        "6010": "99.50",
        gas: "0.00",
        "Opening Balance Equity": "-1300.00",
    }


def test_desktops_workbook_has_tips_spacers_and_the_day_of_printing(stage, tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["To update this report, choose Export in QuickBooks."])
    sheet = book.create_sheet("Sheet1")
    for row in [
        ["08/03/26", None, "Trial Balance"],
        [None, None, "Jul 31, 26"],
        [None, None, "Debit", None, "Credit"],
        [None, "2019 Minibus", 1200.125],
        [None, "Loans:Bank", None, None, 1200.125],
        ["TOTAL", None, 1200.125, None, 1200.125],
    ]:
        sheet.append(row)
    book.save(tmp_path / "book.xlsx")
    stage(KIND, (tmp_path / "book.xlsx").read_bytes(), "file.xlsx")
    assert balances(stage) == {"2019 Minibus": "1200.125", "Loans:Bank": "-1200.125"}


def test_figures_that_were_never_calculated_are_not_taken_for_zeros(stage):
    zeros = '"As of July 31, 2026"\n,Debit,Credit\nChecking,0.0,\nEquity,,0.0\nTOTAL,0.0,0.0\n'
    assert "enable editing" in stage.refusal(KIND, zeros).cause


def test_a_table_with_codes_of_its_own_is_not_taken_for_quickbooks(stage):
    table = "Date,Code,Account name,Debit,Credit\n2026-07-31,10,1000 Checking,5,\n"
    assert stage(KIND, table).layout == "csv"
    assert stage.column("account_code") == ["10"]


def test_a_name_takes_its_code_from_the_chart_and_a_missing_date_is_asked_for(pulled):
    chart = {"1000": "Bank", "6010": "Van", "6120": "Gas", "3000": "Opening balance equity"}
    rows = [{"code": code, "name": name, "type": "asset"} for code, name in chart.items()]
    imported(pulled, "chart-of-accounts", rows)
    (path := pulled.folder / "balances.csv").write_text(ONLINE.replace("As of July 31, 2026", ""))
    assert "--set balance_date=" in submit(pulled, KIND, path, "--dry-run").stderr
    found = submit(pulled, KIND, path, "--dry-run", "--set", "balance_date=2026-07-31").ok().json
    assert [row["account_code"] for row in found["rows"]] == list(chart)
