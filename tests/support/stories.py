"""Handwritten package histories. Each is one organization of the warehouse in tests/models."""

from datetime import UTC, date, datetime, time, timedelta
from decimal import Decimal as D

from loader.landing.datasets import DATASETS
from support.packages import Feed, booking, customer, item, payment, tax


def at(day):
    return f"2026-{day}T10:00:00-07:00"


def midnight(month, day):
    return datetime(2026, month, day, 7, tzinfo=UTC)


def header(key, subtotal, gst="0", due="0", changed="07-10", **fields):
    amounts = {"taxAmount": gst, "totalAmount": D(subtotal) + D(gst), "balanceDueAmount": due}
    times = {"bookedAt": at("07-10"), "lastDateModifiedAt": at(changed)}
    return booking(key, subtotal, **amounts | times | fields)


def paid(key, amount, day="07-10", method="Credit Card", **fields):
    own = {"occurredAt": at(day), "transactionMethodName": method}
    return payment(key, f"{key}-{day}-{method}", amount, **own | fields)


def tour(key, amount, day="08-15", **fields):
    return item(key, "1", amount, offeringId="activity:1", travelDate=f"2026-{day}", **fields)


def child_sets(folder):
    """Children that shrink, repeat, return and are left out."""
    feed = Feed(folder, "sets")
    twins = {"booking_items": [item("twins")] * 2, "taxes": [tax("twins")] * 2}
    many = [item("big", str(number)) for number in range(20_000)]
    keys = ["shrinks", "still", "returns", "big", "kept"]
    late = booking("late", "100", bookedAt="2026-08-31T23:30:00-07:00")
    feed.bootstrap(
        bookings=[*(booking(key, "100") for key in keys), late],
        booking_items=[
            *(item("shrinks", key) for key in "abc"),
            *(item(key, key) for key in ("still", "returns", "kept")),
            *many,
        ],
        taxes=[tax("shrinks"), tax("shrinks", "PST"), tax("still"), tax("kept")],
        customers=[customer("007", phone="555-0100"), customer("7")],
    )

    feed.daily(
        bookings=[booking("shrinks"), booking("twins"), booking("big")],
        booking_items=[item("shrinks", "b"), *twins["booking_items"], *many],
        taxes=twins["taxes"],
    )

    stamp = {"lastDateModifiedAt": "2026-08-03T00:00:00Z"}
    feed.daily(
        bookings=[booking("twins"), booking("returns"), booking("tie", "1.00", **stamp)], **twins
    )
    feed.daily(
        bookings=[booking("returns"), booking("tie", "19.99", **stamp)],
        booking_items=[item("returns", "returns", offeringId="unknown"), item("still", "orphan")],
        booking_transactions=[payment("tie", exchangeRate="0.01233")],
        customers=[customer("007")],
    )
    feed.daily(bookings=[booking("shrinks")])
    without_taxes = feed.daily(bookings=[booking("kept")])
    del without_taxes.files["taxes.csv"]
    feed.daily()
    return feed


