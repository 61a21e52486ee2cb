"""`loader period close`, and the pack that it stores."""

import csv
import json
from collections import Counter
from decimal import Decimal as D

import openpyxl
import pytest

from loader.maintenance.periods import lines
from support.imports import imported
from support.month_ends import FORMULA, period, sheets
from support.product import Product


def written(project, command, organization, *options, month="2026-08"):
    done = period(project, command, organization, "--json", *options, month=month).ok()
    return project.folder / done.json["file"]


def balances(pack):
    rows = pack["Trial balance"][:-1]
    return {row[0]: net for row in rows if (net := D(str(row[6] or 0)) - D(str(row[7] or 0)))}


@pytest.fixture(scope="module")
def closed(shared, august):
    def make(folder):
        project = august.copy(folder)
        period(project, "close", "clean", "--reason", FORMULA).ok()
        period(project, "close", "messy", "--accept", "Known to the owner").ok()

    return Product(shared("august_closed", make))


@pytest.fixture(scope="module")
def pack(closed):
    return sheets(closed.data / "exports/closes/clean-2026-08-close-1.xlsx")


def test_a_problem_stops_the_close_and_a_blocker_cannot_be_accepted(books):
    refused = period(books, "close", "messy")
    assert (refused.status, "--accept REASON" in refused.stderr) == (1, True)
    assert "77.00 CAD" in refused.stdout
    assert period(books, "close", "messy", "--accept", " ").status == 2

    blocked = period(books, "close", "blocked", "--accept", "Anyway", "--json")
    assert ",discount,*,4900," in blocked.json["error"]["advice"]
    assert "is not over" in period(books, "close", "clean", "--accept", "x", month="2026-09").stderr
    assert books.query("from ops.period_closes") == []


def test_what_was_accepted_is_in_the_audit_log_and_the_pack(closed):
    [(details,)] = closed.query(
        "select details from ops.audit where action = 'period_close' and organization_id = 'messy'"
    )
    recorded = json.loads(details)
    pack = sheets(closed.data / "exports/closes/messy-2026-08-close-2.xlsx")

    assert recorded["accept_reason"] == "Known to the owner"
    assert ("Accepted because", "Known to the owner", None) in pack["Summary"]
    accepted = [row[1] for row in pack["Checks"] if row[0] == "Accepted"]
    assert accepted == [finding["subject"] for finding in recorded["accepted"]]
    assert len(accepted) == 11
    assert [row[5] for row in pack["Open items"]] == [77]


def test_the_next_close_asks_again_only_about_what_can_be_put_right(closed):
    found = period(closed, "check", "messy", "--json", month="2026-09").json["findings"]
    asked = {row["check_name"] for row in found if row["severity"] == "problem"}

    assert {"suspense", "open_items", "staged_import"} <= asked
    assert not asked & {"quarantined_rows", "ledger_against_bookings", "cancelled_booking"}


def test_nothing_that_is_stored_names_a_customer(closed):
    stored = str(closed.query("from ops.pack_rows") + closed.query("from ops.audit"))
    assert "HB-late" in stored
    assert [word for word in ("JANE", "Surname", "example.com") if word in stored] == []


def test_the_sheets_agree_with_the_trial_balance(pack):
    ledger = balances(pack)
    assert (ledger["1200"], ledger["2400"], ledger["3900"]) == (1050, -780, -1930)
    assert pack["Trial balance"][-1][6] == pack["Trial balance"][-1][7] > 0
    assert pack["Ageing"][-1][-1] == pack["Receivables"][-1][-1] == 1050
    assert pack["Deferred revenue"][-1][-1] == 780
    assert ("Profit for the year to date", None, 856) in pack["Summary"]
    assert {row[1]: row[-1] for row in pack["Roll-forwards"] if row[0] == "Total"} == {
        "Receivables": ledger["1200"],
        "Deferred revenue": ledger["2400"],
        "Gift certificates": ledger["2450"],
        "Tax": ledger["2210"],
    }
    assert all(sum(row[2:-1]) == row[-1] for row in pack["Roll-forwards"])
    assert pack["Tax"] == [("GST", 66, 1320, 5, 1320), ("Total", 66, None, None, None)]
    assert [(*row[2:8], row[-1]) for row in pack["Reconciliations"]] == [
        (1000, 520, 0, 0, 0, 1520, "Yes")
    ]


def test_the_lines_add_up_to_each_balance(pack):
    traced = Counter()
    for row in pack["Lines"]:
        traced[row[0]] += D(str(row[5])) - D(str(row[6]))
    assert {account: amount for account, amount in traced.items() if amount} == balances(pack)


def test_the_pack_lists_who_approved_and_marks_a_self_approval(pack):
    [other, own] = [row for row in pack["Approvals"] if row[1] == "manual-journal"]
    assert (other[4], other[5]) == ("checker", None)
    assert (own[4], own[5]) == (own[3], "Self-approval")


def test_text_that_looks_like_a_formula_stays_text(closed):
    book = openpyxl.load_workbook(closed.data / "exports/closes/clean-2026-08-close-1.xlsx")
    cells = [cell for sheet in book for row in sheet.iter_rows() for cell in row]
    assert [cell.data_type for cell in cells if cell.value == FORMULA] == ["s"] * 3


