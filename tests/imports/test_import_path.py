"""One file's way in: each tier, each code, and what is recorded."""

import hashlib

import pytest

from support.imports import imported, reversed_run, submit, write_csv
from support.packages import Feed

CASH = {"account_code": "0010", "account_name": "Cash", "account_type": "asset"}
RENT = {"account_code": "6000", "account_name": "Rent", "account_type": "expense"}
ODD = {"account_code": "9", "account_name": "=Suspense", "account_type": "other"}
CHART = "chart-of-accounts"


def entry(journal="J1", day="2026-07-31", debit="10.00", credit="10.00", account="6000"):
    line = {"journal_id": journal, "posting_date": day}
    return [
        line | {"account_code": account, "debit_amount": debit},
        line | {"account_code": "0010", "credit_amount": credit},
    ]


def code(result):
    assert result.status == 1, result.output
    return result.json["error"]["code"]


def test_an_import_is_staged_as_sent_archived_and_audited(pulled):
    file = pulled.folder / "chart.csv"
    file.write_text("Code;Name;Type;Note\n0010; Cash ;ASSET;x\n")
    [run] = submit(pulled, CHART, file).ok().json["runs"]

    assert (run["status"], run["organization_id"], run["load_id"]) == ("committed", "1", 2)
    assert pulled.query(
        "select account_code, account_name, account_type, _line, _cells "
        "from raw.import_chart_of_accounts"
    ) == [("0010", "Cash", "asset", 2, ["0010", " Cash ", "ASSET", "x"])]
    [(location, digest)] = pulled.query("select location, sha256 from ops.import_files")
    assert (pulled.data / location).read_bytes() == file.read_bytes()
    assert digest == hashlib.sha256(file.read_bytes()).hexdigest()
    assert pulled.query("select action from ops.audit") == [("import",)]


def test_a_repeat_returns_the_earlier_result_until_that_is_reversed(pulled):
    first = imported(pulled, CHART, [CASH])
    again = submit(pulled, CHART, [CASH]).ok()
    assert "IMPORT_FILE_DUPLICATE" in again.stderr
    assert [(r["run_id"], r["is_repeat"]) for r in again.json["runs"]] == [(first, True)]
    assert pulled.query("select count(*) from raw.import_chart_of_accounts") == [(1,)]

    reversed_run(pulled, first)
    assert pulled.loader("reverse", first, "--reason", "Twice").status == 1
    assert imported(pulled, CHART, [CASH]) == 3


def test_organizations_are_kept_apart(pulled, tmp_path):
    other = Feed(tmp_path / "other", organization_id="2")
    other.bootstrap()
    pulled.pull(other, "--name", "other")
    assert submit(pulled, CHART, [CASH]).status == 2
    assert submit(pulled, CHART, [CASH], "--organization", "3").status == 2
    assert [imported(pulled, CHART, [CASH], "--organization", key) for key in "12"] == [1, 2]

    foreign = submit(pulled, CHART, [CASH | {"organization_id": "1"}], "--organization", "2")
    assert code(foreign) == "IMPORT_PARTNER_MISMATCH"
    status = [{"customer_id": "007", "status": "blocked"}]
    found = [submit(pulled, "customer-status", status, "--organization", key) for key in "12"]
    assert [each.json["runs"][0]["quarantined_count"] for each in found] == [0, 1]


def test_a_dry_run_prints_the_rows_and_changes_nothing(pulled, product):
    before = {path: path.read_bytes() for path in pulled.data.rglob("*") if path.is_file()}
    rows = submit(pulled, "manual-journal", entry(debit="1,010.5", credit="1010.50"), "--dry-run")
    assert [(r["amount"], r["currency_code"]) for r in rows.ok().json["rows"]] == [
        ("1010.50", "CAD"),
        ("-1010.50", "CAD"),
    ]
    assert {path: path.read_bytes() for path in pulled.data.rglob("*") if path.is_file()} == before

    assert submit(product, CHART, [CASH, ODD], "--dry-run").ok().json["rows"] == [CASH]
    assert not product.data.exists()


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (b"account_code,account_name\n1,Cash\n", "IMPORT_SCHEMA_MISMATCH"),
        (b"account_code,account_name,account_type\n1,Caf\xe9,asset\n", "IMPORT_ENCODING_INVALID"),
        (
            b"account_code,account_name,account_type\n" + b"1,a,asset\n" * 200,
            "IMPORT_FILE_TOO_LARGE",
        ),
        (b"account_code,account_name,account_type\n1,a,asset\n1,b,asset\n", "DUPLICATE_KEY"),
    ],
    ids=["header", "encoding", "size", "key"],
)
def test_a_refused_file_is_recorded_and_lands_nothing(pulled, content, expected):
    pulled.configure("[imports.size_limits_mb]\nchart-of-accounts = 0.001\n")
    (bad := pulled.folder / "bad.csv").write_bytes(content)
    good = write_csv(pulled.folder / "good.csv", [CASH])
    assert code(pulled.loader("import", CHART, bad, good, "--json")) == expected
    assert pulled.query("select status, error_code from ops.import_runs order by run_id") == [
        ("rejected", expected),
        ("committed", None),
    ]
    assert pulled.query("select distinct _run_id from raw.import_chart_of_accounts") == [(2,)]


