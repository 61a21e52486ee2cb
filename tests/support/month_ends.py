"""Organizations with an August to close, in one project. The cursor is on 3 September."""

import openpyxl

from support.imports import imported, submit
from support.packages import Feed, booking, customer, item, payment, tax
from support.stories import midnight

FORMULA, GIFT = "=1+1", "gift_certificate:1"


def sale(key, net, booked, travel, paid=(), currency="CAD", offering="activity:1", **fields):
    """A booking with 5% GST. `paid` has the day, amount and method of each payment."""
    gst, own = net * 5 // 100, {"currencyCode": currency}
    amounts = {"taxAmount": gst, "totalAmount": net + gst, "bookingReference": f"HB-{key}"}
    amounts["balanceDueAmount"] = net + gst - sum(amount for _, amount, _ in paid)
    times = {"bookedAt": f"{booked}T10:00:00-07:00"}
    line = {"offeringId": offering, "travelDate": travel, "customerId": "1"}
    return {
        "bookings": [booking(key, net, **own | amounts | times | fields)],
        "booking_items": [item(key, "1", net, **own | line)],
        "taxes": [tax(key, amount=gst) | own],
        "booking_transactions": [
            payment(key, f"{key}-{day}", amount, **own, occurredAt=f"{day}T10:00:00-07:00")
            | {"transactionMethodName": method}
            for day, amount, method in paid
        ],
    }


def together(*sales):
    rows = {name: [row for each in sales for row in each.get(name, [])] for name in sales[0]}
    return rows | {"customers": [customer("1")]}


def journal(day, amount, debit, credit):
    own = {"journal_id": f"{day} {debit}", "posting_date": day}
    return [
        own | {"account_code": debit, "amount": amount},
        own | {"account_code": credit, "amount": -amount},
    ]


def statement(balance, *lines):
    rows = []
    for day, text, amount in lines:
        balance += amount
        rows.append({"Date": day, "Description": text, "Amount": amount, "Balance": balance})
    return rows


def dollar_rates():
    days = [(f"2026-08-{day:02}", "1.36" if day < 21 else "1.40") for day in range(1, 32)]
    days += [(f"2026-09-{day:02}", "1.40") for day in range(1, 4)]
    return [{"date": day, "base": "USD", "quote": "CAD", "rate": rate} for day, rate in days]


LAST_YEAR = sale("old", 2000, "2025-07-03", "2025-07-10", [("2025-07-03", 2100, "Cash")])
TRIP = sale("81001", 500, "2026-08-03", "2026-08-20", [("2026-08-03", 525, "Cheque")])
BOOKINGS = {
    "clean": together(
        LAST_YEAR,
        TRIP,
        sale("late", 300, "2026-07-03", "2026-07-10", [("2026-09-02", 315, "Cash")]),
        sale("ahead", 100, "2026-08-30", "2026-10-15", [("2026-08-30", 105, "Cheque")]),
        sale("dollars", 500, "2026-08-04", "2026-10-15", currency="USD", bookingReference=FORMULA),
        sale("gift", 200, "2025-08-05", "", [("2025-08-05", 210, "Cash")], offering=GIFT),
        sale("used", 40, "2026-08-06", "2026-08-07", [("2026-08-06", 42, "Gift Certificate")]),
    ),
    "messy": together(
        LAST_YEAR,
        TRIP,
        sale("short", 100, "2026-08-03", "2026-08-20", balanceDueAmount=43),
        sale("over", 100, "2026-08-10", "2026-08-20", balanceDueAmount=167),
        sale("unseen", 200, "2026-08-12", "2026-08-20", [("2026-08-12", 210, "Cheque")]),
        sale(
            "kept", 400, "2026-08-03", "2026-10-20", [("2026-08-03", 420, "Credit Card")],
            bookingStatus="cancelled", cancelledAt="2026-08-05T10:00:00-07:00",
        ),
        {"taxes": [tax("of no booking")]},
    ),
    "blocked": together(
        LAST_YEAR,
        sale("dollars", 500, "2026-08-04", "2026-10-15", currency="USD"),
        sale("odd", 100, "2026-08-03", "2026-08-20", [("2026-08-03", 105, "Shells")]),
        sale("free", 100, "2026-08-03", "2026-08-20", [("2026-08-03", 105, "Discount")]),
    ),
    "cutover": together(
        LAST_YEAR,
        sale("spring", 1000, "2026-04-03", "2026-04-10", [("2026-04-03", 1050, "Cash")]),
        sale("lost", 100, "2026-04-03", "2026-04-10", balanceDueAmount=0),
        TRIP,
    ),
    "abroad": together(
        sale("81002", 100, "2026-07-30", "2026-07-30", [("2026-07-30", 105, "Cheque")], "USD"),
        sale("gift", 60, "2026-07-30", "", currency="USD", offering=GIFT),
    ),
    "gap": together(TRIP),
}  # fmt: skip
OPENING = {"1005": 5000, "4000": -1200, "6500": 300, "3900": -4100}


