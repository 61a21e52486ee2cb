"""Two people who sign in through a provider: a maker and a checker, while a run comes between."""

import socket

import pytest
from report.browsing import chromium
from sending.faulty import SECRET
from sending.ledgers import Xero
from ui.driving import Person, workbench
from ui.provider import Provider

from loader.warehouse import database
from support.august import august, key
from support.imports import write_csv
from support.month_ends import journal

pytestmark = pytest.mark.slow
ENV = {"CLIENT_SECRET": SECRET}
REFUSALS = {
    "stranger": "not among this workbench's people",
    "unverified": "has not verified your email",
    **dict.fromkeys(
        ["forged", "replayed", "misdirected", "expired"], "did not confirm who you are"
    ),
}
SETTINGS = """
    {ledger}
    [sources.default]
    location = "{feed}"
    [permissions]
    commit_financial = ["checker"]
    personal_data = ["checker"]
    [ui.sign_in]
    address = "http://127.0.0.1:{port}"
    issuer = "{issuer}"
    client_id = "workbench"
    client_secret_env = "CLIENT_SECRET"
    [ui.people]
    "maker@example.org" = {{ organizations = ["1"] }}
    "checker@example.org" = {{ account = "checker" }}
"""


@pytest.fixture
def provider():
    with Provider() as running:
        yield running.url


def sign_in(person, address, name):
    person.driver.get(address)
    person.click(name)


def test_a_maker_and_a_checker_work_through_a_run(shared, blank_project, provider, tmp_path):
    built = august(shared, blank_project, "first")
    project = built.copy(tmp_path / "project")
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    accounts = [code for (code,) in project.query("select account_code from seeds.accounts")]
    with Xero([*accounts, "6500"]) as xero, chromium() as first, chromium() as second:
        ledger = xero.toml("1").replace('redirect_address = "http://localhost/done"', "")
        feed = built.folder.parent / "feed"
        project.configure(SETTINGS.format(ledger=ledger, feed=feed, port=port, issuer=provider))
        maker, checker = Person(first, tmp_path), Person(second, tmp_path)
        with workbench(project, "--port", port, env=ENV) as address:
            for name, refusal in REFUSALS.items():
                sign_in(maker, address, name)
                maker.sees(refusal)
            maker.looks_at("refused")
            for person, name in ((maker, "maker"), (checker, "checker")):
                sign_in(person, address, name)
                person.go("Reconcile")
                person.sees("Find or split")
            assert ("Rent" in checker.text, "Rent" in maker.text) == (True, False)
            decide_during_a_run(project, maker, checker)
            make_and_check(maker, checker, tmp_path)
            deliver(checker, xero)
            checker.click("1")
            checker.click("Sign out")
            checker.sees("You are signed out")
    assert maker.flaws + checker.flaws == []
    runs = "select kind, created_by, decided_by from ops.import_runs where created_by ~ '.*ker.*'"
    assert sorted(project.query(runs)) == [
        ("manual-journal", "maker@example.org", "checker"),
        ("matches", "checker", "checker"),
        ("matches", "maker@example.org", "checker"),
    ]
    state = "select match_state from finance.reconciliation_items where item_key = ?"
    assert project.query(state, key(11, -80)) == [("ignored",)]


def decide_during_a_run(project, maker, checker):
    """The test holds the warehouse as a run does."""
    with database.opened(project.data, wait_seconds=20):
        checker.sees("A run is in progress.")
        checker.click("Booked elsewhere", near="Rent")
        checker.sees("Booked elsewhere by checker")
        checker.looks_at("during-a-run")
        maker.click("Charge", near="\N{MINUS SIGN}80.00")
        maker.sees("checker has just decided that line.")
        maker.click("Booked elsewhere", near="890.00")
        maker.sees("Booked elsewhere by maker@example.org")
        checker.go("Look up")
        checker.sees("this is the published copy")
    # A command that would give up after a second waits for the workbench's build, however long.
    settings = project.folder / "loader.toml"
    settings.write_text("warehouse.wait_seconds = 1\n" + settings.read_text())
    checker.sees("Updating the figures")
    project.loader("pull", env=ENV).ok()


def make_and_check(maker, checker, folder):
    maker.go("Import")
    maker.fill("Read them as", "Manual journal")
    maker.drop(write_csv(folder / "accrual.csv", journal("2026-08-31", 75, "6500", "2150")))
    maker.click("Import this file")
    maker.sees("waits for approval")
    maker.go("Today")
    maker.click("Review", near="Manual journal")
    maker.sees("Someone else must approve it.")
    maker.go("Close")
    maker.sees("Download a draft")
    assert "Close the month" not in maker.text
    for waiting in ("Manual journal", "Reconciliation decisions"):
        checker.go("Today")
        checker.click("Review", near=waiting)
        checker.click("Approve")
        checker.sees("is approved.")


def deliver(checker, xero):
    xero.accounts.remove("6500")
    checker.go("Close", "Batches")
    checker.fill("For", "Xero")
    checker.fill("First day", "2026-08-01")
    checker.click("Preview")
    checker.click("Send this batch")
    checker.sees("Account code 6500 was removed.")
    checker.go("Today")
    checker.click("See why")
    checker.sees("Refused")
    checker.looks_at("delivery")
    xero.accounts.add("6500")
    checker.go("Close", "Batches")
    checker.looks_at("batches-connected")
    checker.click("Send what is unsent")
    checker.sees("1 document sent to Coast Tours.")
