"""An operator is onboarded, corrects its imports, and then has a night without imports.

The tests read a copy of the project after each stage. The files are a twentieth of the benchmark's.
"""

import csv
import json
from collections import defaultdict
from decimal import Decimal
from types import SimpleNamespace
from unittest import mock

import pytest

from benchmarks import onboarding
from support.imports import as_account, imported, reversed_run, submit
from support.packages import Feed, booking, customer, item, tax
from support.product import Product

pytestmark = pytest.mark.slow

PUBLISHED = "published/marts.duckdb"
READ_IMPORTS = [
    "fct_bookings",
    "fct_booking_items",
    "dim_customers",
    "dim_offerings",
    "dim_channels",
]


def table(text):
    return list(csv.DictReader(text.split()))


def ask(product, query, **options):
    """Rows as lines of text, with no zeros after the last decimal that counts."""

    def cell(value):
        return f"{value.normalize():f}" if isinstance(value, Decimal) else str(value)

    return [" ".join(map(cell, row)) for row in product.query(query, **options)]


def digests(product, without=(), file="warehouse.duckdb"):
    """A count and a checksum of each mart, which is too large to compare row by row."""
    marts = product.query(
        "select schema_name || '.' || table_name, list(column_name order by column_name) "
        "from duckdb_columns() where schema_name in ('bi', 'finance') group by all",
        file=file,
    )
    sums = []
    for name, columns in marts:
        kept = [column for column in columns if not {column, f"{name}.{column}"} & set(without)]
        sums.append(f"select '{name}', count(*), sum(hash({', '.join(kept)})) from {name}")
    return sorted(product.query(" union all ".join(sums), file=file))


def onboard(product, files):
    """What each command answered, by step."""
    with as_account("maker"):
        runs = [submit(product, *file).ok().json["runs"][0] for file in files.items()]
        refusals = [product.loader("approve", run["run_id"], "--yes") for run in runs]
    loads = product.query("select count(*) from ops.loads")[0][0]
    with as_account("checker"):
        for run in runs:
            product.loader("approve", run["run_id"], "--yes").ok()
    return {
        "staged": [run["status"] for run in runs],
        "refused": [bool(r.status) and "cannot approve it" in r.output for r in refusals],
        "loads_before_approval": loads,
    }


def import_terms(product):
    for kind, rows in {
        "customer-status": "customer_id,status 007,blocked C00002,suspended",
        "credit-limits": """customer_id,credit_limit,currency_code,effective_date
            007,50,CAD,2026-01-01 007,120,CAD, 007,120,CAD, 007,900,CAD,2026-08-04
            007,10,USD,2026-01-01 C00002,500,CAD,""",
        "tax-rules": """tax_name,jurisdiction,rate_percent,valid_from
            GST,CA,7,2000-01-01 GST,CA,5,2026-08-01 GST,CA,6,2026-09-01
            PST,BC,7,2000-01-01 PST,SK,6,2000-01-01""",
        "vat-receipts": """tax_name,period_start,period_end,filed_reference,tax_amount
            GST,2026-07-01,2026-07-31,R1,0 gst,2026-08-01,2026-08-31,R2,5.25
            PST,2026-08-01,2026-08-31,R3,3""",
        "suppliers": "supplier_id,supplier_name,country_code,payment_terms_days S0001,Lodge,us,30",
        "commission-rules": """supplier_id,product,commission_percent,valid_from,valid_to
            S0001,,8,2025-01-01, S0001,,10,2026-01-01, S0001,,99,2027-01-01,
            S0001,suite,12.5,2026-01-01, S0001,twin,20,2026-01-01,2026-06-30""",
        "net-rates": """supplier_id,product,net_amount,currency_code,valid_from
            S0001,twin,80,CAD,2025-01-01 S0001,twin,90,CAD,2026-01-01
            S0001,twin,70,USD,2026-01-01""",
        "withholding-rates": """country_code,payment_type,rate_percent,valid_from
            US,services,25,2020-01-01 US,services,15,2026-01-01 US,royalties,10,2020-01-01""",
    }.items():
        imported(product, kind, table(rows))


