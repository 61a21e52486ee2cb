import re
import shutil
from dataclasses import replace
from datetime import UTC, datetime

import duckdb
import pytest
import yaml

from loader.outputs.report import page, selections
from loader.outputs.report.request import ReportRequest
from loader.outputs.report.sections import reconciliation
from support.imports import imported
from support.product import ROOT


@pytest.fixture
def built(reported, product):
    shutil.copytree(reported.data, product.data)
    (product.data / "report.html").unlink()
    return product


def read(project, at, troubles=()):
    context = selections.ReportContext(at, ReportRequest(), troubles, late_after_hours=6)
    with duckdb.connect(str(project.data / "warehouse.duckdb"), read_only=True) as connection:
        return selections.read(connection, context, optional={})


def shown(project, browser, *options):
    return browser.open(project.folder / project.loader("report", *options).ok().stdout.strip())


def test_the_page_goes_in_the_data_folder_and_names_no_customer(built):
    path = built.folder / built.loader("report").ok().stdout.strip()
    assert path == built.data / "report.html"
    assert not re.search("Surname1|1@example.com", path.read_text("utf-8"))


def test_the_output_can_be_a_new_file_or_a_folder_but_never_the_warehouse(built):
    told = built.loader("report", "--output", "out/a.html", "--json").ok().json
    assert told["size_bytes"] == (built.folder / told["path"]).stat().st_size
    built.loader("report", "--output", "out").ok()
    assert {path.name for path in (built.folder / "out").iterdir()} == {"a.html", "report.html"}
    assert built.loader("report", "--output", "data/warehouse.duckdb").status == 2


def test_the_published_copy_alone_gives_the_same_figures(built, reported):
    (built.data / "warehouse.duckdb").unlink()
    assert built.loader("report", "--json").ok().json["is_published_copy"]
    pages = [(each.data / "report.html").read_text("utf-8") for each in (built, reported)]
    assert re.findall("<td.*", pages[0]) == re.findall("<td.*", pages[1])
    assert "could not be checked" in pages[0] and "could not be loaded (VALUE_INVALID)" in pages[0]


def test_the_reconciliation_marts_are_optional(built):
    built.execute("drop schema finance cascade")
    built.loader("report").ok()
    assert "Not checked, since the finance" in (built.data / "report.html").read_text("utf-8")


def test_a_missing_mart_is_a_coded_error(built):
    built.execute("drop schema monitoring cascade")
    assert built.loader("report", "--json").json["error"]["code"] == "BUILD_REQUIRED"
    assert not (built.data / "report.html").exists()


@pytest.mark.parametrize(
    ("hour", "troubles", "tone", "age"),
    [(12, [], "good", ""), (12, None, "", ""), (14, [], "bad", ": the data is 31 hours old")],
)
def test_the_top_is_green_only_if_fresh_and_checked(built, hour, troubles, tone, age):
    text = page.render(read(built, datetime(2026, 8, 17, hour, tzinfo=UTC), troubles)[:1])
    assert f'class="banner {tone}"' in text and f"<b>Bookings up to 15 Aug 2026{age}</b>" in text


def test_a_page_that_has_grown_old_says_so(built, browser):
    path = built.folder / "old.html"
    path.write_text(page.render(read(built, datetime(2026, 8, 16, 9, tzinfo=UTC))[:1]), "utf-8")
    days = (datetime.now(UTC) - datetime(2026, 8, 16, 7, tzinfo=UTC)).days

    assert browser.open(path).banner() == [
        "bad",
        f"Bookings up to 15 Aug 2026: the data is {days:,} days old",
        "There should be a newer page by now.",
        "This page was written on 16 Aug 2026, 02:00, America/Vancouver time.",
    ]


def test_last_year_is_shown_as_it_stood_a_year_ago(built, browser):
    def cancel(day):
        built.execute(
            f"update bi.fct_bookings set is_cancelled = true, cancelled_date = '{day}', "
            "subtotal_amount = 0, guest_count = 0 where booking_id = 'last year';"
            f"update bi.fct_booking_items set is_cancelled = true, cancelled_date = '{day}', "
            "net_sales_amount = 0, guest_count = 0 where booking_id = 'last year'"
        )

    for options in ([], ["--offering", "whales"]):
        cancel("2025-08-16")
        tiles = shown(built, browser, *options).tiles()
        assert tiles["Bookings cancelled"] == ["0.0%", "No change from 0.0%"]
        assert tiles["Net sales, CAD"][1].endswith("from 1,000.00")
        assert tiles["Guests"][1].endswith("from 2")
        cancel("2025-08-15")
        tiles = shown(built, browser, *options).tiles()
        assert tiles["Bookings cancelled"] == ["0.0%", "▼ 100.0 points from 100.0%"]
        assert tiles["Net sales, CAD"][1] == "No figure for the year before"


