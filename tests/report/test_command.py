import re
import shutil
from dataclasses import replace
from datetime import UTC, datetime

import duckdb
import pytest
import yaml

from loader.outputs.report import page, selections
from support.product import ROOT


@pytest.fixture
def built(reported, product):
    shutil.copytree(reported.data, product.data)
    (product.data / "report.html").unlink()
    return product


def read(project, at):
    how = selections.ReportContext(at, is_published_copy=False, late_after_hours=6)
    with duckdb.connect(str(project.data / "warehouse.duckdb"), read_only=True) as connection:
        return selections.read(connection, how, optional={}), how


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


def test_the_reconciliation_marts_are_optional(built):
    built.execute("drop schema finance cascade")
    built.loader("report").ok()
    assert "no bank, gateway or supplier lines" in (built.data / "report.html").read_text("utf-8")


def test_a_missing_mart_is_a_coded_error(built):
    built.execute("drop schema monitoring cascade")
    assert built.loader("report", "--json").json["error"]["code"] == "BUILD_REQUIRED"
    assert not (built.data / "report.html").exists()


@pytest.mark.parametrize(("hour", "verdict"), [(12, "On time"), (14, "Late")])
def test_the_cursor_is_late_once_the_next_package_is_overdue(built, hour, verdict):
    found, how = read(built, datetime(2026, 8, 17, hour, tzinfo=UTC))
    assert f">{verdict}</b> · loaded up to 16 Aug 2026, 07:00 UTC" in page.render(found[:1], how)


def test_fifty_namesakes_stay_apart_in_a_small_page(built, browser):
    [coast, *_], how = read(built, datetime.now(UTC))
    many = [
        replace(coast, organization=coast.organization | {"organization_id": str(number)})
        for number in range(50)
    ]
    path = built.folder / "many.html"
    assert path.write_bytes(page.render(many, how).encode()) < 2_000_000
    browser.open(path).choose(organization="Coast (49)")
    assert len(browser.charts()) == 6

    path.write_bytes(page.render([], how).encode())
    assert "Nothing is loaded yet" in browser.open(path).text()
    assert browser.errors() == []


def test_the_exposure_names_exactly_the_marts_that_the_page_reads():
    queries = "".join(path.read_text() for path in (ROOT / "loader/outputs/report").rglob("*.sql"))
    marts = re.findall(r"(?:from|join) (?:bi|finance|monitoring)\.(\w+)", queries)
    declared = yaml.safe_load((ROOT / "models/marts/bi/reports/_exposure.yml").read_text())
    assert set(declared["exposures"][0]["depends_on"]) == {f"ref('{mart}')" for mart in marts}