def import_mistakes(product):
    rows = {
        "customers": "customer_id,customer_name C00001,Mistaken X1,Stray 007,Shadow",
        "customer-status": "customer_id,status 007,closed",
        "historical-bookings": """booking_id,booked_date,total_amount,offering_id,channel_id
            H000001,2011-05-05,1,stray,stray X1,2011-05-05,2,,""",
        "credit-limits": "customer_id,credit_limit 007,1000000",
    }
    return [imported(product, kind, table(text)) for kind, text in rows.items()]


@pytest.fixture(scope="module")
def stages(shared, blank_project):
    def make(folder):
        product, feed = blank_project.copy(folder / "refreshed"), Feed(folder / "feed")

        def build():
            product.build()
            product.loader("publish").ok()

        taxed = {"taxAmount": "5", "totalAmount": "105", "balanceDueAmount": "105"}
        feed.bootstrap(
            bookings=[booking("1", **taxed), booking("2", "40")],
            booking_items=[
                item("1", "1", customerId="007"),
                item("2", "1", "40", customerId="007"),
            ],
            taxes=[tax("1")],
            customers=[customer("007")],
        )
        product.pull(feed)
        with mock.patch.multiple(onboarding, CUSTOMERS=600, SUPPLIERS=120, BOOKINGS=4300):
            steps = onboard(product, onboarding.write(folder / "files"))
        (folder / "steps.json").write_text(json.dumps(steps))
        import_terms(product)
        mistakes = import_mistakes(product)
        build()
        product.copy(folder / "first")

        for run_id in mistakes:
            reversed_run(product, run_id)
        corrections = """booking_id,booked_date,total_amount,guest_count,booking_status
            H000002,2020-02-02,22,2, K1,2020-02-02,30,3,cancelled K2,2020-02-02,0,4,cancelled
            K3,2020-02-02,10,5,noshow"""
        imported(product, "historical-bookings", table(corrections))
        imported(product, "credit-limits", table("customer_id,credit_limit C00002,600"))
        build()
        product.copy(folder / "corrected")

        feed.daily(
            end=feed.cursor.replace(day=4),
            bookings=[booking("H000003", "33"), booking("H000004", "0")],
            booking_items=[item("H000003", "1", "33", customerId="C00003")],
            customers=[{"customerId": "C00002", "lastName": "Sent"}],
        )
        product.pull(feed)
        # A night that read the imported bookings again would pick this up.
        tamper = (
            "update raw.import_historical_bookings set guest_count = {} where booking_id = 'K3'"
        )
        product.execute(tamper.format(99))
        build()
        product.execute(tamper.format(5))
        product.copy(folder / "night")

        product.dbt("run", "--full-refresh", "--select", *READ_IMPORTS).ok()

    folder = shared("onboarding", make)
    kept = {name: Product(folder / name) for name in ("first", "corrected", "night", "refreshed")}
    return SimpleNamespace(folder=folder, **kept)


def rows_of(stages, kind):
    with (stages.folder / f"files/{kind}.csv").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_an_operator_is_onboarded_under_maker_checker(stages):
    product = stages.corrected
    assert json.loads((stages.folder / "steps.json").read_text()) == {
        "staged": ["staged"] * 4,
        "refused": [True] * 4,
        "loads_before_approval": 1,
    }
    assert ask(
        product,
        "select kind, accepted_count, quarantined_count, created_by, decided_by "
        "from ops.import_runs order by load_id limit 4",
    ) == [
        "customers 600 0 maker checker",
        "suppliers 120 0 maker checker",
        "historical-bookings 4300 0 maker checker",
        "opening-balances 120 0 maker checker",
    ]

    due = defaultdict(lambda: [0] * 5)
    for row in rows_of(stages, "historical-bookings"):
        if row["booking_id"] != "H000002":
            guests = 0 if row["cancelled_date"] else int(row["guest_count"])
            amounts = (Decimal(row[f"{name}_amount"]) for name in ("subtotal", "tax", "total"))
            for place, value in enumerate([1, guests, *amounts]):
                due[row["currency_code"]][place] += value
    for fact, net, taxed, total in [
        ("fct_bookings", "subtotal_amount", "tax_amount", "total_amount"),
        (
            "fct_booking_items",
            "net_sales_amount",
            "net_tax_amount",
            "net_sales_amount + net_tax_amount",
        ),
    ]:
        found = product.query(
            f"select currency_code, count(*), sum(guest_count), sum({net}), sum({taxed}), "
            f"sum({total}) from bi.{fact} where is_historical "
            "and booking_id like 'H%' and booking_id != 'H000002' group by all"
        )
        assert {currency: sums for currency, *sums in found} == due
    assert ask(product, "select count(*) from bi.dim_customers where is_imported") == ["600"]
    assert ask(product, "select count(*) from finance.supplier_terms where product is null") == [
        "120"
    ]


