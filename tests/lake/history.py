"""Two loaders with two organizations each, whose numbers collide, in three rounds."""

import json
from datetime import UTC, datetime

from accounting.reading import export
from imports import test_books as books
from imports import test_onboarding as onboarding
from imports import test_screening as screening
from imports import test_travel_marts as travel
from receiver import test_event_lines as events

from support import august, bookkeeping
from support.histories import random_feed
from support.imports import imported, reversed_run
from support.packages import Feed, booking, customer, item, payment, tax

ERASED = customer("007", firstName="Wilhelmina", lastName="Quixotewright")
AWKWARD = [
    customer("8", firstName="=Þóra\u00a0", lastName="O'Neil\n😀", phone="\u00a0+1 (604) 555 x2"),
    customer("s1", lastName="Søren Łukasz D'Ambrowicz"),
    customer("s2", lastName="Dr. Ímre Z.Vorlka"),
    customer("x|9", email="o'neil@example.com\n", addressLine1="a\\b\u2028c"),
]
RATES = """rate_date,base_currency_code,quote_currency_code,rate
    2026-07-10,USD,CAD,1.371234567891 2026-08-01,EUR,USD,1.17 2026-08-01,EUR,CAD,1.6013
    2026-08-01,CAD,JPY,107.3 2026-08-03,GBP,EUR,1.159 2026-08-03,EUR,IDR,19000.000007
    2026-08-31,USD,CAD,1.4025 2026-08-31,CAD,JPY,104.9"""
OLD_BOOKINGS = """booking_id,booked_date,travel_date,total_amount,customer_id,offering_id
    H1,2025-08-01,2025-09-10,12.5,C00002,old a,2025-08-02,,1,, late,2025-08-02,,3,007,"""


def tour(key, day, **fields):
    usual = {"offeringId": "activity:1", "customerId": "007", "channelId": "7", "adults": "3"}
    return item(key, "1", "100", travelDate=day, travelTime="09:30", **usual | fields)


def operator(folder, organization, zone):
    """Three packages. The second empties child sets, and the third leaves the taxes out."""
    feed = Feed(folder, organization, datetime(2026, 9, 2, 7, tzinfo=UTC), timeZone=zone)
    taxed = {"taxAmount": "5", "totalAmount": "105", "balanceDueAmount": "45"}
    converted = {"processedAmount": "123456.123456789012345678", "processedCurrencyCode": "JPY"}
    resold = {"resellerAgentId": "r", "resellerRateAmount": "6.00005", "resellerRate": "0.1"}
    feed.bootstrap(
        bookings=[
            *august.BOOKINGS,
            booking("m", bookedAt="2026-07-10T23:30-0700", **taxed),
            booking("n", bookedAt="2026-08-01 06:59:59.123456789Z", **taxed),
            booking("o", "33.3333", currencyCode="USD", bookingStatus="Confirmed\u00a0"),
            booking("p", "1001", currencyCode="JPY"),
            booking("q", bookingStatus="cancelled", currencyCode="USD", **taxed),
        ],
        booking_items=[
            tour("m", "2026-09-03"),
            tour("n", "2026-09-10"),
            tour("a", "2026-08-05"),
            item("b", "1", offeringId="gift_certificate:1"),
            item("o", "1", "33.3333", offeringId="gift_certificate:1", currencyCode="USD"),
            item("g", "1", customerId="payer"),
            *(item("q", key, "50", currencyCode="USD") for key in "12"),
        ],
        taxes=[tax("m"), tax("n", amount="2.5"), tax("n", amount="2.5"), tax("q")],
        booking_transactions=[
            *august.PAYMENTS,
            payment("m", "1", "60", exchangeRate="107.123456789012345678", **converted | resold),
            payment("q", "1", "60", currencyCode="USD", transactionMethodName="Cash"),
            payment("q", "2", "10", currencyCode="USD", transactionMethodName="Gift Certificate"),
        ],
        customers=[ERASED, *AWKWARD, customer("payer", firstName="Gaston", lastName="Dupré")],
    )
    feed.daily(bookings=[august.BOOKINGS[7], booking("n", bookingStatus="cancelled")])
    last = feed.daily(
        bookings=[booking("m", **taxed), booking("late", "7", bookedAt=books.JULY)],
        booking_items=[tour("m", "2026-09-20", customerId="8")],
    )
    del last.files["taxes.csv"]
    return feed


def remap_revenue(project):
    """An edit that the second loader's closed August must not follow."""
    with (project.folder / "seeds/accounts.csv").open("a") as seed:
        seed.write("2,revenue,activity,4010,Whale Watching\n")


