"""`mf query` against the marts, and Power BI's measures against the metrics."""

import csv
import json

import pytest

from support import dax, operators
from support.product import Product

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def simulated(nights, tmp_path_factory):
    project = Product(nights / "done").copy(tmp_path_factory.mktemp("metrics") / "project")
    project.loader("export", "power-bi", "--output", "pbi").ok()
    return project


def query(project, metrics, *groups):
    """Each row's metrics, by its groups."""
    options = ["--metrics", ",".join(metrics), "--csv", "out.csv"]
    project.run("mf", "query", *options, "--group-by", ",".join(groups)).ok()
    with (project.folder / "out.csv").open() as file:
        return {
            tuple(row[group] for group in groups): {
                name: float(row[name]) if row[name] else None for name in metrics
            }
            for row in csv.DictReader(file)
        }


def same(metric, other):
    return (metric or 0) == pytest.approx(float(other or 0), abs=0.00006, rel=1e-14)


def test_the_metrics_equal_the_marts(simulated):
    year = "year({})::varchar || '-01-01 00:00:00'"
    marts = [
        ("bookings_made", "sum(booking_count)", "bi.daily_sales", "booked_date"),
        ("cancelled_bookings", "sum(cancelled_booking_count)", "bi.daily_sales", "booked_date"),
        ("guests", "sum(guest_count)", "bi.daily_sales", "booked_date"),
        ("booked_total", "sum(total_amount)", "bi.daily_sales", "booked_date"),
        ("tax", "sum(tax_amount)", "bi.daily_sales", "booked_date"),
        ("net_sales", "sum(net_sales_amount)", "bi.offering_performance", "booked_month"),
        ("option_sales", "sum(option_sales_amount)", "bi.offering_performance", "booked_month"),
        ("cancelled_sales", "sum(cancelled_sales_amount)", "bi.cancellations", "booked_month"),
        ("guests_by_travel_date", "sum(guest_count)", "bi.departures", "travel_date"),
        (
            "net_sales_by_travel_date",
            "sum(net_sales_amount)",
            "bi.daily_travel_sales",
            "travel_date",
        ),
        ("balance_due", "sum(balance_due_amount)", "bi.balances_due", "booked_date"),
        (
            "deferred_revenue",
            "arg_max(closing_amount, posting_month)",
            "finance.deferred_revenue",
            "posting_month",
        ),
        (
            "revenue",
            "sum(home_credit_amount - home_debit_amount) filter (account_role = 'revenue')",
            "finance.journal_summary",
            "posting_date",
        ),
    ]
    found = query(simulated, [mart[0] for mart in marts], "metric_time__year")

    for metric, value, mart, day in marts:
        rows = f"select {year.format(day)}, {value} from {mart} where {day} is not null group by 1"
        wanted = dict(simulated.query(rows))
        assert any(wanted.values()), metric
        assert [
            y for (y,), row in found.items() if y and not same(row[metric], wanted.get(y))
        ] == []


def test_each_measure_of_power_bi_equals_the_metric_of_its_name(simulated):
    manifest = json.loads((simulated.folder / "target/semantic_manifest.json").read_bytes())
    names = {
        m["label"]: m["name"] for m in manifest["metrics"] if not m["name"].startswith("part_")
    }
    engine = dax.Engine(simulated.folder / "pbi")
    assert len(names) >= 15
    assert engine.measures.keys() == {*names, "Net sales with options"}

    # The ageing has no date in Power BI, so it is compared whole.
    [whole] = query(simulated, ["receivables"], "currency").values()
    assert whole["receivables"] and same(whole["receivables"], engine.value("Receivables"))
    del names["Receivables"]
    found = query(simulated, list(names.values()), "metric_time__year", "currency")
    for label, name in names.items():
        assert any(row[name] for row in found.values()), label
        for (year, currency), row in found.items():
            if year:
                view = {"dim_dates": f"calendar_year = {year[:4]}"}
                view["currencies"] = f"currency_code = '{currency}'"
                assert same(row[name], engine.value(label, **view)), (label, year, currency)

    for (name,), row in query(simulated, ["net_sales"], "parent_offering__offering_name").items():
        view = {"dim_offerings": f"offering_name = $${name}$$"}
        assert same(row["net_sales"], engine.value("Net sales with options", **view)), name


def test_money_is_never_added_across_currencies(shared, blank_project, tmp_path):
    project = operators.built(shared, blank_project).copy(tmp_path / "project")
    metrics = [
        "net_sales",
        "booked_total",
        "average_booking",
        "receivables",
        "revenue",
        "bookings_made",
    ]

    mixed = query(project, metrics, "organization")["5",]
    apart = query(project, metrics, "organization", "currency")

    # Revenue is in the home currency, and the booking in USD has no rate.
    assert mixed == dict.fromkeys(metrics) | {"bookings_made": 2}
    assert [apart["5", code]["net_sales"] for code in ("CAD", "USD")] == [100.10, 20.00]