def test_no_fact_loses_its_member(stages):
    nouns = ["customer", "offering", "price_code", "channel", "portal", "agent"]
    joins = " ".join(f"join bi.dim_{noun}s using ({noun}_key)" for noun in nouns)
    query = f"""
        select count(*) from bi.fct_booking_items {joins}
        join bi.dim_dates on booked_date = date_day where is_historical
    """
    assert [ask(p, query) for p in (stages.first, stages.corrected, stages.night)] == [
        ["4301"],
        ["4303"],
        ["4301"],
    ]


def test_historical_bookings_owe_nothing_post_nothing_and_block_nothing(stages):
    product = stages.corrected
    assert ask(product, "select sum(cutover_balance_amount) > 0 from bi.fct_bookings") == ["True"]
    assert ask(product, "select sum(balance_due_amount) from finance.receivables_ageing") == ["145"]
    for mart in ("finance.journal_lines", "bi.booking_history"):
        query = f"from {mart} join bi.fct_bookings using (booking_key) where is_historical"
        assert ask(product, query) == []
    assert ask(
        product, "select booking_id, category, check_name, found_value from bi.data_quality"
    ) == ["K3 unmapped booking_status noshow"]
    assert ask(product, "from finance.export_blockers where problem like 'unmapped%'") == []
    assert ask(product, "from finance.exceptions where problem like 'unmapped%'") == []


def test_a_cancelled_historical_booking_keeps_its_total_and_no_guests(stages):
    assert ask(
        stages.corrected,
        "select booking_id, bookings.is_cancelled, items.is_cancelled, net_sales_amount, "
        "items.guest_count from bi.fct_bookings bookings join bi.fct_booking_items items "
        "using (booking_id) where booking_id in ('K1', 'K2') order by all",
    ) == ["K1 True False 30 0", "K2 True True 0 0"]


def test_a_later_import_replaces_and_a_reversal_brings_back(stages):
    query = (
        "select booking_id, total_amount from bi.fct_bookings "
        "where booking_id in ('H000001', 'H000002', 'X1')"
    )
    one, two = (Decimal(row["total_amount"]) for row in rows_of(stages, "historical-bookings")[:2])
    assert dict(stages.first.query(query)) == {"H000001": 1, "H000002": two, "X1": 2}
    assert dict(stages.corrected.query(query)) == {"H000001": one, "H000002": 22}

    strays = (
        "select offering_id from bi.dim_offerings where offering_id = 'stray' "
        "union all select channel_id from bi.dim_channels where channel_id = 'stray'"
    )
    assert (ask(stages.first, strays), ask(stages.corrected, strays)) == (["stray", "stray"], [])


def test_a_booking_that_zaui_sends_wins_and_the_rest_are_not_read_again(stages):
    assert ask(
        stages.night,
        "select booking_id, bookings.is_historical, total_amount, net_sales_amount, "
        "bookings.guest_count from bi.fct_bookings bookings left join bi.fct_booking_items "
        "using (booking_id) where booking_id in ('H000003', 'H000004', 'K3') order by all",
    ) == ["H000003 False 33 33 0", "H000004 False 0 None 0", "K3 True 10 10 5"]


