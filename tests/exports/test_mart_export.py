import csv
import os

import openpyxl
import pytest

from support import operators


def column(file, name):
    with file.open(encoding="utf-8-sig", newline="") as text:
        return [row[name] for row in csv.DictReader(text) if row["organization_id"] == "5"]


def test_a_mart_goes_to_the_exports_folder_as_csv(built):
    done = built.loader("export", "fct_bookings", "--json").ok().json
    file = built.data / "exports/fct_bookings.csv"
    assert (built.folder / done["file"], done["rows"]) == (file, {"bi.fct_bookings": 12})
    assert column(file, "booking_id") == ["007", "8"]
    assert column(file, "booking_reference") == ["'=1+1", ""]
    assert column(file, "balance_due_amount") == ["-5.2500", "20.0000"]
    assert list(file.parent.iterdir()) == [file]


def test_the_format_follows_the_suffix_and_a_view_exports_too(built):
    built.loader("export", "bi.balances_due", "--output", "it's new/due.XLSX").ok()
    sheet = openpyxl.load_workbook(built.folder / "it's new/due.XLSX")["balances_due"]
    header, *rows = sheet.values
    owner, due = header.index("organization_id"), header.index("balance_due_amount")
    assert [row[due] for row in rows if row[owner] == "5"] == [-5.25, 20]


@pytest.mark.parametrize("kind", ["csv", "xlsx", "parquet"])
def test_the_same_rows_give_the_same_bytes(built, kind):
    for folder in ("a", "b"):
        built.loader("export", "fct_transactions", "--format", kind, "--output", folder).ok()
    first, second = (built.folder / folder / f"fct_transactions.{kind}" for folder in "ab")
    assert first.read_bytes() == second.read_bytes()


def test_personal_columns_are_empty_unless_asked_for(built):
    file = built.data / "exports/dim_customers.csv"
    assert "email" in built.loader("export", "dim_customers").ok().stdout
    assert column(file, "email") == ["", ""]
    built.loader("export", "dim_customers", "--personal-data").ok()
    assert column(file, "email") == ["", "1@example.com"]
    assert os.name == "nt" or file.stat().st_mode & 0o777 == 0o600
    built.configure("[publish]\npersonal_data = true\n")
    built.loader("export", "dim_customers").ok()
    assert column(file, "last_name") == ["", "Surname1"]


def test_the_published_copy_serves_when_the_last_build_did_not_pass(
    shared, blank_project, tmp_path
):
    built = operators.reported(shared, blank_project).copy(tmp_path / "built")
    built.execute("update dbt_state.builds set is_publishable = false")
    done = built.loader("export", "dim_customers", "--personal-data").ok()
    assert "the published copy has no personal data" in done.stderr
    built.loader("export", "power-bi").ok()


@pytest.mark.parametrize("name", ["fct_boking", "core.customers"])
def test_a_name_that_is_no_mart_lists_the_choices(built, name):
    done = built.loader("export", name)
    assert done.status == 2
    assert "Choose one of: power-bi, reconciliation, " in done.stderr
    assert ", bi.balances_due, " in done.stderr


def test_a_name_in_two_schemas_needs_its_schema(built):
    built.execute("create table monitoring.fct_bookings as select 1 as n")
    assert "bi.fct_bookings, monitoring.fct" in built.loader("export", "fct_bookings").stderr
    assert "bi.fct_bookings.csv" in built.loader("export", "bi.fct_bookings").ok().stdout


@pytest.mark.parametrize(
    "arguments",
    [
        ["fct_bookings", "--format", "csv", "--output", "data/warehouse.duckdb"],
        ["fct_bookings", "--format", "csv", "--output", "a.xlsx"],
        ["power-bi", "--format", "xlsx"],
    ],
)
def test_an_output_that_contradicts_the_format_is_refused(product, arguments):
    done = product.loader("export", *arguments, "--json")
    assert (done.status, done.json["error"]["code"]) == (2, "USAGE_INVALID")


def test_a_suggestion_in_the_workbook_has_its_exact_amount(built):
    built.execute(
        """
        create table finance.open as from finance.reconciliation_exceptions;
        create or replace view finance.reconciliation_exceptions as from finance.open;
        insert into finance.open (item_key, item_type, problem) values ('k', 'bank line', 'Open');
        insert into finance.reconciliation_suggestions by name
        select 'k' as line_key, 'payment' as record_type, date '2026-08-01' as record_date,
            'KWD' as candidate_currency_code, 'Near' as reasons, *
        from (values (1, 1234.345), (2, -0.5), (3, 1000)) as each (choice, candidate_amount)
        """
    )
    built.loader("export", "reconciliation", "--output", "r.xlsx").ok()
    *_, row = openpyxl.load_workbook(built.folder / "r.xlsx")["Decisions"].values
    assert row[5:8] == tuple(
        f"payment, KWD {amount}, 2026-08-01.\nNear" for amount in ("1,234.345", "-0.50", "1,000.00")
    )


def test_a_failed_export_leaves_the_last_file(built):
    built.loader("export", "fct_bookings", "--output", "out/a.xlsx").ok()
    before = (built.folder / "out/a.xlsx").read_bytes()
    built.execute("update bi.fct_bookings set booking_reference = repeat('a', 40000)")
    assert built.loader("export", "fct_bookings", "--output", "out/a.xlsx").status == 1
    assert [path.read_bytes() for path in (built.folder / "out").iterdir()] == [before]
