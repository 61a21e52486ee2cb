"""One person takes an empty project to a closed and exported month, in the browser alone."""

import zipfile
from decimal import Decimal

import openpyxl
import pytest
from report.browsing import chromium
from ui.driving import Person, workbench

from support.imports import write_csv
from support.month_ends import sale, statement, together
from support.packages import Feed
from support.stories import midnight

pytestmark = pytest.mark.slow
MARKUP = "<img src=x onerror=alert(1)>"
CHART = [
    ("090", "Operating Account", "Current Asset"),
    ("120", "Cheques Clearing", "Current Asset"),
    ("130", "Bank Transfers Clearing", "Current Asset"),
    ("140", "Other Clearing", "Current Asset"),
    ("610", "Booking Receivables", "Current Asset"),
    ("820", "GST Payable", "Current Liability"),
    ("835", "Deferred Revenue", "Current Liability"),
    ("960", "Retained Earnings", "Equity"),
    ("200", "Tour Revenue", "Revenue"),
    ("404", "Bank Charges", "Overhead"),
    ("860", "Rounding", "Expense"),
    ("877", "Split Voucher Clearing", "Current Asset"),
    ("469", "Rent", "Overheads!"),
]
BANK = statement(
    5000,
    ("03/08/2026", "CHQ HB-81001", 525),
    ("04/08/2026", "HARBOUR RENT 08", -1200),
    ("05/08/2026", f"TRANSFER {MARKUP}", 210),
    ("06/08/2026", "TRANSFER THANKS", 420),
    ("07/08/2026", "PLAN 77", -12),
    ("10/08/2026", "HARBOUR RENT PARKING", -80),
    ("11/08/2026", "E TRANSFER", 42),
)