def test_imported_customers_stand_where_zaui_has_no_record(stages):
    query = (
        "select customer_id, is_resolved, is_imported, first_name, last_name, customer_name, "
        "standing from bi.dim_customers "
        "where customer_id in ('007', 'C00001', 'C00002', 'X1') order by all"
    )
    assert ask(stages.first, query) == [
        "007 True False None Surname007 None closed",
        "C00001 True True None None Mistaken None",
        "C00002 True True Given2 Family2 None suspended",
        "X1 True True None None Stray None",
    ]
    assert ask(stages.night, query) == [
        "007 True False None Surname007 None blocked",
        "C00001 True True Given1 Family1 None None",
        "C00002 True False None Sent None suspended",
    ]


def test_imports_add_no_customer_to_an_export_and_send_none_again(stages):
    for mart in ("contacts", "customers_v3", "business_central_customers"):
        assert ask(stages.corrected, f"select customer_id, _load_id from d365.{mart}") == ["007 1"]


def test_every_version_of_a_credit_limit_is_kept(stages):
    assert ask(
        stages.corrected,
        "select customer_id, currency_code, credit_limit, valid_from, valid_to, limit_state, "
        "approved_by, reversed_at is not null from finance.credit_limit_history order by all",
    ) == [
        "007 CAD 50 2026-01-01 2026-08-01 ended checker False",
        "007 CAD 120 2026-08-02 2026-08-03 in force checker False",
        "007 CAD 900 2026-08-04 None scheduled checker False",
        "007 CAD 1000000 2026-08-02 None reversed checker True",
        "007 USD 10 2026-01-01 None in force checker False",
        "C00002 CAD 500 2026-08-02 None replaced checker False",
        "C00002 CAD 600 2026-08-02 None in force checker False",
    ]


def test_the_limit_in_force_meets_what_is_owed(stages):
    query = (
        "select customer_id, currency_code, credit_limit, balance_due_amount, headroom_amount, "
        "is_over_limit, standing from finance.credit_exposure order by all"
    )
    assert ask(stages.corrected, query) == [
        "007 CAD 120 145 -25 True blocked",
        "007 USD 10 0 10 False blocked",
        "C00002 CAD 600 0 600 False suspended",
    ]
    assert ask(stages.night, query) == [
        "007 CAD 900 145 755 False blocked",
        "007 USD 10 0 10 False blocked",
        "C00002 CAD 600 0 600 False suspended",
        "C00003 CAD None 33 None False None",
    ]


def test_a_return_stands_beside_the_journal_and_its_rate(stages):
    assert ask(
        stages.night,
        "select filed_reference, filed_amount, journal_amount, difference_amount, rate_percent "
        "from finance.tax_returns order by all",
    ) == ["R1 0 0 0 7", "R2 5.25 5 0.25 5", "R3 3 0 3 None"]


def test_a_supplier_has_the_terms_that_are_in_force(stages):
    assert ask(
        stages.night,
        "select product, currency_code, commission_percent, net_amount, payment_terms_days, "
        "withholding_percent from finance.supplier_terms where supplier_id = 'S0001' order by all",
    ) == [
        "suite CAD 12.5 None 30 15",
        "twin CAD 10 90 30 15",
        "twin USD 10 70 30 15",
        "None CAD 10 None 30 15",
    ]


@pytest.mark.parametrize("stage", ["corrected", "night"])
def test_the_published_copy_is_the_warehouse_without_personal_details(stages, stage):
    product = getattr(stages, stage)
    generations = "select model, generation from dbt_state.progress order by all"
    assert product.query(generations) == stages.first.query(generations)

    personal = ask(product, "from meta.personal_columns", file=PUBLISHED)
    assert digests(product, personal, PUBLISHED) == digests(product, personal)
    details = "select count(coalesce(customer_name, last_name, email, city)) from bi.dim_customers"
    assert (
        ask(stages.first, details, file=PUBLISHED) == ask(product, details, file=PUBLISHED) == ["0"]
    )


def test_a_full_refresh_gives_the_same_rows(stages):
    assert digests(stages.refreshed) == digests(stages.night)