def test_options_choose_the_period_offering_and_organization(built, browser):
    august = shown(built, browser, "--period", "2026-08", "--organization", "coast")
    assert august.options("organization") == ["Coast"]
    assert "Booked 1 Aug to 15 Aug 2026" in august.text()
    assert august.tiles()["Net sales, CAD"] == ["300.10", "▼ 70.0% from 1,000.00"]

    whales = shown(built, browser, "--period", "2025..2026-06-01", "--offering", "activity:1")
    assert "Only Whales." in whales.text() and "Banks and gateways" not in whales.text()
    assert whales.tiles()["Net sales, CAD"][0] == "2,250.20"


@pytest.mark.parametrize(
    ("option", "value", "said"),
    [
        ("--period", "August", "2026-08"),
        ("--period", "2026-02-30", "2026-08"),
        ("--period", "2026..2025", "end after it starts"),
        ("--period", "2030", "The data ends on 2026-08-15"),
        ("--offering", "Wales", "The nearest are: Whales"),
        ("--organization", "9", "Coast (1)"),
    ],
)
def test_an_option_that_matches_nothing_is_explained(built, option, value, said):
    result = built.loader("report", option, value)
    assert result.status == 2 and said in result.stderr


def test_customers_are_named_on_request_in_a_page_that_erasure_reaches(built, browser):
    named = shown(built, browser, "--personal-data")
    assert named.table("The largest debts, by age")[1][:2] == ["ID last year", "Surname1"]
    assert (built.data / "exports/report.html").stat().st_mode & 0o077 == 0


@pytest.mark.slow
def test_open_lines_never_net_and_like_accounts_stay_apart(reported, browser, tmp_path):
    built = reported.copy(tmp_path / "project")
    line = {"entry_date": "2026-08-01", "currency_code": "CAD", "narrative": "Jo Quill"}
    for account, amount in [("111001234", "75.00"), ("222001234", "-75.00")]:
        rows = [line | {"account_id": account, "amount": amount}]
        imported(built, "bank-statement", rows, "--organization", "1")
    built.build()

    lines = shown(built, browser)
    assert [row[3:] for row in lines.table("What is open")] == [["75.00", "75.00"]]
    assert [row[1:] for row in lines.table("Open lines")] == [
        ["1 Aug 2026", "Bank …1001234", "", "75.00"],
        ["1 Aug 2026", "Bank …2001234", "", "-75.00"],
    ]
    assert shown(built, browser, "--personal-data").table("Open lines")[0][3] == "Jo Quill"


@pytest.mark.parametrize(
    ("account", "name"),
    [
        ("111001234", "Bank …1234"),
        ("NL69INGB0123456789EUR", "Bank …9EUR"),
        ("SAVINGS2", "Bank savings2"),
    ],
)
def test_an_account_number_is_never_shown_whole(account, name):
    assert reconciliation._name(account, banks=[account]) == name


def test_fifty_namesakes_stay_apart_in_a_small_page(built, browser):
    [coast, *_] = read(built, datetime.now(UTC))
    many = [
        replace(coast, organization=coast.organization | {"organization_id": str(number)})
        for number in range(50)
    ]
    path = built.folder / "many.html"
    assert path.write_bytes(page.render(many).encode()) < 2_000_000
    browser.open(path).choose(organization="Coast (49)")
    assert len(browser.charts()) == 6

    path.write_bytes(page.render([]).encode())
    assert "Nothing is loaded yet" in browser.open(path).text()
    assert browser.errors() == []


def test_the_exposure_names_exactly_the_marts_that_the_page_reads():
    queries = "".join(path.read_text() for path in (ROOT / "loader/outputs/report").rglob("*.sql"))
    marts = re.findall(r"(?:from|join) (?:bi|finance|monitoring)\.(\w+)", queries)
    declared = yaml.safe_load((ROOT / "models/marts/bi/reports/_exposure.yml").read_text())
    assert set(declared["exposures"][0]["depends_on"]) == {f"ref('{mart}')" for mart in marts}
