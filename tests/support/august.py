"""One operator's August of payments, bank lines and gateway lines, built once for all tests."""

from datetime import UTC, datetime

from support.imports import imported, reversed_run
from support.packages import Feed, booking, customer, item, payment
from support.product import Product

GATEWAY, BANK = "gateway-settlement", "bank-statement"


def paid(key, amount, day, at="12:00", method="Credit Card", **fields):
    when = f"2026-08-{day:02}T{at}:00-07:00"
    return payment(key[0], key, amount, occurredAt=when, transactionMethodName=method, **fields)


PAYMENTS = [
    paid("a1", "100.00", 3),
    paid("a2", "40.00", 4, ledgerEntry="debit"),
    paid("b1", "100.00", 3, "15:00"),
    paid("c1", "77.00", 3, "09:00"),
    paid("d1", "77.00", 3, "10:00"),
    paid("e1", "500.00", 5, method="Bank Transfer"),
    paid("f1", "250.00", 5, method="Bank Transfer"),
    paid("g1", "300.00", 7, method="Bank Transfer"),
    paid("h1", "20.00", 7, method="Cash"),
    paid("i1", "35.00", 7, method="Cash"),
    paid("j1", "900.00", 6, method="Bank Transfer"),
    paid("k1", "60.00", 6, method="Bank Transfer"),
]
BOOKINGS = [booking(key, bookingReference=f"BK-{key}100") for key in "abcdefghijkl"]


def charge(key, gross, fee, at, text="", kind="charge"):
    own = {"transaction_id": key, "line_type": kind, "gross_amount": gross, "fee_amount": fee}
    usual = {"gateway": "stripe", "payout_id": "po_first", "payout_date": "2026-08-06"}
    return own | usual | {"created_at": f"2026-08-{at}:20-07:00", "narrative": text}


def line(day, amount, text, account="main"):
    own = {"entry_date": f"2026-08-{day:02}", "amount": amount, "narrative": text}
    return own | {"account_id": account}


CHARGES = [
    charge("t1", "100.00", "3.00", "03T12:00", "Order bk a100"),
    charge("t2", "100.00", "3.00", "03T15:00"),
    charge("t3", "77.00", "2.00", "03T20:00"),
    charge("t4", "-40.00", "0.00", "04T12:00", "Refund (BK-A100)", "refund"),
]
EARLY = [line(6, "229.00", "STRIPE"), line(6, "750.00", "INV BK-E100, BK-F100")]
EARLY += [line(7, "890.00", "Wire, less fee"), line(7, "-5.00", "Bank fee")]
LATE = [line(7, "-5.00", "Bank fee"), line(7, "60.00", "BK-L100")]
LATE += [
    line(10, "300.00", "TRANSFER G DUPRE"),
    line(10, "55.00", "DEPOSIT"),
    line(11, "-80.00", "Rent"),
]


def statement(number, opening, day, *amounts):
    def marked(amount, between=""):
        return f"{'D' if amount < 0 else 'C'}{between}{abs(amount)},00"

    lines = "".join(f":61:2608{day}{marked(a)}NTRFNONREF\n:86:TICKET\n" for a in amounts)
    return (
        f":20:S\n:25:9001\n:28C:{number}\n:60F:{marked(opening, f'2608{day}CAD')}\n{lines}"
        f":62F:{marked(opening + sum(amounts), f'2608{day}CAD')}\n-\n"
    )


def key(day, amount):
    return f"1|bank|MAIN|CAD|2026-08-{day:02}|{amount}.0000|1"


def august(shared, blank_project, stage):
    """The project at one stage. Copy it before you change it.

    `first` has the month built and published. In `second` the month is closed, and decisions, a
    package and a reversal have followed. `refreshed` is `second` with its journal built again.
    """

    def make(folder):
        project = blank_project.copy(folder / "second")
        feed = Feed(folder / "feed", start=datetime(2026, 9, 2, 7, tzinfo=UTC))
        feed.bootstrap(
            bookings=BOOKINGS,
            booking_transactions=PAYMENTS,
            booking_items=[item("g", "g1", "0", customerId="7")],
            customers=[customer("7", firstName="Gaëlle", lastName="Dupré")],
        )
        project.pull(feed)
        imported(project, GATEWAY, CHARGES)
        early = imported(project, BANK, [*EARLY, EARLY[-1]])
        imported(project, BANK, [EARLY[2], LATE[0], *LATE])
        parts = [
            statement(1, 100, 12, 11),
            statement(2, 111, 12, 11),
            statement(9, 100, 12, 11, 11),
        ]
        for number, text in enumerate(parts):
            (file := folder / f"{number}.sta").write_text(text)
            imported(project, BANK, file)
        ticket = {"document_number": "0141234567890", "issue_date": "2026-08-03"}
        sale = {"transaction_code": "TKTT", "record_locator": "BK-B100", "total_amount": "80.00"}
        imported(project, "arc-report", [ticket | sale])
        memo = {"memo_number": "0146000000001", "memo_type": "ADM", "issue_date": "2026-08-20"}
        related = {"amount": "12.00", "related_document_number": "0141234567890"}
        imported(project, "bsp-memos", [memo | related])
        imported(project, "suppliers", [{"supplier_id": "S", "supplier_name": "Inn"}])
        bill = {"supplier_id": "S", "line_date": "2026-08-09", "amount": "100.00"}
        imported(project, "supplier-statement", [bill | {"booking_reference": "bk-c100"}, bill])
        project.build()
        project.loader("publish").ok()
        project.copy(folder / "first")

        project.execute(
            "insert into ops.period_closes select 1, '1', '2026-08-31', max(load_id) from ops.loads"
        )
        decisions = [
            {"line_key": key(10, 300), "action": "unmatch"},
            {"line_key": key(11, -80), "action": "ignore"},
            {"line_key": key(7, 890), "action": "match", "record_key": "1|payment|j|j1|1"},
            {
                "line_key": "1|gateway|stripe|t3",
                "action": "match",
                "record_key": "1|payment|c|c1|1",
            },
        ]
        imported(project, "matches", decisions)
        # Zaui lags the bank, so this package matches a line that is dated after its cursor.
        imported(project, BANK, [line(1, "7.00", "BK-L100", "late") | {"entry_date": "2026-09-09"}])
        late = paid("l1", "7.00", 31, method="Cheque")
        feed.daily(bookings=[BOOKINGS[7], BOOKINGS[11]], booking_transactions=[late])
        project.pull(feed)
        reversed_run(project, early)
        marts = ("--select", "+journal_lines", "+reconciliation_exceptions")
        project.build(*marts, "--indirect-selection", "cautious")
        refreshed = project.copy(folder / "refreshed")
        refreshed.dbt("run", "--full-refresh", "--select", "+journal_lines").ok()

    folder = shared("reconciled", make)
    return Product(folder / stage)
