"""Books that release 0.2.0 closed and exported, opened with today's code.

The release is taken from this repository's history, so the test is skipped where there is none.
"""

import os
import subprocess
import sys
import tarfile
from decimal import Decimal as D

import pytest
from accounting.reading import in_the_books, sums

from support.bookkeeping import JOURNAL, Operator, balances, rates
from support.imports import imported
from support.product import ROOT, Product, Result

pytestmark = [pytest.mark.slow, pytest.mark.dbt]

RELEASE = "92d55d5"
# Approvals need a second account.
MAIN = """
import sys
from loader.cli import main
from loader.warehouse import audit
with audit.acting_as("checker" if sys.argv[1] == "approve" else "maker"):
    main()
"""
AS_CLOSED = {
    "journal_lines": "voucher_id, posting_date, booking_id, account_role, account_code, "
    "currency_code, debit_amount, credit_amount from finance.journal_lines "
    "where posting_date <= '2026-08-31'",
    "trial_balance": "posting_month, account_code, currency_code, closing_amount "
    "from finance.trial_balance where posting_month <= '2026-08-01'",
}


class Released(Product):
    def __init__(self, folder, source):
        super().__init__(folder)
        self.env = os.environ | {"PYTHONPATH": str(source)}

    def loader(self, *arguments):
        command = [sys.executable, "-c", MAIN, *map(str, arguments)]
        done = subprocess.run(
            command, cwd=self.folder, env=self.env, capture_output=True, text=True
        )
        return Result(done.returncode, done.stdout, done.stderr)


def as_closed(project):
    return {name: project.query(f"select {rows} order by all") for name, rows in AS_CLOSED.items()}


@pytest.fixture
def released(tmp_path):
    archive = tmp_path / "release.tar"
    if subprocess.run(["git", "archive", "--output", archive, RELEASE], cwd=ROOT).returncode:
        pytest.skip("The repository's history is not here.")
    with tarfile.open(archive) as files:
        files.extractall(tmp_path / "release")
    return Released(tmp_path / "project", tmp_path / "release")


def test_closed_months_stand_and_what_the_new_rules_change_is_restated(released, blank_project):
    released.loader("init", ".").ok()
    zaui = Operator(released.folder, "1")
    zaui.book("old", "2026-07-10", "2026-08-10", 200, "CAD")
    zaui.book("refunded", "2026-08-03", "2026-10-15", 1000, "CAD")
    zaui.pay("refunded", "2026-08-03", 1050)
    zaui.pay("refunded", "2026-08-05", -1050)
    zaui.amend("refunded", "2026-08-05", status="cancelled")
    zaui.book("foreign", "2026-08-03", "2026-08-25", 1000)
    zaui.pull(released, "2026-09-03")
    usd = rates("2026-08-01", "2026-08-20", "1.36") + rates("2026-08-21", "2026-09-03", "1.40")
    imported(released, "fx-rates", usd)
    opening = {"1200": 210, "2400": -200, "2210": -10}
    rows = [
        {"balance_date": "2026-07-31", "account_code": c, "amount": a} for c, a in opening.items()
    ]
    imported(released, "opening-balances", rows)
    released.run("dbt", "build", env=released.env).ok()
    released.loader("period", "close", "2026-08").ok()
    released.loader("export", "xero", "--start-date", "2026-08-01").ok()
    released.loader("backup", "backup.zip").ok()
    before = as_closed(released)

    project = Product(released.folder)
    project.loader("init", ".").ok()
    with (project.folder / "seeds/accounts.csv").open("a") as accounts:
        accounts.write(",exchange_difference,*,6950,Exchange Gains and Losses\n")
    project.build()

    assert as_closed(project) == before
    assert balances(project, "1", "2026-08-31", "account_code")["4000"] == -200 - 1000 - 1400
    now = {"1200": 210 + D("1050") * D("1.36"), "2210": -10 - 68, "4000": -200 - 1360}
    assert balances(project, "1", "2026-09-01", "account_code") == now
    restated = (
        "select distinct booking_id from finance.journal_lines where restated_date is not null"
    )
    assert set(project.query(restated)) == {("refunded",), ("foreign",)}

    # The release held the foreign sale back, so only the user can say whether the books have it.
    assert project.loader("export", "xero").status == 1
    project.loader("export", "xero", "--earlier-foreign", "send").ok()
    sent = sums(in_the_books(project, "xero", "1"), "account")
    assert {code: sent.get((code,), 0) + opening.get(code, 0) for code in now} == now

    # The release's backup has no journal, so the first build of it is what stands.
    restored = blank_project.copy(released.folder.with_name("restored"))
    restored.loader("restore", released.folder / "backup.zip").ok()
    restored.build()
    first = as_closed(restored)
    with (restored.folder / "seeds/accounts.csv").open("a") as accounts:
        accounts.write(",revenue,activity,4010,Tours\n")
    restored.build(*JOURNAL, "--exclude-resource-type", "test")
    assert as_closed(restored)["journal_lines"] == first["journal_lines"]
    assert balances(restored, "1", "2026-09-01", "account_code")["4010"] == -200 - 1360
