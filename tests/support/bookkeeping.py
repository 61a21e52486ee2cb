"""Operators who sell in several currencies, and what their books are read with."""

from datetime import UTC, date, datetime, time, timedelta
from decimal import ROUND_HALF_UP, Decimal

from support.packages import Feed, booking, item, payment, tax

JOURNAL = ("--select", "+journal_summary", "missing_rates")
GIFT = "gift_certificate:1"


def cents(amount):
    return amount.quantize(Decimal("0.01"), ROUND_HALF_UP)


def noon(day):
    return f"{day}T12:00:00+00:00"


class Operator:
    """An organization in UTC, with its books in CAD. Tax is 5%."""

    def __init__(self, folder, name):
        self.name, self.bookings, self.changed = name, {}, {}
        self.feed = Feed(folder / f"feed-{name}", name, timeZone="UTC")

    def book(self, key, day, travel, net, currency="USD", offering="activity:1"):
        self.bookings[key] = {"day": day, "currency": currency, "payments": [], "status": "active"}
        self.amend(key, day, travel=travel, net=Decimal(net), offering=offering)

    def amend(self, key, day, **changes):
        self.bookings[key].update(changes, modified=day)
        self.changed[key] = self.bookings[key]

    def pay(self, key, day, amount, **fields):
        """A negative amount is a refund."""
        state, amount = self.bookings[key], Decimal(amount)
        own = {"occurredAt": noon(day), "currencyCode": state["currency"]}
        own["ledgerEntry"] = "credit" if amount > 0 else "debit"
        number = f"{key}-{len(state['payments'])}"
        state["payments"].append((amount, payment(key, number, abs(amount), **own | fields)))
        self.amend(key, day)

    def redeem(self, key, day, amount, **fields):
        self.pay(key, day, amount, transactionMethodName="Gift Certificate", **fields)

    def balance(self, key):
        state = self.bookings[key]
        return state["net"] + cents(state["net"] / 20) - sum(paid for paid, _ in state["payments"])

    def pull(self, project, cursor):
        """Send what has changed, in a package that ends as the day `cursor` begins."""
        rows = {"bookings": [], "booking_items": [], "taxes": [], "booking_transactions": []}
        for key, state in self.changed.items():
            net, gst = state["net"], cents(state["net"] / 20)
            both = {"currencyCode": state["currency"], "taxAmount": gst}
            header = {"subtotalAmount": net, "balanceDueAmount": self.balance(key)}
            header |= {"bookedAt": noon(state["day"]), "bookingStatus": state["status"]}
            header |= {"lastDateModifiedAt": noon(state["modified"])}
            tour = {"offeringId": state["offering"], "travelDate": state["travel"]}
            rows["bookings"].append(
                booking(key, net + gst, bookingReference=f"BK-{key}", **both, **header)
            )
            rows["booking_items"].append(item(key, "1", net, **both, **tour))
            rows["taxes"].append(tax(key, amount=gst))
            rows["booking_transactions"] += [row for _, row in state["payments"]]
        end = datetime.combine(date.fromisoformat(str(cursor)), time(), UTC)
        (self.feed.daily if self.feed.packages else self.feed.bootstrap)(end, **rows)
        self.changed = {}
        project.pull(self.feed, "--name", self.name)


def days(first, last):
    first, last = (date.fromisoformat(str(day)) for day in (first, last))
    return [first + timedelta(n) for n in range((last - first).days + 1)]


def rates(first, last, rate, currency="USD"):
    pair = {"base_currency_code": currency, "quote_currency_code": "CAD", "rate": rate}
    return [{"rate_date": day} | pair for day in days(first, last)]


def balances(project, organization, until, by="account_role", home=True):
    """Debits less credits up to a day, without the zeros."""
    side = "home_" if home else ""
    return dict(
        project.query(
            f"select {by}, sum({side}debit_amount - {side}credit_amount) as net "
            "from finance.journal_lines where organization_id = ? and posting_date <= ? "
            "group by 1 having net != 0",
            organization,
            until,
        )
    )


def close(project, organization, month):
    options = ("--organization", organization, "--accept", "Known open items")
    project.loader("period", "close", month, *options).ok()