@pytest.mark.parametrize("has_the_months", [True, False])
def test_lines_that_do_not_fit_come_from_the_command_that_the_pack_names(
    closed, tmp_path, monkeypatch, has_the_months
):
    project = closed.copy(tmp_path / "copy")
    monkeypatch.setattr(lines, "MOST_IN_A_PACK", 45 if has_the_months else 5)
    file = written(project, "pack", "clean")
    assert {row[2].month for row in sheets(file)["Lines"]} == ({8} if has_the_months else set())

    named = openpyxl.load_workbook(file)["Lines"]["A3"].value.partition("run: loader ")[2].split()
    project.loader(*named[:-2], "--account", "3900", "--output", "lines.csv").ok()

    with (project.folder / "lines.csv").open(encoding="utf-8-sig") as text:
        found = [(r["Account"], r["Booking"], D(r["Home credit"])) for r in csv.DictReader(text)]
    assert found == [("4000", "old", 2000), ("6230", "", 0)]


def test_an_open_month_gives_a_draft_and_stores_nothing(books):
    file = written(books, "pack", "blocked")

    assert all("DRAFT" in sheet["A1"].value for sheet in openpyxl.load_workbook(file))
    assert sheets(file)["Trial balance"][-1][-1] is None
    assert books.query("from ops.pack_sheets") == []
    assert period(books, "pack", "blocked", "--close", 1).status == 1


def test_a_month_that_was_closed_with_a_later_one_has_a_pack_without_checks(closed, tmp_path):
    july = sheets(written(closed.copy(tmp_path / "copy"), "pack", "clean", month="2026-07"))

    assert (balances(july)["4000"], "Checks" in july) == (-300, False)
    assert july["Ageing"][0] == ("1 to 30 days", "CAD", 1, 315, 315)


def test_a_close_with_no_stored_balances_keeps_earlier_years_and_gets_a_pack(closed, tmp_path):
    """That is how an upgrade leaves a close of release 0.2.0."""
    project = closed.copy(tmp_path / "copy")
    project.execute(
        "truncate ops.closed_balances; truncate ops.pack_sheets; truncate ops.pack_rows"
    )

    period(project, "reopen", "clean", "--reason", "Audit").ok()

    pack = sheets(written(project, "pack", "clean", "--close", 1))
    assert (balances(pack)["4000"], "3900" in balances(pack)) == (-2840, False)
    assert ("Reason", FORMULA, None) in pack["Summary"]
    assert ("Profit to date, with earlier years", None, 856 + 1930) in pack["Summary"]


def test_a_restored_backup_gives_the_same_file_without_a_build(closed, tmp_path, product):
    closed.copy(tmp_path / "copy").loader("backup", tmp_path / "saved.zip").ok()
    product.loader("restore", tmp_path / "saved.zip").ok()

    first = closed.data / "exports/closes/clean-2026-08-close-1.xlsx"
    assert written(product, "pack", "clean").read_bytes() == first.read_bytes()


@pytest.mark.slow
def test_edits_change_only_open_months_and_a_reopened_close_stays_readable(closed, tmp_path):
    project = closed.copy(tmp_path / "copy")
    trial = "from finance.trial_balance where posting_month < '2026-09-01' "
    trial += "and organization_id = 'clean' order by all"
    before = project.query(trial)
    first = written(project, "pack", "clean").read_bytes()
    with (project.folder / "seeds/accounts.csv").open("a") as seed:
        seed.write("clean,revenue,*,4010,Whales\nclean,deferred_revenue,*,2410,Unearned\n")
    assert "seeds/accounts.csv has changed" in period(project, "check", "clean").ok().stderr

    # The restatement of last year's revenue does not reach this year's.
    september = sheets(written(project, "pack", "clean", month="2026-09"))
    assert [balances(september).get(c) for c in ("3900", "4000", "4010")] == [-1930, None, -840]
    assert all(sum(row[2:-1]) == row[-1] for row in september["Roll-forwards"])
    assert project.query(
        "select count(*) from finance.deferred_revenue "
        "where opening_amount + sold_amount - released_amount != closing_amount"
    ) == [(0,)]

    settings = project.folder / "dbt_project.yml"
    settings.write_text(settings.read_text().replace("start_month: 1", "start_month: 8"))
    account = {"code": "1005", "name": "Renamed", "type": "Expense"}
    imported(project, "chart-of-accounts", [account], "--organization", "clean")
    september = sheets(written(project, "pack", "clean", month="2026-09"))
    assert balances(september)["4010"] == -540
    assert project.query(trial) == before

    period(project, "reopen", "clean", "--reason", "New accounts").ok()
    second = sheets(written(project, "close", "clean", "--accept", "The chart is not whole"))
    assert (balances(second).get("4000"), balances(second)["4010"]) == (None, -540)
    assert second["Approvals"][-1][-1] == "New accounts"
    assert written(project, "pack", "clean", "--close", 1).read_bytes() == first


def test_an_open_month_cannot_be_reopened_and_that_needs_no_build(pulled):
    done = period(pulled, "reopen", "1", "--reason", "Audit")
    assert (done.status, "2026-08 is not closed." in done.stderr) == (1, True)