def books(folder):
    """The manual's booking, and one booking of each other kind."""
    feed = Feed(folder, "1", start=midnight(7, 11))
    deposit, rest = paid("manual", "210"), paid("manual", "315", "07-20")
    abroad = {"processedAmount": "73.1234", "processedCurrencyCode": "USD"}
    feed.bootstrap(
        bookings=[
            header("manual", "400", "20", due="210"),
            header("gift", "150"),
            header("mixed", "100", due="25"),
            header("resold", "200"),
            header("abroad", "100"),
            header("odd", "100", "12", due="50"),
            header("moved", "80", due="80"),
            header("off", "60", due="60"),
        ],
        booking_items=[
            tour("manual", "400"),
            item("gift", "1", "150", offeringId="gift_certificate:1"),
            item("mixed", "1", "100", offeringId="merchandise_product:1", channelId="7"),
            *(tour(key, amount, "12-01") for key, amount in (("resold", "200"), ("abroad", "100"))),
            tour("odd", "90", "12-01"),
            tour("moved", "80", "07-11", channelId="7"),
            tour("off", "60"),
        ],
        taxes=[tax("manual", amount="20"), tax("odd", amount="5"), tax("odd", amount="5")],
        booking_transactions=[
            deposit,
            paid("gift", "150", method="Cash"),
            paid("mixed", "65", method="Gift Certificate"),
            paid("mixed", "10", method="Discount"),
            paid("mixed", "25", method="Override - Pay Later"),
            paid("mixed", "25", transactionStatus="pending"),
            paid("mixed", "25", method="Cash", transactionStatus="failed"),
            paid("resold", "200", method="Voucher", resellerAgentId="9", resellerRateAmount="40"),
            paid("abroad", "100", exchangeRate="0.731234", **abroad),
            paid("odd", "60", transactionStatus="pending"),
        ],
    )
    feed.daily(
        end=midnight(7, 21),
        bookings=[
            header("manual", "500", "25", changed="07-20"),
            header("moved", "80", due="80", changed="07-12"),
            header("off", "0", changed="07-15", bookingStatus="cancelled"),
        ],
        booking_items=[
            tour("manual", "500"),
            tour("moved", "80", "08-03", channelId="7"),
            tour("off", "60"),
        ],
        taxes=[tax("manual", amount="25")],
        booking_transactions=[deposit, rest],
    )

    feed.daily(end=midnight(9, 1))

    feed.daily(
        end=midnight(9, 3),
        bookings=[header("manual", "400", "20", changed="09-02")],
        booking_items=[tour("manual", "400")],
        taxes=[tax("manual", amount="20")],
        booking_transactions=[deposit, rest, paid("manual", "105", "08-30", ledgerEntry="debit")],
    )
    return feed


def gaps(folder):
    """An amended payment, missing values, and a second bootstrap after a gap."""
    feed = Feed(folder, "gaps", start=midnight(7, 11))
    card, abroad = paid("amended", "100"), {"processedAmount": "30.755", "currencyCode": "USD"}
    feed.bootstrap(
        bookings=[
            header("amended", "100"),
            header("gap", "50", due="50"),
            header("dinars", "30.755", currencyCode="KWD"),
            header("bare", "70", due="", currencyCode=""),
            header("off", "0", bookingStatus="cancelled"),
        ],
        booking_items=[tour("gap", "50", "08-20"), tour("bare", "70"), tour("off", "60")],
        booking_transactions=[card, paid("dinars", "100", processedCurrencyCode="KWD", **abroad)],
    )
    feed.daily(
        end=midnight(8, 3),
        bookings=[header("amended", "100", changed="08-02")],
        booking_transactions=[card | {"transactionMethodName": "Visa"}],
    )
    feed.bootstrap(
        end=midnight(9, 15),
        bookings=[header("gap", "50", due="50", changed="09-10")],
        booking_items=[tour("gap", "50", "08-20")],
        booking_transactions=[paid("gap", "50", "09-10", transactionStatus="mystery")],
    )

    return feed


def life(folder):
    """One booking whose second line is removed, restored and cancelled."""
    feed = Feed(folder, "life")
    whales = {"offeringId": "activity:1", "adults": "2", "travelDate": "2026-08-20"}
    kayak = {"offeringId": "activity:2", "adults": "1", "travelDate": "2026-08-21"}
    made = {"bookedAt": "2026-07-01T09:00:00-07:00"}
    both = [item("b", "1", **whales), item("b", "2", "50", **kayak)]
    feed.bootstrap(
        bookings=[booking("b", "150", **made), booking("odd", "10", bookingStatus="Limbo")],
        booking_items=[*both, item("odd", "3", "9", offeringId="pass:7", travelDate="9999-12-31")],
        taxes=[tax("odd", amount="1")],
        booking_transactions=[
            payment("odd", "t", "50000", processedAmount="67500.01", exchangeRate="1.35"),
            payment("odd", "u", "50000", processedAmount="67500", exchangeRate="1.35"),
        ],
        offerings=[{"offeringId": "activity:1", "offeringName": "Whales"}],
    )
    feed.daily(bookings=[booking("b", **made)], booking_items=both[:1])

    feed.daily(bookings=[booking("b", "150", **made)], booking_items=both)
    feed.daily(
        bookings=[booking("b", "100", **made)],
        booking_items=[
            both[0] | {"travelDate": "2026-08-25"},
            both[1] | {"itemStatus": "cancelled"},
        ],
    )
    feed.daily(
        offerings=[{"offeringId": key, "offeringName": "Orcas"} for key in ("activity:1", "pass:7")]
    )
    return feed


