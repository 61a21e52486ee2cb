"""Each amount leaves once, whatever happens between two exports."""

from collections import Counter
from decimal import ROUND_HALF_UP, Decimal

import pytest
from accounting.reading import (
    EXPORTED,
    JOURNALS,
    brief,
    contents,
    export,
    folder_of,
    in_the_books,
    lines,
    sums,
)

from loader.outputs.accounting import writing

ROUNDING = ("6990", "Rounding")


def journal(project, target, organization, home):
    """By month, account and currency. Each line is rounded to cents."""
    totals, side = Counter(), "home_" if home else ""
    for *key, amount in project.query(
        f"select strftime(posting_date, '%Y-%m'), "
        f"account_{'name' if target == 'quickbooks' else 'code'}, {side}currency_code, "
        f"{side}debit_amount - {side}credit_amount "
        "from finance.journal_lines where organization_id = ?",
        organization,
    ):
        if key[1] not in ROUNDING and (key[2] == "CAD") == home:
            totals[*key[:2]] += amount.quantize(Decimal("0.01"), ROUND_HALF_UP)
    return {key: total for key, total in totals.items() if total}


@pytest.mark.parametrize("target", JOURNALS)
def test_files_add_up_to_the_journal_by_month_whatever_happens_between_exports(at, target):
    """Closes, a reopening, new rates, a remapping, a refresh, an end date, a crash and a void."""
    project = at("third")
    for name in EXPORTED[target]:
        sent = [
            line for line in in_the_books(project, target, name) if line.account not in ROUNDING
        ]
        in_home = sums(sent, "month", "account", of="home")
        assert in_home == journal(project, target, name, home=True) != {}
        foreign = sums([line for line in sent if line.currency != "CAD"], "month", "account")
        in_dollars = journal(project, target, name, home=False)
        assert in_dollars != {}
        assert foreign == (in_dollars if target == "d365-finance" else {})
        again = project.loader("export", target, "--organization", name).ok()
        assert "nothing new" in again.stdout


@pytest.mark.parametrize("target", JOURNALS)
def test_every_voucher_balances_within_its_file_after_rounding_and_splitting(at, target):
    project = at("third")
    sent = [line for name in EXPORTED[target] for line in in_the_books(project, target, name)]

    assert sums(sent, "file", "voucher", "date", of="home") == {}
    assert sums([line for line in sent if line.currency != "CAD"], "file", "voucher") == {}
    assert max(Counter((line.voucher, line.currency) for line in sent).values()) == 3
    assert 14 < max(Counter(line.file for line in sent).values()) <= 20
    assert {line.amount.as_tuple().exponent for line in sent} == {-2}
    assert any(line.account in ROUNDING for line in sent)
    assert any(line.voucher.count("-") == 2 for line in sent)


def test_an_edited_mapping_restates_a_closed_month_and_reclassifies_an_open_one(at):
    project = at("third")
    number, folder = export(project, "xero", "1")

    assert brief(lines(folder, "xero")) == [
        (f"BH{number}-1", "2026-08-01", "2400", "47.00"),
        (f"BH{number}-1", "2026-08-01", "2410", "-47.00"),
        (f"BH{number}-2", "2026-08-01", "2400", "120.50"),
        (f"BH{number}-2", "2026-08-01", "2410", "-120.50"),
    ]
    [text] = contents(folder).values()
    assert b"-1 Restated sales" in text and b"-2 Reclassified sales" in text
    for voucher, shares in [(1, {"late": 7, "old": 40}), (2, {"a": 100, "b": Decimal("20.50")})]:
        trace = ("batch", "trace", f"BH{number}-{voucher}", "--account", "2400", "--json")
        [account] = project.loader(*trace).ok().json["accounts"]
        assert {s["booking_id"]: Decimal(s["amount"]) for s in account["bookings"]} == shares


