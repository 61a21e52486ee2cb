"""Maker-checker, permissions and the owner's notices."""

import gzip

import pytest

from support.imports import as_account, imported, submit, zipped

SUPPLIER = {"supplier_id": "1", "supplier_name": "Inn", "bank_account": "GB00 1234 5678 9012"}
CASH = {"account_code": "1", "account_name": "Cash", "account_type": "asset"}


def limit(amount, customer="007"):
    return [{"customer_id": customer, "credit_limit": amount}]


def status(result):
    return result.ok().json["runs"][0]["status"]


def approve(product, run, *options, account="checker"):
    with as_account(account):
        return product.loader("approve", run, *options)


def test_a_maker_cannot_approve_under_another_name(pulled):
    assert status(submit(pulled, "credit-limits", limit("500"))) == "staged"
    own = pulled.loader("approve", 1, "--yes", env={"USER": "checker", "LOGNAME": "checker"})
    assert (own.status, own.stderr[:17]) == (1, "PERMISSION_DENIED")
    assert approve(pulled, 1).status == 2
    assert pulled.query("select status, load_id from ops.import_runs") == [("staged", None)]

    approve(pulled, 1, "--yes").ok()
    assert pulled.query("select status, decided_by, load_id from ops.import_runs") == [
        ("committed", "checker", 2)
    ]
    assert approve(pulled, 1, "--yes").status == 1


def test_a_maker_approves_only_where_the_setting_allows_and_it_is_recorded(pulled):
    for amount in ("500", "600"):
        submit(pulled, "credit-limits", limit(amount)).ok()
    assert "permissions.self_approval" in pulled.loader("approve", 1, "--yes").stderr
    pulled.configure('[permissions]\nself_approval = true\ncommit_financial = ["checker"]\n')
    assert "lacks the permission" in pulled.loader("approve", 1, "--yes").stderr

    pulled.configure("[permissions]\nself_approval = true\n")
    pulled.loader("approve", 1, "--yes").ok()
    approve(pulled, 2, "--yes").ok()
    assert pulled.query(
        "select details ->> 'run_id', details ->> 'is_self_approval' from ops.audit "
        "where action = 'import_approve' order by 1"
    ) == [("1", "true"), ("2", "false")]


def test_the_checker_sees_what_would_change_without_whole_personal_values(pulled):
    imported(pulled, "suppliers", [SUPPLIER, SUPPLIER | {"supplier_id": "2"}])
    moved = SUPPLIER | {"bank_account": "GB00 1234 5678 4444"}
    submit(pulled, "suppliers", [SUPPLIER | {"supplier_id": n} for n in "32"] + [moved]).ok()
    shown = approve(pulled, 2, "--yes").ok().stderr
    assert "1 added, 1 changed, 1 unchanged" in shown
    assert "...9012 -> ...4444" in shown
    assert "5678" not in shown


def test_a_reversal_needs_a_checker_too_and_shows_what_comes_back(pulled):
    imported(pulled, "credit-limits", limit("500"))
    imported(pulled, "credit-limits", limit("9000"))
    pulled.loader("reverse", 2, "--reason", "Typing slip").ok()
    assert pulled.loader("approve", 3, "--yes").status == 1
    assert "9000.00 -> 500.00" in approve(pulled, 3, "--yes").ok().stderr
    assert "reversed by 3" in pulled.loader("imports").ok().stdout


def test_files_that_wait_together_are_approved_in_order(pulled):
    submit(pulled, "customers", [{"customer_id": "new"}]).ok()
    assert submit(pulled, "credit-limits", limit("5", "new")).json["runs"][0]["accepted_count"] == 1
    assert "Approve the runs that it refers to first" in approve(pulled, 2, "--yes").stderr
    approve(pulled, 1, "--yes").ok()
    approve(pulled, 2, "--yes").ok()


def test_a_period_closed_while_a_journal_waits_refuses_it(pulled):
    line = {"journal_id": "J", "posting_date": "2026-07-31", "account_code": "1"}
    submit(pulled, "manual-journal", [line | {"amount": "5"}, line | {"amount": "-5"}]).ok()
    pulled.execute("insert into ops.period_closes values (1, '1', '2026-07-31', 1)")
    refused = approve(pulled, 1, "--yes", "--accept-mismatch", "Late")
    assert (refused.status, "IMPORT_PERIOD_CLOSED" in refused.stderr) == (1, True)
    pulled.loader("decline", 1, "--reason", "Too late").ok()
    assert pulled.loader("approve", "--json").ok().json["runs"] == []


