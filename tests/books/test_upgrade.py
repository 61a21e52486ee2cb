"""Books that release 0.2.0 closed and exported, opened with today's code.

The release is taken from this repository's history, so the test is skipped where there is none.
"""

import os
import subprocess
import sys
import tarfile
import zipfile
from decimal import Decimal as D
from unittest import mock

import openpyxl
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


def card_statement(number, *amounts):
    entries = "".join(
        f"<STMTTRN><TRNTYPE>DEBIT<DTPOSTED>{day}<TRNAMT>{amount}<FITID>{day}<NAME>Shop</STMTTRN>"
        for day, amount in amounts
    )
    return (
        f"<OFX><CCSTMTRS><CURDEF>CAD<CCACCTFROM><ACCTID>{number}</CCACCTFROM>"
        f"<BANKTRANLIST>{entries}</BANKTRANLIST></CCSTMTRS></OFX>"
    )


def places_of(project, texts):
    """The files and tables that hold one of the texts. A compressed file would hide it."""
    files = [
        path for top in ("data", "seeds", "lake") for path in (project.folder / top).rglob("*")
    ]
    found = {
        path.name
        for path in files
        if path.is_file() and any(text.encode() in path.read_bytes() for text in texts)
    }
    for path in filter(zipfile.is_zipfile, files):
        with zipfile.ZipFile(path) as packed:
            members = b"".join(map(packed.read, packed.namelist()))
        found |= {path.name for text in texts if text.encode() in members}
    tables = "select schema_name || '.' || table_name from duckdb_tables()"
    sources = [name for (name,) in project.query(tables)]
    for source in sources + [f"'{path}'" for path in files if path.suffix == ".parquet"]:
        if any(text in str(project.query(f"from {source}")) for text in texts):
            found.add(source)
    return found


def test_the_card_numbers_that_it_kept_are_masked_and_their_books_stand(released):
    dashed, plain, masked = "4539-5787-6362-1486", "4111111111111111", "453957XXXXXX1486"
    august = [("20260803", "-5.00"), ("20260804", "-7.00")]
    released.loader("init", ".").ok()
    zaui = Operator(released.folder, "1")
    zaui.book("1001", "2026-08-01", "2026-08-10", 200, "CAD")
    zaui.pull(released, "2026-09-03")
    secrets = [dashed, dashed.replace("-", ""), plain]
    for number in (dashed, plain):
        (path := released.folder / f"{number[-4:]}.ofx").write_text(card_statement(number, *august))
        imported(released, "bank-statement", path)
    with (released.folder / "seeds/accounts.csv").open("a") as accounts:
        accounts.write(f",bank,{dashed.replace('-', '')},2100,Company Card\n")
    released.run("dbt", "build", env=released.env).ok()
    keys = "select item_key from finance.reconciliation_items where item_key like '%1486%'"
    decisions = [{"line_key": key, "action": "charge"} for (key,) in released.query(keys)]
    imported(released, "matches", decisions[:1])
    workbook = openpyxl.Workbook()
    for row in (decisions[1], decisions[1].values()):
        workbook.active.append(list(row))
    workbook.save(released.folder / "decisions.xlsx")
    imported(released, "matches", released.folder / "decisions.xlsx")
    released.run("dbt", "build", env=released.env).ok()
    for command in ("period close 2026-08", "publish", "export lake lake", "backup backup.zip"):
        released.loader(*command.split()).ok()
    assert balances(released, "1", "2026-08-31", "account_code", home=False)["2100"] == -12

    project = Product(released.folder)
    elsewhere = Product(released.folder.with_name("elsewhere"))
    with mock.patch.dict(os.environ, LOADER_DATA_DIR=str(project.data)):
        assert "in the project's folder" in elsewhere.pull(zaui.feed, "--name", "1").stderr
    assert "accounts.csv" in places_of(project, secrets)
    project.loader("run", "--source", zaui.feed.publish(), "--name", "1").ok()
    assert places_of(project, secrets) == set()
    assert "1111.ofx" in project.loader("imports", "2").ok().stdout

    (path := project.folder / "next.ofx").write_text(
        card_statement(dashed, *august, ("20260901", "-1.00"))
    )
    imported(project, "bank-statement", path)
    assert balances(project, "1", "2026-09-30", "account_code")["2100"] == -12
    assert project.query("from finance.journal_lines where restated_date is not null") == []

    # The backup has the numbers, and the warehouse that it replaces has one more import.
    project.loader("restore", "backup.zip", "--replace").ok()
    project.loader("run", "--source", zaui.feed.publish(), "--name", "1").ok()
    assert places_of(project, secrets) == set()
    assert balances(project, "1", "2026-09-30", "account_code")["2100"] == -12
    assert project.query(
        "select account_name, count(*) from finance.reconciliation_items "
        "where account_name like '%XX%' group by 1 order by 1"
    ) == [("411111XXXXXX1111", 2), (masked, 3)]