def test_a_start_date_keeps_history_out_but_lets_a_late_change_in(at, move_on):
    project = at("first")
    _, first = export(project, "xero", "1", "--start-date", "2026-08-01")
    move_on(project, "second")
    _, second = export(project, "xero", "1", "--start-date", "2026-08-01")

    assert brief(lines(first, "xero") + lines(second, "xero")) == [
        ("BH1-1", "2026-08-01", "00410", "125.50"),
        ("BH1-1", "2026-08-01", "2210", "-5.00"),
        ("BH1-1", "2026-08-01", "2400", "-120.50"),
        ("BH2-1", "2026-08-01", "00410", "7.00"),
        ("BH2-1", "2026-08-01", "2400", "-7.00"),
    ]


def test_by_booking_gives_each_booking_a_voucher_and_is_remembered_and_audited(at):
    project = at("first")
    said = project.loader("export", "xero", "--organization", "1", "--by", "booking").ok().stdout
    assert "reaches back to 2026-07-10" in said and "loader batch void 1" in said
    project.loader("batch", "void", 1, "--reason", "A trial").ok()
    _, folder = export(project, "xero", "1")

    assert [row for row in brief(lines(folder, "xero")) if row[2] == "00410"] == [
        ("BH2-1", "2026-07-10", "00410", "40.00"),
        ("BH2-2", "2026-08-01", "00410", "105.00"),
        ("BH2-3", "2026-08-01", "00410", "20.50"),
    ]
    assert [path.name for path in folder_of(project, 1).iterdir()] == ["VOID.txt"]
    assert project.query("select action from ops.audit order by occurred_at")[-4:] == [
        ("export_choice",),
        ("export",),
        ("batch_void",),
        ("export",),
    ]
    assert "BATCH_UNKNOWN: Batch 1 is void" in project.loader("batch", "write", 1).stderr


def test_a_dry_run_shows_totals_and_changes_nothing(at):
    project = at("first")
    before = project.tables("ops")
    options = ["--organization", "1", "--start-date", "2026-08-01", "--preview"]

    assert project.loader("export", "d365-finance", *options).ok().stdout.splitlines() == [
        "Organization 1: the next batch would hold: "
        "1 voucher in 3 lines, 2026-08-01 to 2026-08-01; 3 customers.",
        "  Account  Currency   Debit  Credit",
        "  00410    CAD       125.50    0.00",
        "  2210     CAD         0.00    5.00",
        "  2400     CAD         0.00  120.50",
    ]
    assert project.tables("ops") == before
    assert not (project.data / "exports").exists()


def test_a_blocked_organization_is_told_what_to_edit_and_holds_back_no_other(at):
    project = at("first")
    done = project.loader("export", "quickbooks")

    assert done.status == 1 and "EXPORT_BLOCKED" in done.stderr
    assert "  unmapped payment method: Barter (edit seeds/payment_methods.csv)" in done.stdout
    exported = project.query("select organization_id from ops.export_batches order by batch_id")
    assert exported == [("1",), ("cut",), ("fx",), ("org2",), ("org4",), ("yen",)]
    again = project.loader("export", "quickbooks", "--organization", "odd", "--json")
    assert again.json["ok"] is False


def test_a_model_that_loses_a_cent_records_nothing(at):
    project = at("first")
    project.execute(
        "create table faulty as select * replace (replace(amount, '.50', '.49') as amount) "
        "from finance.xero_journal; create or replace view finance.xero_journal as from faulty"
    )
    done = project.loader("export", "xero", "--organization", "1")

    assert done.status == 1 and "BH1-2 has lines that do not add up" in done.stdout
    assert project.query("from ops.export_batches") == []


def test_a_batch_that_a_crash_left_unwritten_is_written_by_the_next_export(at, monkeypatch):
    project = at("first")
    with monkeypatch.context() as patch:
        patch.setattr(writing, "write", lambda *_: 1 / 0)
        assert project.loader("export", "xero", "--organization", "1").status == 1
    assert "unwritten" in project.loader("batch", "list").ok().stdout

    done = project.loader("export", "xero", "--organization", "1", "--json").ok().json
    assert [batch["result"] for batch in done["batches"]] == ["recovered", "nothing_new"]
    assert len(lines(folder_of(project, 1), "xero")) == 5