def undated(folder):
    """A bank transfer with a zero date, which is sent twice."""
    feed = Feed(folder, "undated")
    undated = {"occurredAt": "0000-00-00 00:00:00", "transactionMethodName": "Bank Transfer"}
    rows = {
        "bookings": [booking("1", bookingReference="BK-A100", balanceDueAmount="0")],
        "booking_transactions": [payment("1", "t1", **undated)],
    }
    feed.bootstrap(**rows)
    feed.daily()
    feed.daily(**rows)
    return feed


def flawless(folder):
    """One row in every dataset, and nothing that a data test could warn of."""
    feed = Feed(folder, "flawless")
    feed.bootstrap(
        bookings=[booking("1", taxAmount="5", totalAmount="105", balanceDueAmount="5")],
        booking_items=[item("1", "1", customerId="1", offeringId="1", travelDate="2026-08-02")],
        taxes=[tax("1")],
        booking_transactions=[payment("1", "1")],
        customers=[customer("1")],
        offerings=[{"offeringId": "1"}],
        price_codes=[{"priceCodeId": "1"}],
        channels=[{"channelId": "1"}],
        agents=[{"agentId": "1"}],
    )
    feed.daily()
    return feed


def holds(folder):
    """Bookings that end unsold or cancelled while Zaui leaves their lines and taxes standing."""
    feed = Feed(folder, "holds", start=midnight(7, 11))

    def rows(*headers):
        keys = [row["bookingId"] for row in headers]
        return {
            "bookings": headers,
            "booking_items": [tour(key, "100", "07-15", adults="2") for key in keys],
            "taxes": [tax(key) for key in keys],
            "booking_transactions": [paid(key, "30") for key in keys if key != "cleared"],
        }

    feed.bootstrap(**rows(header("lapsed", "100", "5", due="75", bookingStatus="ON_HOLD")))
    feed.daily(
        end=midnight(7, 21),
        **rows(
            header("lapsed", "100", "5", due="75", changed="07-12", bookingStatus="EXPIRED"),
            header("refused", "100", "5", due="75", bookingStatus="REJECTED"),
            header("cleared", "100", "5", due="0", bookingStatus="EXPIRED"),
            header("restated", "0", due="-30", bookingStatus="EXPIRED"),
            header("fee", "100", "5", due="75", bookingStatus="CANCELLED"),
        ),
    )
    return feed


def _distinct_value(number, column):
    return {
        "integer": 100 + number,
        "money": D(1000 + number),
        "precise": D(number) / 8 + 2000,
        "date": date(2026, 3, 1) + timedelta(number),
        "time": time(number // 60, number % 60, 7),
        "timestamp": datetime(2026, 7, 1, tzinfo=UTC) + timedelta(minutes=number),
        "boolean": True,
    }.get(column.type, f"value {number}")


_LINKING = {"bookingId", "organizationId", "timeZone", "currencyCode"}
# By dataset and column: a value that no other column has.
DISTINCT_VALUES = {
    (name, header): _distinct_value(number, column)
    for number, (name, header, column) in enumerate(
        (name, header, column)
        for name, dataset in DATASETS.items()
        for header, column in dataset.columns.items()
        if not column.personal and header not in _LINKING
    )
}


def every_column(folder):
    """A booking with a value in every column, and one with two sailings on a day."""
    rows = {name: {"bookingId": "full", "currencyCode": "CAD"} for name in DATASETS}
    for (name, header), value in DISTINCT_VALUES.items():
        rows[name][header] = value.isoformat() if isinstance(value, datetime) else value
    feed = Feed(folder, "columns", **rows.pop("organization"))
    sent = {name: [row] for name, row in rows.items()}
    # Only a line of the lead customer, that is no option and is not cancelled, has guests.
    counted = {"customerSequence": 1, "parentLineItemId": "", "cancelledAt": "", "bookingId": "c"}
    sailing = {"offeringId": "activity:1", "travelDate": "2026-08-20"}
    sent["bookings"] += [booking("b"), booking("c")]
    sent["booking_items"] += [
        rows["booking_items"] | counted,
        item("b", "1", adults="2", children="1", travelTime="09:30", **sailing),
        item("b", "2", adults="1", serviceStartAt="2026-08-20T21:00:00Z", **sailing),
        item("b", "lunch", adults="2", parentLineItemId="1"),
    ]
    feed.bootstrap(**sent)
    return feed