def make(project):
    """The organization `blocked` has no account for `discount` or `retained_earnings`."""
    seed = project.folder / "seeds/accounts.csv"
    lines = seed.read_text().splitlines()
    own = [line for line in lines if line.startswith((",discount,", ",retained_earnings,"))]
    lines = [line for line in lines if line not in own]
    lines += [name + line for name in BOOKINGS if name != "blocked" for line in own]
    seed.write_text("\n".join(lines) + "\n")

    for name, rows in BOOKINGS.items():
        feed, options = Feed(project.folder / "feeds" / name, name, midnight(9, 3)), []
        if name == "gap":
            feed.bootstrap(end=midnight(8, 10), **rows)
            project.pull(feed, "--name", name)
            options = ["--bootstrap", "p2"]
        feed.bootstrap(end=midnight(9, 3), **rows)
        project.pull(feed, "--name", name, *options)
    feed.daily(bookings=[booking("bad", "much")])
    assert project.loader("pull", "--source", feed.publish(), "--name", "gap").status == 1

    def take(name, kind, rows, *options):
        return imported(project, kind, rows, "--organization", name, *options)

    cheque = ("2026-08-06", "CHEQUE HB-81001", 525)
    take("clean", "fx-rates", dollar_rates())
    take("clean", "bank-statement", statement(1000, cheque, ("2026-08-31", "SERVICE CHARGE", -5)))
    take("clean", "manual-journal", journal("2025-12-31", 70, "6230", "1005"))
    project.configure("[permissions]\nself_approval = true\n")
    own = submit(
        project,
        "manual-journal",
        journal("2026-08-15", 100, "2210", "1005"),
        "--organization",
        "clean",
    )
    project.loader("approve", own.json["runs"][0]["run_id"], "--yes").ok()
    submit(
        project,
        "manual-journal",
        journal("2026-09-15", 9, "6230", "1005"),
        "--organization",
        "clean",
    )

    deposits = statement(0, cheque, ("2026-08-08", "JANE DOE", 77))
    take("messy", "bank-statement", deposits, "--set", "positive_is=in")
    take("messy", "fx-rates", [*dollar_rates(), dollar_rates()[0] | {"base": "EUR", "rate": -1}])
    take("messy", "manual-journal", journal("2025-12-31", 30, "7777", "1005"))
    take("messy", "manual-journal", journal("2026-08-15", 11, "4000", "1200"))
    take("messy", "manual-journal", journal("2026-08-15", 13, "1975", "1005"))
    submit(
        project,
        "manual-journal",
        journal("2026-08-16", 9, "6230", "1005"),
        "--organization",
        "messy",
    )

    types = {
        "1005": "Bank",
        "4000": "Income",
        "6500": "Overhead",
        "3900": "Equity",
        "2210": "Income",
    }
    take(
        "cutover",
        "chart-of-accounts",
        [{"code": c, "name": t, "type": t} for c, t in types.items()],
    )
    balances = [{"account_code": code, "amount": amount} for code, amount in OPENING.items()]
    take("cutover", "opening-balances", [row | {"balance_date": "2026-07-31"} for row in balances])
    take("clean", "tax-rules", [{"tax_name": "gst", "rate_percent": 5, "valid_from": "2020-01-01"}])
    take("gap", "bank-statement", statement(0, cheque))
    project.loader("balance", "main", "2026-08-31", "600", "--organization", "gap").ok()

    take("abroad", "fx-rates", dollar_rates())
    at_home = [{"account_code": "1005", "amount": 1300}, {"account_code": "3900", "amount": -1300}]
    take("abroad", "opening-balances", [row | {"balance_date": "2026-07-31"} for row in at_home])
    dollars = statement(1000, ("2026-08-06", "CHEQUE HB-81002", 105), ("2026-08-31", "FUEL", -5))
    take("abroad", "bank-statement", dollars, "--set", "currency_code=USD")
    project.build()


def period(project, command, organization, *options, month="2026-08"):
    return project.loader("period", command, month, "--organization", organization, *options)


def sheets(file):
    """Each sheet's table, without the heading above it or the header."""
    tables = {}
    for sheet in openpyxl.load_workbook(file):
        rows = list(sheet.values)
        tables[sheet.title] = rows[[any(row) for row in rows].index(False) + 2 :]
    return tables
