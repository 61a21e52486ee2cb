"""Foreign amounts reach every accounting system at our own home amounts."""

import json
from decimal import Decimal

import duckdb
import pytest
from accounting.reading import export, lines, rows, sums

from loader.warehouse import database


def as_exported_before_home_amounts(project, target):
    """Make the batches look like those of release 0.2.0, after the migration."""
    held_back = "currency_code != 'CAD'" if target == "xero" else "false"
    project.execute(
        f"delete from ops.export_amounts where amount = 0 or {held_back};"
        "update ops.export_amounts set home_amount = null, journal_account = null;"
        f"insert into ops.export_choices by name select '{target}' as target, "
        "'fx' as organization_id, false as is_by_booking, max(load_id) as earlier_foreign_load_id "
        "from ops.loads"
    )


def test_finance_gets_each_leg_at_its_own_rate_per_hundred(at):
    project = at("first")
    _, folder = export(project, "d365-finance", "fx", "--start-date", "2026-08-01")
    columns = ("ACCOUNTDISPLAYVALUE", "DEBITAMOUNT", "CREDITAMOUNT", "CURRENCYCODE", "EXCHANGERATE")

    assert [tuple(row[name] for name in columns) for _, row in rows(folder)] == [
        ("1030", "60.00", "0.00", "USD", "140"),
        ("1200", "0.00", "60.00", "USD", "130"),
        ("6950", "0.00", "6.00", "CAD", "100"),
    ]
    said = project.loader("batch", "trace", "BH1-1", "--account", "1200").ok().stdout
    assert "1200: USD -60.00, or CAD -78.00" in said and "-60.00  -78.00" in said


def test_a_line_that_no_likely_rate_converts_gets_a_second_line_at_home(at):
    project = at("first")
    # As if a refund at another rate had nearly cancelled the payment out.
    project.execute(
        "update finance.journal_summary set rounded_amount = -sign(rounded_amount) "
        "where organization_id = 'fx' and entry_type = 'payment'"
    )
    _, folder = export(project, "d365-finance", "fx", "--start-date", "2026-08-01")

    assert [(line.currency, line.amount, line.rate) for line in lines(folder, "d365-finance")][
        :2
    ] == [
        ("USD", -1, Decimal("1.4")),
        ("CAD", Decimal("85.40"), 1),
    ]


def test_quickbooks_gets_the_home_currency_and_the_rate_in_the_description(at):
    _, folder = export(at("first"), "quickbooks", "fx", "--start-date", "2026-08-01")

    assert next((r["*Credits"], r["Currency"], r["Description"]) for _, r in rows(folder)) == (
        "78.00",
        "CAD",
        "BH1-1 Zaui payments in USD: 60.00 at 1.3",
    )


@pytest.mark.parametrize("target", ["xero", "d365-finance"])
def test_after_an_upgrade_the_user_says_whether_the_books_have_earlier_foreign_amounts(
    at, move_on, target
):
    project = at("first")
    export(project, target, "fx")
    as_exported_before_home_amounts(project, target)
    move_on(project, "second")

    def receivable(answer):
        _, folder = export(project, target, "fx", "--earlier-foreign", answer)
        return sums(lines(folder, target), "account", of="home")["1200",]

    asked = project.loader("export", target, "--organization", "fx")
    assert asked.status == 1 and "USD, 2026-07-10 to 2026-08-01" in asked.stdout
    assert receivable("skip") == 14
    assert "nothing new" in project.loader("export", target, "--organization", "fx").ok().stdout
    assert receivable("send") == 130 - 78


def test_voiding_a_batch_from_before_the_upgrade_makes_its_foreign_amounts_due_again(at):
    project = at("first")
    export(project, "d365-finance", "fx")
    as_exported_before_home_amounts(project, "d365-finance")
    traced = project.loader("batch", "trace", "BH1-2", "--account", "1200").ok().stdout
    assert "1200: USD 100.00\n" in traced and "changed" not in traced
    project.loader(
        "export", "d365-finance", "--organization", "fx", "--earlier-foreign", "skip"
    ).ok()
    project.loader("batch", "void", 1, "--reason", "Never imported").ok()

    _, folder = export(project, "d365-finance", "fx")

    assert sums(lines(folder, "d365-finance"), "account", of="home")["1200",] == 42 + 130 - 78


def test_the_migration_records_how_far_each_system_was_exported():
    connection = duckdb.connect()
    database.migrate(connection, up_to=2)
    connection.execute("set TimeZone = 'UTC'")

    def insert(table, **row):
        """Other columns that need a value get any."""
        needed = "select column_name, data_type from duckdb_columns() where table_name = ? "
        for name, kind in connection.execute(needed + "and not is_nullable", [table]).fetchall():
            row.setdefault(name, "2026-01-01" if kind.startswith(("DATE", "TIME")) else "0")
        database.insert(connection, f"ops.{table}", row)

    for load in (1, 2, 3):
        insert("packages", load_id=load, committed_at=f"2026-08-0{load}")
    batches = [("xero", None), ("d365-finance", None), ("quickbooks", "2026-08-09")]
    for number, (target, voided_at) in enumerate(batches):
        times = {"created_at": "2026-08-02 12:00", "voided_at": voided_at}
        insert("export_batches", batch_id=number, target=target, contents=json.dumps({}), **times)
        insert("export_amounts", batch_id=number, load_id=1)
    insert("export_choices", target="xero", is_by_booking=True)

    database.migrate(connection)

    assert connection.execute(
        "select target, is_by_booking, earlier_foreign_load_id from ops.export_choices order by 1"
    ).fetchall() == [("d365-finance", False, 1), ("xero", True, 2)]
