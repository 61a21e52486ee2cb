"""Bookings with six decimals whose figures add up exactly, so any finding about them is false."""

import random
from decimal import Decimal

from support.packages import Feed, booking, item, payment, tax

ZERO_DATES = ["0000-00-00", "0000-00-00 00:00:00", "0000-00-00T00:00:00.000Z"]
# One dollar in rupiah. It would turn a rounding of the amount into a large difference.
RATE = Decimal("12034.5")
LARGEST = Decimal("999999999999.999999")


def amount(rng):
    """Whole cents, exact halves, thirds, and amounts that round to nothing."""
    cents = Decimal(rng.randrange(-2_000, 30_000)).scaleb(-2)
    rest = rng.choice([0, 0, 50, 50, 49, 3_333, 9_999, rng.randrange(10_000)])
    return cents * rng.choice([0, 1, 1, 1, 1]) + Decimal(rest).scaleb(-6)


def balanced(key, lines, taxes, transactions, **header):
    """The rows of a booking whose header is worked out from its children."""
    subtotal = sum(
        Decimal(line["subtotalAmount"])
        for line in lines
        if line["itemStatus"] == "active" and line["customerSequence"] == "1"
    )
    taxed = sum(Decimal(row["amount"]) for row in taxes)
    balance = subtotal + taxed - paid(transactions)
    figures = {"subtotalAmount": subtotal, "taxAmount": taxed, "balanceDueAmount": balance}
    figures = {name: f"{Decimal(figure):f}" for name, figure in figures.items()}
    return {
        "bookings": [booking(key, f"{Decimal(subtotal + taxed):f}", **figures, **header)],
        "booking_items": lines,
        "taxes": taxes,
        "booking_transactions": transactions,
    }


def paid(transactions):
    return sum(
        abs(Decimal(row["amount" if row["currencyCode"] == "CAD" else "processedAmount"]))
        * (1 if row["ledgerEntry"] == "credit" else -1)
        for row in transactions
        if row["transactionStatus"] == "completed"
    )


def together(bookings):
    return {name: [row for rows in bookings for row in rows[name]] for name in bookings[0]}


def _version(rng, key, transactions):
    """New lines and taxes. The booking keeps its earlier transactions, and may gain more."""

    def transaction(signed, **fields):
        number = len(transactions)
        fields["ledgerEntry"] = "credit" if signed >= 0 else "debit"
        fields["occurredAt"] = f"2026-07-01T12:{number:02}:00Z"
        if rng.random() < 0.1:
            fields["occurredAt"] = rng.choice(ZERO_DATES)
        if rng.random() < 0.3:
            fields |= {"processedCurrencyCode": "IDR", "exchangeRate": str(RATE)}
            fields["processedAmount"] = f"{abs(signed) * RATE:f}"
        size = abs(signed) * rng.choice([1, 1, -1])
        transactions.append(payment(key, f"t{number}", f"{size:f}", **fields))

    lines = [
        item(
            key,
            rng.choice(["", f"line{number}"]),
            f"{amount(rng):f}",
            itemStatus=rng.choice(["active"] * 4 + ["cancelled"]),
            customerSequence=rng.choice("11112"),
            travelDate=rng.choice(["2026-08-01", "2026-08-04", "2026-12-01", *ZERO_DATES[:2]]),
        )
        for number in range(rng.randrange(6))
    ]
    taxes = []
    for line in lines:
        if line["itemStatus"] == "active" and line["customerSequence"] == "1":
            line["taxAmount"] = f"{amount(rng):f}"
            taxes.append(tax(key, rng.choice(["GST", "PST", ""]), line["taxAmount"]))
    for _ in range(rng.randrange(3)):
        status = rng.choice(["completed"] * 3 + ["failed"])
        transaction(amount(rng) * rng.choice([1, 1, -1]), transactionStatus=status)
    if rng.random() < 0.5:
        [header] = balanced(key, lines, taxes, transactions)["bookings"]
        transaction(Decimal(header["balanceDueAmount"]))
    header = {"bookingStatus": rng.choice(["confirmed"] * 3 + ["cancelled"])}
    if rng.random() < 0.1:
        header["bookedAt"] = rng.choice(ZERO_DATES)
    return balanced(key, lines, taxes, rng.sample(transactions, len(transactions)), **header)


def _manuals_example():
    thirds = [item("example", key, "33.333333") for key in "123"]
    thirds[0]["taxAmount"] = "12.000100"
    taxes = [tax("example", "GST", "5.000050"), tax("example", "PST", "7.000050")]
    payments = [payment("example", "1", "50.00"), payment("example", "2", "62.000099")]
    return balanced("example", thirds, taxes, payments)


def _converted():
    """Paid in another currency. Zaui's balance uses the converted amounts to six decimals."""
    payments = [payment("converted", "0", "0.000050")]
    for number, dollars in enumerate(["33.334449", "33.334449", "33.324951"], 1):
        processed = {"processedAmount": dollars, "processedCurrencyCode": "CAD"}
        payments.append(payment("converted", str(number), "25", currencyCode="USD", **processed))
    return balanced("converted", [item("converted", "1")], [], payments)


def _largest():
    """Sums of these overflow the type of each. Its figures add up, all the same."""
    lines = [
        item("largest", str(number), f"{LARGEST * sign:f}")
        for number, sign in enumerate([1, 1, -1])
    ]
    payments = [
        payment("largest", str(number), f"{LARGEST:f}", ledgerEntry=entry)
        for number, entry in enumerate(["credit", "credit", "debit"])
    ]
    return balanced("largest", lines, [], payments)


def balanced_feed(folder, name, seed, nights):
    """Its last night sends every booking again, with each file's rows in another order."""
    rng, feed = random.Random(seed), Feed(folder, name)
    transactions = {str(key): [] for key in range(60)}
    latest = {"example": _manuals_example(), "converted": _converted(), "largest": _largest()}
    feed.bootstrap(**together(list(latest.values())))
    for _ in range(nights - 1):
        keys = rng.sample(sorted(transactions), 25)
        sent = {key: _version(rng, key, transactions[key]) for key in keys}
        feed.daily(**together(list(sent.values())))
        latest |= sent
    again = together(list(latest.values()))
    feed.daily(**{name: rng.sample(rows, len(rows)) for name, rows in again.items()})
    return feed