def test_anything_over_a_threshold_waits(pulled):
    imported(pulled, "suppliers", [SUPPLIER])
    (file := pulled.folder / "thresholds.yaml").write_text(
        "- {kind: '*', max_rows: 1}\n- {kind: net-rates, max_amount: 100}\n"
    )
    imported(pulled, "approval-thresholds", file)
    rate = {"supplier_id": "1", "product": "Room", "valid_from": "2026-01-01"}
    assert [
        status(submit(pulled, "chart-of-accounts", [CASH])),
        status(submit(pulled, "chart-of-accounts", [CASH, CASH | {"account_code": "2"}])),
        status(submit(pulled, "net-rates", [rate | {"net_amount": "100.00"}])),
        status(submit(pulled, "net-rates", [rate | {"net_amount": "100.01"}])),
        status(submit(pulled, "net-rates", [rate | {"net_amount": 1, "product": p} for p in "AB"])),
    ] == ["committed", "staged", "committed", "staged", "staged"]


def test_each_permission_belongs_to_the_accounts_that_are_listed(pulled):
    pulled.configure(
        '[permissions]\nupload = ["clerk"]\nvalidate = ["clerk", "intern"]\ncommit = ["lead"]\n'
        'commit_financial = ["controller"]\nhistory_read = ["lead"]\n'
    )
    with as_account("intern"):
        submit(pulled, "chart-of-accounts", [CASH], "--dry-run").ok()
        assert submit(pulled, "chart-of-accounts", [CASH]).status == 1
    with as_account("clerk"):
        assert status(submit(pulled, "chart-of-accounts", [CASH])) == "staged"
        submit(pulled, "credit-limits", limit("5")).ok()
        assert [pulled.loader(name).status for name in ("imports", "quarantine")] == [1, 1]
    with as_account("lead"):
        assert submit(pulled, "chart-of-accounts", [CASH], "--dry-run").status == 1
        pulled.loader("imports").ok()
    tries = [(1, "controller"), (1, "lead"), (2, "lead"), (2, "controller")]
    assert [approve(pulled, run, "--yes", account=a).status for run, a in tries] == [1, 0, 1, 0]


@pytest.mark.parametrize("is_worded", [False, True])
def test_the_owner_is_told_without_file_names_or_values(pulled, receiver, is_worded):
    if is_worded:
        (file := pulled.folder / "rejected.md").write_text("Run $run_id failed: $summary, $5")
        imported(pulled, "notification-templates", file)
    pulled.configure(f'[imports.owners]\nFinance = ["{receiver.url}"]\n')
    (file := pulled.folder / "jane-doe.csv").write_text("jane@example.com,2\n")
    assert submit(pulled, "chart-of-accounts", file).status == 1
    submit(pulled, "countries", [{"code": "CA", "name": "Canada"}]).ok()

    [told] = receiver.messages
    assert told["title"] == "Bridgehead: chart-of-accounts rejected"
    assert "jane" not in str(told)
    assert (told["message"] == "Run 2 failed: IMPORT_SCHEMA_MISMATCH, $5") == is_worded


def test_a_notice_names_no_file_inside_a_zip_either(pulled, receiver):
    pulled.configure(f'[imports.owners]\nFinance = ["{receiver.url}"]\n')
    unmaskable = gzip.compress(b"BFH0000000101")
    (file := pulled.folder / "sent.zip").write_bytes(zipped({"jane-doe.gz": unmaskable}))

    assert "member jane-doe.gz" in submit(pulled, "chart-of-accounts", file).stderr

    [told] = receiver.messages
    assert "jane" not in f"{told}{pulled.tables('ops')}"


def test_the_checker_sees_only_the_difference_that_a_replaced_row_posts(pulled):
    (pulled.folder / "inputs").mkdir()
    (pulled.folder / "inputs/accruals.toml").write_text(
        """
        about = "Accruals."
        key = ["name"]
        date_column = "day"
        posts = true
        approval = true
        columns.name = { type = "id", about = "Its name." }
        columns.day = { type = "date", default = "date '2026-08-01'", about = "Its day." }
        columns.account_code = { type = "id", about = "Its account." }
        columns.currency_code = { type = "code", default = "'CAD'", about = "Its currency." }
        columns.amount = { type = "money", about = "Its amount." }
        """
    )

    def accruals(*rows):
        return [dict(zip(["name", "account_code", "amount"], row, strict=True)) for row in rows]

    imported(pulled, "accruals", accruals(("same", 1, 10), ("raised", 1, 20), ("moved", 2, 40)))
    submit(pulled, "accruals", accruals(("same", 1, 10), ("raised", 1, 25), ("moved", 3, 40))).ok()

    postings = approve(pulled, 2, "--yes", "--json").ok().json["changes"]["postings"]
    assert [(row["account_code"], row["amount"]) for row in postings] == [
        ("1", "5.00"),
        ("2", "-40.00"),
        ("3", "40.00"),
    ]
