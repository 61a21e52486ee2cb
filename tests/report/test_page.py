from support.operators import MARKUP

ODD = f"Odd {MARKUP}"
ABOUT = "\N{ALMOST EQUAL TO}\N{NO-BREAK SPACE}"


def test_every_view_fits_a_phone_with_no_error_and_no_request(browser, reported):
    path = reported.data / "report.html"
    page = browser.open(path, width=360)
    assert len(page.charts()) == 6
    for organization in page.options("organization"):
        page.choose(organization=organization)
        assert page.run("return document.documentElement.scrollWidth <= innerWidth")
        assert not {"None", "NaN", "undefined"} & set(
            page.text().replace("None waiting", "").split()
        )
    assert page.errors() == []
    assert page.requests() == [path.as_uri()]


def test_headlines_compare_the_same_dates_of_both_years(page):
    tiles = page.tiles()
    assert tiles["Net sales, CAD"] == ["1,500.30", "▲ 50.0% from 1,000.00"]
    assert tiles["Bookings"] == ["2", "▲ 100.0% from 1"]
    assert tiles["Guests"] == ["4", "▲ 100.0% from 2"]


def test_drawn_figures_equal_the_marts(page, reported):
    for event, mart, day in [
        ("booking", "daily_sales", "booked_date"),
        ("travel", "daily_travel_sales", "travel_date"),
    ]:
        monthly = reported.query(
            f"select strftime({day}, '%b %Y'), sum(net_sales_amount) from bi.{mart} "
            "where organization_id = '1' and currency_code = 'CAD' "
            f"and {day} between '2025-09-01' and '2026-08-15' group by all order by min({day})"
        )
        title = f"Net sales by {event} month"
        written = [(month, now) for month, _, now in page.table(title) if now != "0.00"]
        assert written == [(month, f"{amount:,.2f}") for month, amount in monthly]
        drawn = [amount for amount in page.charts()[title]["Last 12 months"] if amount]
        assert drawn == [float(amount) for _, amount in monthly]
    assert page.table("Top offerings")[0] == ["Whales", "4", "1,500.30", "100.0%"]
    assert page.charts()["Channel mix"]["Website (100.0%)"][-3:] == [1200.20, 0, 300.10]
    assert page.table("Balances due")[:2] == [
        ["Travelled, not fully paid", "3", "2,250.20"],
        ["Travel still ahead", "1", "300.10"],
    ]


def test_pace_is_against_the_same_point_last_year_and_marks_estimates(page):
    title = "On the books for the months ahead"
    assert page.table(title)[1] == ["Sep 2026", f"{ABOUT}1,000.00", "300.10"]
    assert page.tiles()["Booked for future travel, CAD"][1].endswith("estimated")
    fills = page.run("""
        const chart = Object.values(Chart.instances).find(c => c.canvas.ariaLabel.startsWith('On'));
        return chart.data.datasets.map(d => d.backgroundColor[1] instanceof CanvasPattern);
    """)
    assert fills == [True, False]


def test_cancelled_and_removed_items_are_told_apart(page):
    assert page.table("Cancelled and removed items")[-1] == ["Aug 2026", "40.00", "15.00"]


def test_each_currency_stands_alone_and_is_never_rounded(page):
    assert page.options("currency") == ["CAD", "USD"]
    page.choose(currency="USD")
    assert page.tiles()["Net sales, USD"][0] == "77.125"
    page.choose(organization=ODD, currency="no currency")
    assert page.tiles()["Net sales, no currency"][0] == "900,719,925,474.0993"


def test_null_and_wild_dates_are_counted_but_do_not_stretch_the_charts(page):
    page.choose(organization=ODD)
    assert len(page.table("Net sales by booking month")) == 12
    assert page.tiles()["Net sales, CAD"][0] == "10.00"
    assert "3 bookings, with net sales of 70.00" in page.text()
    assert "1 booking with no date" in page.text()
    assert ["Missing or implausible booked date", "Review", "2"] in page.table("Data quality")


def test_names_stay_text_in_headings_tables_legends_and_tooltips(page):
    page.choose(organization=ODD)
    assert page.run("return document.querySelector('h1').textContent") == ODD
    assert page.table("Top offerings")[0][0] == MARKUP
    [tip] = page.run("""
        const chart = Object.values(Chart.instances).find(c => c.canvas.ariaLabel == 'Channel mix');
        chart.tooltip.setActiveElements([{datasetIndex: 0, index: 11}], {x: 0, y: 0});
        return chart.tooltip.body[0].lines;
    """)
    assert "</script><img" in tip and tip.endswith("10.00 CAD")
    assert page.run("return [document.images.length, document.scripts.length]") == [0, 2]
    assert page.errors() == []


def test_one_booking_is_drawn_and_none_is_explained(page):
    page.choose(organization="Single")
    assert page.tiles()["Net sales, CAD"] == ["5.00", "No figure for the year before"]
    assert "Net sales by booking month" in page.charts()
    page.choose(organization="Void")
    assert page.charts() == {}
    assert "No sales in the last 12 months." in page.text()


def test_an_unknown_agent_is_no_alarm_but_a_failed_package_is(page):
    assert page.table("Data quality") == [["Unknown agent", "Expected", "1"]]
    assert page.tiles()["Findings to review"][0] == "0"
    assert page.tiles()["Recent packages not loaded"][0] == "0"
    page.choose(organization=ODD)
    assert page.table("Recent packages")[0][::2] == ["p2", "Failed: VALUE_INVALID"]
    assert page.tiles()["Recent packages not loaded"][1].startswith("Needs attention")
