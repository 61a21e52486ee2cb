"""One built project, which the tests of the report and of exports share.

It has an ordinary organization, one with odd data, one with one booking, one with none, and one
with taxes, a payment and text that looks like a formula.
"""

import shutil
from datetime import UTC, datetime

from support.packages import Feed, booking, customer, item, payment, tax
from support.product import Product

MARKUP = '</script><img src=x onerror="hit=1">'


def sale(key, amount, booked, travel, currency="CAD", **fields):
    own = {"bookedAt": booked and f"{booked}T12:00:00-07:00", "currencyCode": currency}
    line = {"travelDate": travel, "adults": "2", "currencyCode": currency, "customerId": "1"}
    line |= {"offeringId": "activity:1", "channelId": "1"}
    return booking(key, amount, **own), item(key, f"{key}a", amount, **line | fields)


def rows(*sales):
    return {"bookings": [b for b, _ in sales], "booking_items": [i for _, i in sales]}


def names(offering, channel):
    return {
        "offerings": [{"offeringId": "activity:1", "offeringName": offering}],
        "channels": [{"channelId": "1", "channelName": channel}],
        "customers": [customer("1")],
    }


def feeds(folder, start):
    coast = Feed(folder / "coast", "1", start, organizationName="Coast")
    kept = sale("ahead", "300.10", "2026-08-01", "2026-09-10", commissionedAgentId="77")
    first = rows(
        kept,
        sale("behind", "1200.20", "2026-06-01", "2026-07-10"),
        sale("last year", "1000.00", "2025-08-01", "2025-09-10"),
        sale("later last year", "50.00", "2025-08-20", "2025-09-10"),
        sale("dollars", "77.125", "2026-08-01", "2026-09-10", "USD"),
    )
    cancelled = {"itemStatus": "cancelled", "travelDate": "2026-09-10"}
    lost = item("ahead", "b", "40.00", **cancelled)
    first["booking_items"] += [lost, item("ahead", "c", "15.00")]
    coast.bootstrap(**first, **names("Whales", "Website"))
    coast.daily(bookings=[kept[0]], booking_items=[kept[1], lost])

    odd = Feed(folder / "odd", "2", start, organizationName=f"Odd {MARKUP}")
    oddities = rows(
        sale("plain", "10.00", "2026-08-01", "2026-09-10"),
        sale("undated", "20.00", "", ""),
        sale("far", "40.00", "9999-12-30", "9999-12-31"),
        sale("huge", "900719925474.0993", "2026-08-01", "2026-09-10", ""),
    )
    odd.bootstrap(**oddities, **names(MARKUP, MARKUP))
    odd.daily(bookings=[booking("bad", "much")])

    single = Feed(folder / "single", "3", start, organizationName="Single")
    single.bootstrap(**rows(sale("1", "5.00", "2026-08-01", "2026-08-02")))
    void = Feed(folder / "void", "4", start, organizationName="Void")
    void.bootstrap()
    whale = Feed(folder / "whale", "5", start, organizationName="Whale")
    whale.bootstrap(
        bookings=[
            booking("007", "100.10", bookingReference="=1+1", balanceDueAmount="-5.25"),
            booking("8", "20.00", currencyCode="USD"),
        ],
        booking_items=[
            item("007", "1", "100.10", customerId="1"),
            item("8", "2", "20.00", currencyCode="USD"),
        ],
        taxes=[tax("007")],
        booking_transactions=[payment("007", "t1", "105.35")],
        customers=[customer("1")],
    )
    return {"coast": coast, "odd": odd, "single": single, "void": void, "whale": whale}


def built(shared, blank_project):
    """Copy it before running a command in it."""

    def make(folder):
        project = blank_project.copy(folder)
        for name, feed in feeds(folder / "feeds", datetime(2026, 8, 15, 7, tzinfo=UTC)).items():
            done = project.loader("pull", "--source", feed.publish(), "--name", name)
            assert (done.status != 0) == (name == "odd"), done.output
        project.build()
        for name in ("compiled", "run"):  # Hundreds of files that each copy can do without.
            shutil.rmtree(project.folder / "target" / name)

    return Product(shared("operators", make))


def reported(shared, blank_project):
    """The same project, published and reported too. Copy it before running a command in it."""

    def make(folder):
        project = built(shared, blank_project).copy(folder)
        project.loader("publish").ok()
        project.loader("report").ok()

    return Product(shared("reported", make))