def paid(key, net, day, method):
    return sale(
        key, net, "2026-08-02", "2026-08-20", [(f"2026-08-{day:02}", net * 105 // 100, method)]
    )


def test_a_month_is_closed_from_an_empty_project(project, tmp_path):
    feed = Feed(tmp_path / "feed", start=midnight(9, 3), organizationName="Coast Tours")
    feed.bootstrap(
        **together(
            paid("81001", 500, 3, "Cheque"),
            paid("81002", 200, 5, "Bank Transfer"),
            paid("81003", 100, 6, "Bank Transfer"),
            paid("81004", 300, 6, "Bank Transfer"),
            paid("81005", 40, 11, "Bank Transfer (Interac)"),
        )
    )
    with workbench(project) as link, chromium() as browser:
        me = Person(browser, tmp_path)
        me.driver.get(link)
        fetch(me, feed)
        import_the_books(me, tmp_path)
        set_up(me)
        reconcile(me)
        close(me)
        look_up(me)
        assert me.flaws == []
        assert [url for url in browser.requests() if not url.startswith(link[:21])] == []
    balances = "select account_code, closing_amount from finance.home_trial_balance "
    assert dict(
        project.query(f"{balances} where posting_month = '2026-08-01' and closing_amount != 0")
    ) == {
        "090": 5000 + 525 + 210 + 420 - 12 + 42,
        "200": -1140,
        "404": 12,
        "820": Decimal(-57),
        "960": -5000,
    }
    actions = {action for (action,) in project.query("select action from ops.audit")}
    assert {"seed_edit", "setting_edit", "import_approve", "period_close", "export"} <= actions


def fetch(me, feed):
    me.sees("Start with your bookings")
    me.looks_at("welcome")
    me.fill("Your DataBridge location", str(feed.publish()))
    me.click("Fetch from Zaui")
    me.sees("You can leave this page")
    me.looks_at("progress")
    me.sees("Zaui uses 1 word with no meaning yet.")
    me.looks_at("today")


def import_the_books(me, folder):
    chart = [dict(zip(("Code", "Name", "Type"), row, strict=True)) for row in CHART]
    opening = [{"Account": "090", "Debit": 5000}, {"Account": "960", "Credit": 5000}]
    me.click("Import", near="chart of accounts")
    me.drop(write_csv(folder / "chart.csv", chart))
    me.sees("13 rows read, 12 accepted, 1 quarantined")
    me.click("Import this file")
    me.sees("Run 1 is imported")

    me.fill("Read them as", "Opening balances")
    me.drop(write_csv(folder / "trial balance.csv", opening))
    me.fill("", "2026-07-31", near="Answer")
    me.click("Answer")
    me.sees("It will wait for approval")
    me.fill("Read them as", "Whatever")
    me.drop(write_csv(folder / "august.csv", BANK))
    answer_for_the_bank(me)
    me.looks_at("import-ready")
    me.click("Import them all")
    me.sees("Run 2 waits for approval")

    me.go("Import", "History")
    me.sees("Run 3")
    me.looks_at("history")
    me.click("Run 1")
    me.fill("Account type of row 1", "Overhead")
    me.looks_at("quarantine")
    me.click("Check the corrected rows")
    me.click("Import this file")
    me.sees("Run 4 is imported")

    me.go("Today")
    me.click("Review")
    me.click("allow approving your own imports")
    me.click("I work alone")
    me.looks_at("approvals")
    me.click("Save")
    me.sees("You can now approve your own imports.")
    me.go("Today")
    me.click("Review")
    me.sees("5,000.00")
    me.looks_at("approve")
    me.click("Approve")
    me.sees("Run 2 is approved.")


def answer_for_the_bank(me):
    me.sees("What is this file? It may be: Bank statement")
    me.click("Read it again", near="What is this file?")
    me.sees("The answers are remembered")
    me.looks_at("import-questions")
    me.click("Day first")
    me.click("Answer")
    me.sees("2 files are ready")
    me.click("Name its account")
    me.fill("Account ID", "operating")
    me.click("Use these")
    me.sees("operating\t2026-08-03")
    me.sees("2 files are ready")


def set_up(me):
    me.go("Set up", "Zaui's words")
    me.click("The same as Bank Transfer")
    me.looks_at("words")
    me.click("Save the meanings")
    me.sees("Saved.")
    me.waits_for_the_figures()
    me.go("Close")
    me.sees("to put right")
    me.looks_at("close-problems")
    me.click("Choose the account")
    me.sees("Where each kind of amount posts")
    me.sees("Use 610 Booking Receivables")
    assert "Use 404 Bank Charges" not in me.text  # It is named like the bank, and is no asset.
    assert me.text.count("Use 130 Bank Transfers Clearing") == 1  # It is not offered as the bank.
    me.looks_at("accounts")
    me.click("Roles that nothing has posted to")
    me.fill("Account for Bank charges", "Bank Charges")
    me.click("Roles that nothing has posted to")
    me.click("Fill in every suggestion")
    me.fill("Account for Bank, *", "090")
    me.click("Save the accounts")
    me.sees("Saved.")


def reconcile(me):
    me.go("Reconcile")
    me.sees(MARKUP)
    me.looks_at("reconcile")
    # By keyboard: the wrong action, undone, and then the first suggestion.
    me.press("jjj")
    me.press("ke")
    me.sees("Booked elsewhere by")
    me.press("ku")
    me.until(lambda: "Booked elsewhere by" not in me.text)
    me.press("1")
    me.sees("Matched by")

    me.click("Find or split", near="TRANSFER THANKS")
    me.click("Take HB-81003")
    me.sees("The line differs by 315.00.")
    me.fill("Reference", "81004")
    me.click("Search")
    me.click("Take HB-81004")
    me.sees("The amounts agree.")
    me.looks_at("find")
    me.click("Match")
    me.sees("Matched the line to 2 records.")

    me.click("Tick the line", near="PLAN 77")
    me.click("Ticked are charges")
    me.sees("Saved your decision on 1 line.")
    me.click("Confirm all 1", confirm=True)
    me.until(lambda: "Confirm all" not in me.text)
    me.click("Make a rule", near="HARBOUR RENT 08")
    me.looks_at("rule")
    me.click("Save the rule")
    me.sees("The rule is saved.")
    me.waits_for_the_figures()
    me.go("Reconcile")
    me.until(lambda: "No line is open." in me.text or me.driver.refresh())
    me.looks_at("reconcile-empty")

    me.go("Reconcile", "Done")
    me.sees("Rule: booked elsewhere")
    me.looks_at("done")
    me.go("Reconcile", "Not arrived")
    me.sees("Nothing is overdue.")
    me.go("Reconcile", "Balances")
    me.fill("At the end of", "2026-08-31")
    me.fill("Balance", "4,905.00")
    me.click("Save the balance")
    me.sees("The balance is saved.")
    me.waits_for_the_figures()
    me.sees("31 Aug 2026")
    me.looks_at("balances")
    me.go("Set up", "Bank rules")
    me.sees("HARBOUR RENT")
    me.looks_at("rules")
    me.go("Set up", "Exports")
    me.looks_at("export-settings")


def close(me):
    me.go("Close")
    me.until(lambda: "Why they can stay" not in me.text and "Close the month" in me.text)
    me.looks_at("close")
    me.click("Close the month", confirm=True)
    me.sees("August 2026 is closed.")
    me.looks_at("closed")
    me.click("Download the pack")
    assert "Trial balance" in openpyxl.load_workbook(me.download()).sheetnames
    me.looks_at("download")
    me.click("Go back")
    me.click("Export it to your accounting system")
    me.fill("For", "Xero")
    me.click("Preview")
    me.sees("Total, CAD")
    me.looks_at("preview")
    me.click("Make this batch")
    me.sees("Batch 1 is ready to download.")
    me.looks_at("batches")
    me.click("Download")
    with zipfile.ZipFile(me.download()) as batch:
        assert "batch-00001/batch-00001-journal-001.csv" in batch.namelist()


def look_up(me):
    me.go("Look up")
    me.looks_at("trial-balance")
    me.click("\N{MINUS SIGN}1,140.00", near="Tour Revenue")
    me.click("August 2026")
    me.click("20 Aug 2026")
    me.sees("1,140.00")
    me.looks_at("account")
    me.click("81002")
    me.sees(f"TRANSFER {MARKUP}")
    me.looks_at("booking")
    me.go("Look up", "Sales")
    me.fill("By", "Offering")
    me.click("Show")
    me.sees("1,140.00")
    me.looks_at("sales")
    me.driver.find_element("css selector", "tbody a").click()
    me.sees("81004")
    me.fill("Booking ID or reference", "hb-8100")
    me.click("Find")
    me.sees("HB-81005")
    me.looks_at("search")
    me.go("Look up", "Exceptions")
    me.sees("There are no exceptions.")
