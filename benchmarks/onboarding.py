"""The four files of an operator that moves in: customers, suppliers, bookings, a trial balance."""

from __future__ import annotations

import csv
from collections.abc import Iterator
from datetime import date, timedelta
from decimal import Decimal
from pathlib import Path
from random import Random

CUSTOMERS, SUPPLIERS, BOOKINGS, ACCOUNTS = 12_000, 2_400, 86_000, 120
CUTOVER = date(2024, 12, 31)
_PLACES = [("Vancouver", "CA"), ("Seattle", "US"), ("Zürich", "CH"), ("Leeds", "GB")]

Rows = Iterator[dict[str, object]]


def write(folder: Path) -> dict[str, Path]:
    """Each input's file, in the order in which they can be approved. Always the same bytes."""
    folder.mkdir(parents=True, exist_ok=True)
    random = Random(1)
    tables = {
        "customers": _customers(random),
        "suppliers": _suppliers(random),
        "historical-bookings": _bookings(random),
        "opening-balances": _balances(random),
    }
    return {kind: _save(folder / f"{kind}.csv", rows) for kind, rows in tables.items()}


def _save(path: Path, rows: Rows) -> Path:
    first = next(rows)
    with path.open("w", newline="", encoding="utf-8-sig") as file:
        writer = csv.writer(file)
        writer.writerows([first, first.values()])
        writer.writerows(row.values() for row in rows)
    return path


def _money(cents: int) -> Decimal:
    return Decimal(cents).scaleb(-2)


def _customers(random: Random) -> Rows:
    for number in range(1, CUSTOMERS + 1):
        city, country = random.choice(_PLACES)
        yield {
            "customer_id": f"C{number:05}",
            "first_name": f"Given{number}",
            "last_name": f"Family{number}",
            "email": f"customer{number}@example.com",
            "address_line1": f"{random.randint(1, 999)} Harbour Road, Unit {number % 40}",
            "city": city,
            "country_code": country,
        }


def _suppliers(random: Random) -> Rows:
    for number in range(1, SUPPLIERS + 1):
        city, country = random.choice(_PLACES)
        yield {
            "supplier_id": f"S{number:04}",
            "supplier_name": f"Supplier {number}",
            "supplier_type": random.choice(["hotel", "airline", "coach", "guide"]),
            "city": city,
            "country_code": country,
            "payment_terms_days": random.choice([14, 30, 60]),
            "bank_account": f"{random.randrange(10**10):010}",
        }


def _bookings(random: Random) -> Rows:
    for number in range(1, BOOKINGS + 1):
        booked = CUTOVER - timedelta(days=random.randrange(5 * 365))
        is_cancelled = random.random() < 0.06
        subtotal = 0 if is_cancelled else random.randint(4_000, 250_000)
        tax = subtotal // 20
        yield {
            "booking_id": f"H{number:06}",
            "customer_id": f"C{random.randint(1, CUSTOMERS):05}",
            "supplier_id": f"S{random.randint(1, SUPPLIERS):04}",
            "offering_id": f"tour-{random.randint(1, 60)}",
            "channel_id": random.choice(["web", "phone", "trade"]),
            "booked_date": booked,
            "travel_date": booked + timedelta(days=random.randrange(180)),
            "cancelled_date": booked if is_cancelled else None,
            "guest_count": random.randint(1, 6),
            "currency_code": "USD" if random.random() < 0.1 else "CAD",
            "subtotal_amount": _money(subtotal),
            "tax_amount": _money(tax),
            "total_amount": _money(subtotal + tax),
            "balance_due_amount": _money(subtotal // 2 if random.random() < 0.02 else 0),
        }


def _balances(random: Random) -> Rows:
    amounts = [random.randint(-(10**7), 10**7) for _ in range(ACCOUNTS - 1)]
    for number, cents in enumerate([*amounts, -sum(amounts)]):
        yield {
            "balance_date": CUTOVER,
            "account_code": 1000 + 50 * number,
            "debit_amount": _money(cents) if cents >= 0 else None,
            "credit_amount": _money(-cents) if cents < 0 else None,
        }
