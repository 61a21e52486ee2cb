"""The commands that read a built reconciliation: decisions, the workbook, the report and traces."""

from decimal import Decimal

import openpyxl
import pytest

from support.august import august, key
from support.imports import submit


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


def test_the_workbook_and_the_report_show_it_without_personal_text(first, tmp_path):
    project = first.copy(tmp_path / "copy")
    project.loader("export", "reconciliation", "--output", "r.xlsx").ok()
    book = openpyxl.load_workbook(project.folder / "r.xlsx")
    assert book.sheetnames == ["Statements", "Exceptions", "Matches", "Decisions"]
    assert "Rent" not in str(list(book["Exceptions"].values))
    book["Decisions"].append([key(11, -80), "ignore"])
    book.save(project.folder / "decided.xlsx")
    [run] = submit(project, "matches", project.folder / "decided.xlsx").ok().json["runs"]
    assert run["accepted_count"] == 1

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
