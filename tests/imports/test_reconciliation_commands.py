"""The commands that read a built reconciliation: decisions, the workbook, the report and traces."""

from decimal import Decimal

import openpyxl
import pytest

from support.august import august, key, line
from support.imports import imported, submit


@pytest.fixture
def first(shared, blank_project):
    return august(shared, blank_project, "first")


def test_a_decision_must_name_a_line_and_a_record_that_fit(first):
    def decision(line_key, record_key):
        return {"line_key": line_key, "action": "match", "record_key": record_key}

    rows = [decision("1|bank|nonesuch", "1|payment|j|j1|1"), decision(key(7, 890), key(7, 60))]
    rows += [decision(key(7, 60), "1|payment|k|k1|1")]
    result = submit(first, "matches", rows, "--dry-run").ok().json
    assert (len(result["quarantined"]), len(result["rows"])) == (2, 1)

    rows = [decision(key(7, 60), f"1|payment|{name}|{name}1|1") for name in "jk"]
    shared = submit(
        first, "matches", [*rows, decision(key(7, 890), "1|payment|j|j1|1")], "--dry-run"
    )
    assert shared.status == 1
    assert "matched to the same record" in shared.stdout + shared.stderr


def test_the_workbook_and_the_report_show_it_without_personal_text(first, tmp_path):
    project = first.copy(tmp_path / "copy")
    project.loader("export", "reconciliation", "--output", "r.xlsx").ok()
    book = openpyxl.load_workbook(project.folder / "r.xlsx")
    assert book.sheetnames == ["Decisions", "Statements", "Exceptions", "Suggestions", "Matches"]
    assert "Rent" not in str([list(sheet.values) for sheet in book])
    rows = {row[3].value: row for row in book["Decisions"].iter_rows(min_row=9)}
    assert "Credit Card payment BK-d100, CAD 77.00, 2026-08-03" in rows[77][5].value
    rows[-80][0].value, rows[77][0].value = "ignore", 2
    rows[890][8].value = "1|payment|j|j1|1"
    # A day's takings have a key on each line of the cell.
    rows[60][0].value, rows[60][11].value = "1", "1|payment|h|h1|1\n1|payment|i|i1|1"
    book.save(project.folder / "decided.xlsx")
    submit(project, "matches", project.folder / "decided.xlsx").ok()
    assert project.query(
        "select line_key, action, record_key from inputs.matches order by all"
    ) == [
        (key(7, 60), "match", "1|payment|h|h1|1"),
        (key(7, 60), "match", "1|payment|i|i1|1"),
        (key(7, 890), "match", "1|payment|j|j1|1"),
        (key(11, -80), "ignore", None),
        ("1|gateway|stripe|t3", "match", "1|payment|c|c1|1"),
    ]
    rows[-80][0].value = 3
    book.save(project.folder / "wrong.xlsx")
    assert "no records for that" in project.loader("import", "matches", "wrong.xlsx").stderr

    project.loader("report").ok()
    assert "Gateway line: several records fit" in (project.data / "report.html").read_text()
    narratives = "select count(narrative) from finance.reconciliation_items"
    assert project.query(narratives, file="published/marts.duckdb") == [(0,)]


def test_an_exported_voucher_traces_to_its_lines(first, tmp_path):
    project = first.copy(tmp_path / "copy")
    project.loader("export", "xero", "--start-date", "2026-08-01").ok()
    [(voucher,)] = project.query("select voucher from ops.export_amounts where account = '6230'")
    trace = ("batch", "trace", voucher, "--account", "6230")
    [account] = project.loader(*trace, "--json").ok().json["accounts"]
    assert [Decimal(entry["amount"]) for entry in account["entries"]] == [5, 5]
    assert Decimal(account["restated"]) == 0
    assert key(7, -5) in project.loader(*trace).ok().stdout


def test_a_suggestion_posts_once_confirmed_and_a_stated_balance_is_proved(first, tmp_path):
    project = first.copy(tmp_path / "copy")
    imported(project, "bank-statement", [line(10, "900.00", "THANKS", "other")])
    suggested = "1|bank|OTHER|CAD|2026-08-10|900.0000|1"
    marts = ("--select", "+reconciliation_suggestions", "+reconciliation_statements")
    project.dbt("run", *marts).ok()

    assert project.loader("confirm").status == 2
    assert "Key 2 " in project.loader("confirm", suggested, key(11, -80)).stderr
    assert project.loader("confirm", "--all", "--choice", "2").status == 2
    project.loader("confirm", suggested).ok()
    project.loader("confirm", "1|gateway|stripe|t3", "--choice", "2").ok()
    assert "one by one: 2." in project.loader("confirm", "--all").ok().stderr
    assert "no suggestion" in project.loader("confirm", "--all").ok().stdout
    for amount in ("900", "5.00-", "900"):
        project.loader("balance", "Other", "2026-08-31", amount).ok()
    project.loader("balance", "stripe", "2026-08-31", "0").ok()
    # Erasure blanks the name that the line of 300 was matched by.
    project.loader("erase", "--customer", "7", "--yes").ok()
    project.dbt("run", "--full-refresh", *marts).ok()

    assert project.query(
        "select line_amount, rule_name, booking_id from finance.reconciliation_matches "
        "where line_amount in (60, 77, 300, 900) order by all"
    ) == [
        *[(60, "confirmed", "k"), (77, "confirmed", "c")],
        *[(300, "payer name", "g"), (900, "confirmed", "j")],
    ]
    assert project.query(
        "select account_name, stated_amount, problem from finance.reconciliation_statements "
        "where stated_by = 'person' order by all"
    ) == [("OTHER", 900, None), ("stripe", 0, None)]


def test_a_balance_with_a_mistake_is_not_taken(pulled):
    imported(pulled, "bank-statement", [line(10, "1.00", "")])

    for arguments, said in [
        (("mian", "2026-08-31", "5"), "no imported line in CAD"),
        (("main", "2026-08-31", "5", "--currency", "usd"), "no imported line in USD"),
        (("main", "2026-08-32", "5"), "balance_date"),
        (("main", "2026-08-31", ""), "amount is empty"),
    ]:
        done = pulled.loader("balance", *arguments)
        assert (done.status, said in done.stderr) == (1, True), arguments
    assert not pulled.query("from raw.import_stated_balances where _is_accepted")