def test_every_batch_is_written_again_byte_for_byte_after_the_seeds_changed(at, tmp_path):
    project = at("third")
    for number in range(1, 6):
        project.loader("batch", "write", number, "--output", tmp_path / "again").ok()
        first = folder_of(project, number)
        assert contents(tmp_path / "again" / first.name) == contents(first) != {}

    project.execute("update ops.export_rows set fields = list_reverse(fields) where batch_id = 1")
    assert "would differ from the files" in project.loader("batch", "write", 1).stderr


def test_files_from_before_a_restore_are_not_overwritten(at, stages):
    project = at("first")
    _, folder = export(project, "xero", "1")
    before = contents(folder)
    (project.data / "warehouse.duckdb").write_bytes(
        (stages / "first/data/warehouse.duckdb").read_bytes()
    )
    done = project.loader("export", "xero", "--organization", "1", "--by", "booking")

    assert done.status == 1 and "another batch with this number" in done.stderr
    assert contents(folder) == before


@pytest.mark.parametrize(
    ("target", "name"), [("d365-finance", "org2"), ("d365-finance", "org4"), ("xero", "org2")]
)
def test_a_trace_adds_up_to_its_lines_from_the_number_of_any_part(at, target, name):
    project = at("third")
    project.execute("update ops.export_batches set voided_at = now()")
    grain = ["--by", "month"] if target == "xero" else []
    sent = lines(export(project, target, name, *grain)[1], target)
    split = [line for line in sent if line.voucher.count("-") == 2]
    foreign = [line for line in sent if line.currency != "CAD"]
    for line in [*split[:: len(split) // 4], *foreign[:: len(foreign) // 3 + 1], sent[0], sent[-1]]:
        found = project.loader("batch", "trace", line.voucher, "--json").ok().json
        parts = [one for one in sent if f"{one.voucher}-".startswith(f"{found['voucher']}-")]
        traced = {
            (account["account"],): Decimal(account["home_rounding"])
            + sum(
                Decimal(share["home_amount"]) for share in account["bookings"] + account["entries"]
            )
            for account in found["accounts"]
        }
        assert {key: total for key, total in traced.items() if total} == sums(
            parts, "account", of="home"
        )
        assert {Decimal(account["restated"]) for account in found["accounts"]} == {0}


def test_a_users_failing_model_blocks_neither_an_export_nor_a_trace(at):
    project = at("first")
    project.execute(
        "insert into dbt_state.nodes by name "
        "select 'my_model' as name, false as is_ours, true as is_due, true as has_failed"
    )
    assert "my_model" in project.loader("publish").stderr
    export(project, "xero", "1")
    assert "Voucher BH1-1 is in batch 1" in project.loader("batch", "trace", "BH1-1").ok().stdout


def test_mistakes_are_refused_with_a_code(at):
    project = at("first")
    for arguments, status, code in [
        ("export xero --organization 9", 2, "USAGE_INVALID"),
        ("export xero --format xlsx", 2, "USAGE_INVALID"),
        ("export dataverse --by day", 2, "USAGE_INVALID"),
        ("export dataverse --end-date 2026-08-31", 2, "USAGE_INVALID"),
        ("export xero --start-date 2026-08-02 --end-date 2026-08-01", 2, "USAGE_INVALID"),
        ("export fct_bookings --dry-run", 2, "USAGE_INVALID"),
        ("batch list --target sage", 2, "USAGE_INVALID"),
        ("batch trace 12", 2, "USAGE_INVALID"),
        ("batch trace BH7-1", 1, "BATCH_UNKNOWN"),
        ("batch void 7 --reason x", 1, "BATCH_UNKNOWN"),
    ]:
        done = project.loader(*arguments.split())
        assert (done.status, done.stderr.partition(":")[0]) == (status, code), arguments
    project.execute("update dbt_state.builds set is_publishable = false")
    assert "BUILD_REQUIRED" in project.loader("export", "xero").stderr
