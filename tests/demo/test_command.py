import json
import re

import pytest
from report.browsing import chromium
from selenium.webdriver.support.wait import WebDriverWait

from support.packages import Feed, booking
from support.product import Product

pytestmark = pytest.mark.slow


@pytest.fixture(scope="session")
def demoed(shared):
    """A real project in which the demo ran, with every setting pointing at the real data."""

    def make(folder):
        real, feed = Product(folder), Feed(folder / "feed")
        feed.bootstrap(bookings=[booking("real")])
        real.pull(feed)
        before = {path: path.read_bytes() for path in real.data.iterdir()}
        env = {"LOADER_DATA_DIR": str(real.data), "LOADER_SOURCE": str(feed.folder)}
        env |= {"LOADER_PUBLISH_DIR": str(folder / "bi"), "DBT_TARGET_PATH": str(folder / "dbt")}
        result = real.loader("demo", "--size", 300, "--nights", 2, env=env).ok()
        assert {path: path.read_bytes() for path in real.data.iterdir()} == before
        (folder / "stdout").write_text(result.stdout)

    return shared("demoed", make)


def printed(folder, label):
    lines = (folder / "stdout").read_text().splitlines()
    [path] = [line.removeprefix(label).strip() for line in lines if line.startswith(label)]
    return folder / path


@pytest.mark.dbt
def test_the_demo_builds_in_its_own_folder_whatever_the_environment_says(demoed):
    assert {path.name for path in demoed.iterdir()} == {"data", "demo", "feed", "stdout"}
    assert "CAD" in (demoed / "stdout").read_text()
    demo = Product(demoed / "demo")
    assert printed(demoed, "Published:") == demo.data / "published/marts.duckdb"
    counted = "select count(*) >= 300 from bi.fct_bookings"
    assert demo.query(counted, file="published/marts.duckdb") == [(True,)]
    assert set(demo.statuses().values()) - {"no-op"} == {"success", "pass"}


@pytest.mark.dbt
def test_the_demo_ends_with_a_report_that_draws_offline(demoed):
    path = printed(demoed, "Report:")
    with chromium() as browser:
        assert {"Net sales by booking month", "Channel mix"} <= set(browser.open(path).charts())
        assert (browser.errors(), browser.requests()) == ([], [path.as_uri()])


@pytest.mark.dbt
def test_the_demo_ends_with_a_whole_lineage_site_that_draws_offline(demoed):
    path = printed(demoed, "Lineage:")
    manifest = json.loads(path.with_name("manifest.json").read_text("utf-8"))
    assert manifest["nodes"]["model.bridgehead.daily_sales"]["compiled_code"]
    with chromium() as browser:
        wait = WebDriverWait(browser.open(path).driver, 60)
        browser.run("location.hash = '#!/exposure/exposure.bridgehead.report'")
        wait.until(lambda _: "booking_pace" in browser.text())
        browser.run("location.hash = '#!/model/model.bridgehead.balances_due?g_v=1'")
        wait.until(lambda _: "age_band" in browser.text())
        nodes = """return [...document.querySelectorAll('div')]
            .find(element => element._cyreg)?._cyreg.cy.nodes().map(node => node.id()) ?? []"""
        wait.until(lambda _: "exposure.bridgehead.report" in browser.run(nodes))
        # dbt's own page asks the disk for icons under names that it has not filled in.
        icon = re.compile(r"^file:\S*(getIcon|favicon)|load URL file:\S*getIcon")
        assert [error for error in browser.errors() if not icon.search(error)] == []
        assert [url for url in browser.requests() if not icon.search(url)] == [path.as_uri()]


def test_the_demo_refuses_a_folder_that_is_not_its_own(product, feed):
    feed.bootstrap(bookings=[booking("real")])
    product.pull(feed)
    assert product.loader("demo", "--dir", ".").status == 2

    (product.folder / ".bridgehead-demo").touch()
    assert product.loader("demo", "--dir", ".").status == 2
    assert product.query("select bookingId from raw.bookings") == [("real",)]
