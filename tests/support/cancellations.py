"""One organization whose bookings are cancelled in every way that Zaui might report it.

Unless a case says otherwise, it sells a tour for 1,000 with GST of 50 and PST of 70, and is paid by
card on 10 July. It is cancelled on 15 July.
"""

from decimal import Decimal as D
from itertools import product

from support.packages import Feed, item, tax
from support.six_decimals import paid as net_of
from support.six_decimals import together
from support.stories import at, header, midnight, paid, tour

CARD = "Credit Card"
# What is kept, and whether Zaui restates the header, cancels the lines and clears the balance.
WAYS = {
    "-".join(map(str, way)): way
    for way in product([0, 224], ["restated", "left"], ["cancelled", "active"], ["0", "due"])
}


def refund(key, amount, day="07-15", method=CARD, **fields):
    return paid(key, amount, day, method, ledgerEntry="debit", **fields)


def version(key, payments, lines=None, subtotal="1000", taxed="120", due="due", **fields):
    """The rows of a booking. Its balance follows from its header and payments, unless given."""
    due = D(subtotal) + D(taxed) - net_of(payments) if due == "due" else due
    usual = [tour(key, "1000", "12-01", taxAmount="120", adults="2")]
    return {
        "bookings": [header(key, subtotal, taxed, due, **fields)],
        "booking_items": usual if lines is None else lines,
        "taxes": [tax(key, "GST", "50"), tax(key, "PST", "70")],
        "booking_transactions": payments,
    }


def cancelled(key, payments, lines=None, changed="07-15", **fields):
    status = {"bookingStatus": "cancelled", "cancelledAt": at("07-15"), "changed": changed}
    return version(key, payments, lines, **status | fields)


def _way(key, kept, totals, line_status, due):
    payments = [paid(key, "1120"), refund(key, str(1120 - kept))]
    line = tour(key, "1000", "12-01", taxAmount="120", adults="2", itemStatus=line_status)
    restated = {"subtotal": str(kept * 100 // 112), "taxed": str(kept * 12 // 112)}
    return cancelled(key, payments, [line], due=due, **restated if totals == "restated" else {})


def _others():
    def kept(key, amount):
        return [paid(key, "1120"), refund(key, str(1120 - amount))]

    thirds = [item("thirds", str(n), amount) for n, amount in enumerate(["333", "333", "334"])]
    gift = item("gift", "2", "400", offeringId="gift_certificate:1", itemStatus="cancelled")
    fee = item("fee", "2", "200", offeringId="merchandise_product:1")
    resold = {"resellerAgentId": "9", "resellerRateAmount": "200"}
    yen = cancelled("yen", [], [tour("yen", "1000", currencyCode="JPY")], currencyCode="JPY")
    yen["booking_transactions"] = [paid("yen", "100", currencyCode="JPY")]
    yen["bookings"][0]["balanceDueAmount"] = "1020"
    return [
        yen,
        cancelled("thirds", kept("thirds", 100), thirds),
        cancelled("gift", kept("gift", 560), [tour("gift", "600", itemStatus="cancelled"), gift]),
        cancelled("fee", kept("fee", 224), [tour("fee", "800", itemStatus="cancelled"), fee]),
        cancelled("no lines", kept("no lines", 224), []),
        cancelled("unpaid", []),
        cancelled("overpaid", [paid("overpaid", "1200")]),
        cancelled("overrefunded", kept("overrefunded", -30)),
        cancelled("zeroed", [paid("zeroed", "1120")], subtotal="0", taxed="0", due="0"),
        cancelled("redeemed", [paid("redeemed", "112", method="Gift Certificate")]),
        cancelled(
            "discounted",
            [paid("discounted", "112", method="Discount"), paid("discounted", "1120")],
        ),
        cancelled(
            "resold",
            [
                paid("resold", "1120", method="Voucher", **resold),
                refund("resold", "1120", method="Voucher"),
            ],
        ),
        cancelled("unexplained", [], due="896"),
    ]


def cancellations(folder):
    feed = Feed(folder, "cancellations", start=midnight(7, 11))
    late = [paid("late", "1120")]
    silent = [paid("silent", "1120"), refund("silent", "896")]
    back = [paid("back", "112", method="Discount"), paid("back", "224")]
    changing = {"late": late, "silent": silent[:1], "back": back}
    sold = {key: [paid(key, "1120")] for key in WAYS} | changing
    feed.bootstrap(**together([version(key, payments) for key, payments in sold.items()]))

    ways = [_way(key, *way) for key, way in WAYS.items()]
    again = [cancelled("late", late), cancelled("silent", silent), cancelled("back", back)]
    feed.daily(end=midnight(7, 16), **together([*ways, *again, *_others()]))

    # A refund arrives by itself, and a booking is reinstated.
    refunded = cancelled("late", [*late, refund("late", "1120", "07-20")], changed="07-20")
    feed.daily(end=midnight(7, 21), **together([refunded, version("back", back, changed="07-20")]))

    without = feed.daily(end=midnight(7, 26), **cancelled("silent", silent, changed="07-25"))
    del without.files["booking_transactions.csv"]
    return feed