@pytest.mark.parametrize("name", ["fix.csv", "fix.xlsx"])
def test_quarantined_rows_are_listed_and_can_be_imported_again(pulled, name):
    rates = [
        {
            "supplier_id": "01",
            "product": "=Room",
            "net_amount": "1.125",
            "valid_from": "2026-01-01",
        },
        {"supplier_id": "02", "product": "Bus", "net_amount": "-2.50", "valid_from": "2026-01-01"},
        {"supplier_id": "02", "product": "Van", "net_amount": "2.50", "valid_from": "2026-01-01"},
    ]
    imported(pulled, "suppliers", [{"supplier_id": "02", "supplier_name": "Coach Co"}])
    [run] = submit(pulled, "net-rates", rates).ok().json["runs"]
    assert (run["read_count"], run["accepted_count"], run["quarantined_count"]) == (3, 1, 2)
    listed = pulled.loader("quarantine", "--json").ok().json["rows"]
    assert [(row["line"], row["tier"]) for row in listed] == [(2, "referential"), (3, "business")]

    pulled.loader("quarantine", "--output", name).ok()
    assert pulled.loader("quarantine", "--output", name).status == 2
    imported(pulled, "suppliers", [{"supplier_id": "01", "supplier_name": "Inn"}])
    again = imported(pulled, "net-rates", pulled.folder / name)
    assert pulled.query(
        "select supplier_id, product, net_amount from raw.import_net_rates "
        "where _run_id = ? and _is_accepted",
        again,
    ) == [("01", "=Room", "1.125")]
    assert [row["run_id"] for row in pulled.loader("quarantine", "--json").json["rows"]] == [
        run["run_id"],
        again,
    ]


def test_half_an_entry_never_posts(pulled):
    imported(pulled, CHART, [CASH, RENT])
    result = submit(pulled, "manual-journal", entry() + entry("J2", account="7"), "--dry-run").ok()
    assert [row["journal_id"] for row in result.json["rows"]] == ["J1", "J1"]
    assert [row["_reason"] for row in result.json["quarantined"]] == [
        "The account is not in the chart of accounts.",
        "It belongs with line 4, which is quarantined.",
    ]


def test_no_override_admits_an_unbalanced_journal_or_a_closed_period(pulled):
    override = ("--accept-mismatch", "The auditor said so")
    unbalanced = submit(pulled, "manual-journal", entry(credit="9.99"), *override)
    assert code(unbalanced) == "IMPORT_TOTAL_MISMATCH"
    assert "0.01 CAD" in unbalanced.stderr
    pulled.execute("insert into ops.period_closes values (1, '1', '2026-07-31', 1)")
    assert code(submit(pulled, "manual-journal", entry(), *override)) == "IMPORT_PERIOD_CLOSED"
    imported(pulled, "manual-journal", entry(day="2026-08-01"))


def test_a_cross_file_mismatch_needs_a_reason_which_is_audited(pulled):
    imported(pulled, "manual-journal", entry())
    resaved = entry(debit="10", credit="10")
    assert code(submit(pulled, "manual-journal", resaved)) == "IMPORT_TOTAL_MISMATCH"
    assert code(submit(pulled, "manual-journal", entry("J2"), "--period", "2026-08"))
    assert submit(pulled, "manual-journal", resaved, "--accept-mismatch", " ").status == 2
    imported(pulled, "manual-journal", resaved, "--accept-mismatch", "Paid twice")
    reasons = (
        "select details ->> 'reason' from ops.audit where action = 'import' order by 1 limit 1"
    )
    assert pulled.query(reasons) == [("Paid twice",)]


def test_a_cross_row_mismatch_can_go_to_review(pulled):
    pulled.configure('[imports]\ncross_row = "review"\n')
    [run] = submit(pulled, CHART, [CASH, RENT, RENT | {"account_name": "Lease"}]).ok().json["runs"]
    assert (run["status"], run["accepted_count"], run["quarantined_count"]) == ("staged", 1, 2)


def test_evidence_and_attachments_are_archived(pulled):
    (pdf := pulled.folder / "receipt.pdf").write_bytes(b"%PDF-1.4\n%%EOF\n")
    run = imported(pulled, CHART, [CASH], "--evidence", pdf)
    [shown] = pulled.loader("imports", run, "--json").ok().json["runs"]
    assert (pulled.data / shown["files"][1]["location"]).read_bytes() == pdf.read_bytes()

    imported(pulled, "attachments", pdf, "--set", "booking_id=1")
    assert pulled.query("select booking_id, media_type from raw.import_attachments") == [
        ("1", "application/pdf")
    ]