class Loader:
    def __init__(self, project, number, zone):
        self.project, self.number, self.organization = project, number, str(number)
        feeds = project.folder.parent / f"feeds{number}"
        self.feeds = {
            "default": operator(feeds / "own", self.organization, zone),
            "other": random_feed(feeds / "random", number, nights=5),
        }
        with (project.folder / "seeds/accounts.csv").open("a") as seed:
            seed.write("2,clearing,*,1099,Owner's \\ 100% ${float}\n")

    def pull(self, night, names=("default", "other")):
        for name, feed in ((name, self.feeds[name]) for name in names):
            sent = feed.packages[: len(feed.packages) * night // 3]
            self.project.loader("pull", "--source", feed.publish(*sent), "--name", name).ok()

    def imported(self, kind, rows, *options):
        rows = onboarding.table(rows) if isinstance(rows, str) else rows
        return imported(self.project, kind, rows, "--organization", self.organization, *options)

    def first_night(self):
        self.pull(1, ["default"])
        if self.number == 2:  # So that the same file has other numbers in each loader.
            travel.import_all(self.project)
            told = "\n".join(map(json.dumps, events.LATE + events.EARLY))
            (file := self.project.folder / "events.jsonl").write_text(told)
            self.imported("gateway-events", file)
        else:
            listed = [{"id": key, "name": name} for key, name, *_ in screening.OWN[:9]]
            listed.append({"id": "q", "name": "QUIXOTEWRIGHT, Wilhelmína"})
            imported(self.project, "watchlist", listed, "--set", "list_name=own")
        self.pull(1)
        journal = self.imported("manual-journal", books.entry("early", "2026-05-20", "30.00"))
        opening = self.imported("opening-balances", books.opening(books.FIRST_OPENING))
        statement = self.imported("bank-statement", august.EARLY)
        self.mistakes = [journal, opening, statement] if self.number == 1 else [journal, statement]
        self.imported("gateway-settlement", august.CHARGES)
        self.imported("bank-statement", [*august.EARLY[:3], *august.LATE])
        self.imported("customers", "customer_id,customer_name C00002,Imported 007,Quixotewright")
        self.imported("historical-bookings", OLD_BOOKINGS)
        self.imported("fx-rates", RATES)

    def second_night(self):
        """It starts from a built warehouse."""
        bookkeeping.close(self.project, self.organization, "2026-08")
        for target in ["xero", "d365-finance"][: self.number]:
            export(self.project, target, self.organization)
        self.pull(2)
        for run in self.mistakes:
            reversed_run(self.project, run)

    def third_night(self):
        """Only the first loader reopens its months and takes new opening balances."""
        self.pull(3)
        if self.number == 1:
            reopen = ["reopen", "2026-07", "--reason", "Wrong", "--organization", "1"]
            self.project.loader("period", *reopen).ok()
            self.imported("opening-balances", books.opening(books.SECOND_OPENING))
        match = {"action": "match", "record_key": f"{self.number}|payment|j|j1|1"}
        self.imported("matches", [match | {"line_key": f"{self.number}{august.key(7, 890)[1:]}"}])
        (file := self.project.folder / "statement.sta").write_text(august.statement(1, 100, 12, 11))
        self.imported("bank-statement", file, "--post-forward")
        for kind, rows in LATER_IMPORTS.items():
            self.imported(kind, rows)

    def erase(self):
        whom = ["--customer", "007", "--organization", self.organization]
        self.project.loader("erase", *whom, "--yes").ok()


LATER_IMPORTS = {
    "suppliers": "supplier_id,supplier_name,country_code S,Lodge,us",
    "commission-rules": "supplier_id,commission_percent,valid_from S,12.5,2025-01-01",
    "net-rates": "supplier_id,product,net_amount,valid_from S,twin,80,2025-01-01",
    "supplier-statement": "supplier_id,line_date,amount,booking_reference S,2026-08-09,9,bk-c100",
    "arc-report": """document_number,issue_date,transaction_code,record_locator,total_amount
        0141234567890,2026-08-03,TKTT,BK-B100,80.00 0141234567891,2026-08-02,TKTT,,100.00""",
    "bsp-memos": """memo_number,memo_type,issue_date,amount,related_document_number
        0146000000001,ADM,2026-08-20,12.00,0141234567890""",
    "credit-limits": "customer_id,credit_limit,effective_date 8,50,2026-01-01 8,20,",
    "customer-status": "customer_id,status 8,blocked",
    "tax-rules": "tax_name,rate_percent,valid_from GST,5,2000-01-01",
    "vat-receipts": """tax_name,period_start,period_end,filed_reference,tax_amount
        GST,2026-07-01,2026-07-31,R1,5.25""",
}
