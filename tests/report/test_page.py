from support.operators import MARKUP

REVIEW = "Bookings to review"
ODD = f"Odd {MARKUP}"
ABOUT = "\N{ALMOST EQUAL TO}\N{NO-BREAK SPACE}"


def test_every_view_fits_a_phone_with_no_error_and_no_request(browser, reported):
    path = reported.data / "report.html"
    page = browser.open(path, width=360)
    assert len(page.charts()) == 6
    for organization in page.options("organization"):
        page.choose(organization=organization)
        assert page.run("return document.documentElement.scrollWidth <= innerWidth")
        hidden = "x => x.parentElement.tagName != 'DETAILS' && x.scrollWidth > x.clientWidth"
        assert not page.run(f"return [...document.querySelectorAll('.scroll')].some({hidden})")
        assert not {"None", "NaN", "undefined", "cursor", "bootstrap"} & set(page.text().split())
    assert page.errors() == []
    assert page.requests() == [path.as_uri()]


def test_headlines_compare_twelve_whole_months_with_the_twelve_before(page):
    tiles = page.tiles()
    assert "Booked 16 Aug 2025 to 15 Aug 2026" in page.text()
    assert tiles["Net sales, CAD"] == ["1,550.30", "▲ 55.0% from 1,000.00"]
    assert tiles["Bookings"] == ["3", "▲ 200.0% from 1"]
    assert tiles["Guests"] == ["6", "▲ 200.0% from 2"]


def test_drawn_figures_equal_the_marts(page, reported):
    for event, mart, day in [
        ("booking", "daily_sales", "booked_date"),
        ("travel", "daily_travel_sales", "travel_date"),
    ]:
        monthly = reported.query(
            f"select strftime({day}, '%b %Y'), sum(net_sales_amount) from bi.{mart} "
            "where organization_id = '1' and currency_code = 'CAD' "
            f"and {day} between '2025-08-16' and '2026-08-15' group by all order by min({day})"
        )
        title = f"Net sales by {event} month"
        written = [(month, now) for month, _, now in page.table(title) if now != "0.00"]
        assert written == [(month, f"{amount:,.2f}") for month, amount in monthly]
        drawn = [amount for amount in page.charts()[title]["This period"] if amount]
        assert drawn == [float(amount) for _, amount in monthly]
    figures = ["1,550.30", "1,000.00", "▲ 55.0%", "100.0%", "6"]
    assert page.table("Offerings")[0] == ["Whales", *figures]
    assert page.table("Channels") == [["Website", *figures], ["Total", *figures]]
    assert page.charts()["Channel mix"]["Website"][-3:] == [1200.20, 0, 300.10]


def test_debts_are_listed_by_age_with_their_references(page):
    assert page.table("The largest debts, by age") == [
        ["Over 90 days overdue: 2 bookings", "", "", "1,050.00"],
        ["ID last year", "10 Sep 2025", "340", "1,000.00"],
        ["ID later last year", "10 Sep 2025", "340", "50.00"],
        ["31 to 60 days overdue: 1 booking", "", "", "1,200.20"],
        ["ID behind", "10 Jul 2026", "37", "1,200.20"],
        ["Not yet due: 1 booking", "", "", "300.10"],
        ["ID ahead", "10 Sep 2026", "", "300.10"],
    ]


def test_paper_has_every_currency_and_each_charts_figures(page):
    printed = page.printed()
    assert "Net sales, USD" in printed and "Sep 2025 0.00 1,050.00" in printed
    assert "Net sales, USD" not in page.tiles() and len(page.charts()) == 6


def test_a_dark_screen_gets_a_dark_page(browser, reported):
    background = "return getComputedStyle(document.body).backgroundColor"
    page = browser.open(reported.data / "report.html", scheme="dark")
    assert page.run(background) == "rgb(15, 24, 27)" and len(page.charts()) == 6


def test_pace_is_against_the_same_point_last_year_and_marks_estimates(page):
    title = "On the books for the months ahead"
    assert page.table(title)[1] == ["Sep 2026", f"{ABOUT}1,000.00", "300.10"]
    assert page.tiles()["Booked for the months ahead, CAD"][1].endswith("estimated")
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
    assert len(page.table("Net sales by booking month")) == 13
    assert page.tiles()["Net sales, CAD"][0] == "10.00"
    assert "1 booking with no date" in page.text()
    assert ["Missing or implausible booked date", "Review", "far", "2"] in page.table(REVIEW)


def test_names_stay_text_in_headings_tables_legends_and_tooltips(page):
    page.choose(organization=ODD)
    assert page.run("return document.querySelector('h1').textContent") == ODD
    assert page.table("Offerings")[0][0] == MARKUP
    [tip] = page.run("""
        const chart = Object.values(Chart.instances).find(c => c.canvas.ariaLabel == 'Channel mix');
        chart.tooltip.setActiveElements([{datasetIndex: 0, index: 12}], {x: 0, y: 0});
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
    assert "Nothing was sold in this period." in page.text()


def test_an_unknown_agent_is_no_alarm_but_a_failed_package_is(page):
    assert page.table(REVIEW) == [["Unknown agent", "Expected", "ahead", "1"]]
    assert "failed" not in "".join(page.banner())
    page.choose(organization=ODD)
    failed = ["16 Aug 2026, 00:00", "Failed (VALUE_INVALID)"]
    assert page.table("Recent updates from Zaui")[0][:2] == failed
    assert page.banner()[0] == "bad"
    assert page.banner()[2].startswith("Fetching bookings from Zaui failed on")
