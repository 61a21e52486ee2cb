"""The simulated operator's bank, gateway, rate and BSP files, made from the payments in `raw`.

They have real files' faults: missing references, equal amounts, weekend delays and strangers.
"""

import csv
import random
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import date, datetime, timedelta
from decimal import Decimal
from pathlib import Path
from typing import Any

from loader.demo.simulation import SCRIPTS, ZONE
from loader.warehouse import database

CENT = Decimal("0.01")
BANKED_DAILY = ("Cash", "Debit", "Credit Card Swiper")
BANKED_SINGLY = ("Bank Transfer", "Cheque")
CARDS = ("Credit Card", "Visa", "Mastercard", "Amex")

Row = dict[str, Any]


@dataclass
class Settlements:
    first: date
    last: date
    seed: int = 1
    # For each line's own ID, the IDs of the transactions or the payout that it really settles.
    answers: dict[str, set[str]] = field(default_factory=dict)
    _bank: list[tuple[date, Decimal, str, str, str, str]] = field(default_factory=list)
    _gateway: list[Row] = field(default_factory=list)

    def write(self, connection: database.Connection, folder: Path) -> dict[str, Path]:
        """Returns each input's file."""
        self._random = random.Random(self.seed)
        query = (SCRIPTS / "settled.sql").read_text("utf-8")
        payments = database.rows(connection, query, ZONE.key, self.first, self.last)
        takings: dict[tuple[str, date], list[Row]] = defaultdict(list)
        for payment in payments:
            if payment["method"] in CARDS:
                self._charge(payment)
            elif payment["method"] in BANKED_DAILY:
                takings[payment["method"], payment["paid_date"]].append(payment)
            elif payment["method"] in BANKED_SINGLY:
                self._transfer(payment)
        self._deposit(takings)
        self._pay_out()
        self._others()
        folder.mkdir(parents=True, exist_ok=True)
        (folder / "bank.sta").write_text("\n".join(self._statements()), "utf-8")
        rates: list[Row] = [
            {"date": day, "base": "USD", "quote": "CAD", "rate": f"1.3{day.toordinal() % 40:02}5"}
            for day in self._days()
            if day.weekday() < 5
        ]
        memo = {"memo_number": "6000000001", "memo_type": "ADM", "issue_date": self.last}
        tables = {
            "gateway-settlement": self._gateway,
            "fx-rates": rates,
            "bsp-memos": [memo | {"amount": "45.00"}],
        }
        written = {
            name: _table(folder / f"{name}.csv", rows) for name, rows in tables.items() if rows
        }
        return written | {"bank-statement": folder / "bank.sta"}

    def write_gateway_balance(self, day: date, folder: Path) -> dict[str, Path]:
        """What the gateway's dashboard shows at the end of a day, if it holds anything."""
        held = [
            row["net"]
            for row in self._gateway
            if datetime.fromisoformat(f"{row['created_utc']}Z").astimezone(ZONE).date() <= day
            and date.fromisoformat(row["automatic_payout_effective_at"][:10]) > day
        ]
        row = {"account_type": "gateway", "account_id": "stripe", "currency_code": "CAD"}
        stated = [row | {"balance_date": day, "amount": sum(held)}]
        return {"stated-balances": _table(folder / "stated-balances.csv", stated)} if held else {}

    def _days(self) -> list[date]:
        return [self.first + timedelta(n) for n in range((self.last - self.first).days + 1)]

    def _mention(self, payment: Row, chance: float) -> str:
        reference: str = payment["reference"] or ""
        spellings = [reference, reference.lower(), reference.replace("-", " "), f"inv/{reference}."]
        return self._random.choice(spellings) if self._random.random() < chance else "THANK YOU"

    def _transfer(self, payment: Row) -> None:
        # A transfer shows who sent it. A cheque does not.
        payer = payment["payer"] if payment["method"] == "Bank Transfer" else ""
        text = f"TRANSFER {self._mention(payment, 0.9)} {payer or ''}".strip()
        self._line(payment["paid_date"], (0, 2), payment["amount"], text, payment["id"])

    def _deposit(self, takings: dict[tuple[str, date], list[Row]]) -> None:
        for (_, day), taken in takings.items():
            amount = sum((payment["amount"] for payment in taken), Decimal(0))
            self._line(day, (1, 2), amount, "DEPOSIT", *(payment["id"] for payment in taken))

    def _charge(self, payment: Row) -> None:
        # Some are taken by phone, and keyed into Zaui hours later.
        lag = self._random.randint(1, 40) if self._random.random() < 0.97 else -9_000
        kind = "charge" if payment["amount"] > 0 else "refund"
        at = payment["paid_at"] + timedelta(seconds=lag)
        row = self._transaction(kind, at, payment["amount"], self._mention(payment, 0.75))
        if payment["charged_amount"]:
            row |= {"customer_facing_amount": payment["charged_amount"]}
            row |= {"customer_facing_currency": "usd"}
        self.answers[row["balance_transaction_id"]] = {payment["id"]}
        if kind == "charge" and self._random.random() < 0.01:
            self._transaction("charge", at + timedelta(hours=5), payment["amount"], "Gift shop")
        if kind == "charge" and self._random.random() < 0.002:
            self._transaction("dispute", at + timedelta(hours=1), -payment["amount"], "Chargeback")

    def _transaction(self, kind: str, at: datetime, gross: Decimal, text: str) -> Row:
        card_fee = (gross * Decimal("0.029") + Decimal("0.30")).quantize(CENT)
        fee = {"charge": card_fee, "dispute": Decimal("15.00")}.get(kind, Decimal("0.00"))
        due, number = _working_day(at.date(), 2), len(self._gateway) + 1
        self._gateway.append(
            {
                "balance_transaction_id": f"txn_{number:08}",
                "created_utc": f"{at:%Y-%m-%d %H:%M:%S}",
                "currency": "cad",
                "gross": gross,
                "fee": fee,
                "net": gross - fee,
                "reporting_category": kind,
                "source_id": f"{kind[:2]}_{number:08}",
                "description": text,
                "customer_facing_amount": gross,
                "customer_facing_currency": "cad",
                "automatic_payout_id": f"po_{due:%y%m%d}x",
                "automatic_payout_effective_at": f"{due} 00:00:00",
            }
        )
        return self._gateway[-1]

    def _pay_out(self) -> None:
        payouts: dict[tuple[str, str], Decimal] = defaultdict(Decimal)
        for row in self._gateway:
            payouts[row["automatic_payout_id"], row["automatic_payout_effective_at"]] += row["net"]
        for (payout, due), amount in payouts.items():
            text = f"STRIPE {payout if self._random.random() < 0.5 else 'TRANSFER'}"
            self._line(date.fromisoformat(due[:10]), (0, 1), amount, text, payout)

    def _others(self) -> None:
        for day in self._days():
            if day.day == 15:
                self._line(day, (0, 0), Decimal("-24.50"), "MONTHLY PLAN", code="NCHG")
                self._line(day, (0, 0), Decimal("3.12"), "CREDIT INTEREST")
            if day.day in (1, 20):
                self._line(
                    day, (0, 0), -self._random.randint(90_000, 400_000) * CENT, "MARINA FUEL"
                )

    def _line(
        self,
        day: date,
        delay: tuple[int, int],
        amount: Decimal,
        text: str,
        *settled: str,
        code: str = "NTRF",
        currency: str = "CAD",
    ) -> None:
        if amount and (booked := _working_day(day, self._random.randint(*delay))) <= self.last:
            own = f"X{len(self._bank):08}X"
            self._bank.append((booked, amount, code, own, text, currency))
            if settled:
                self.answers[own] = set(settled)

    def _statements(self) -> Iterable[str]:
        def signed(amount: Decimal, between: str = "") -> str:
            return f"{'D' if amount < 0 else 'C'}{between}{abs(amount):.2f}".replace(".", ",")

        for number, currency in enumerate(sorted({line[-1] for line in self._bank})):
            balance = Decimal(25_000)
            yield from (":20:DEMO", f":25:0041234{5 + number}", ":28C:1/1")
            yield f":60F:{signed(balance, f'{self.first:%y%m%d}{currency}')}"
            for day, amount, code, own, text, paid_in in sorted(self._bank):
                if paid_in == currency:
                    balance += amount
                    yield f":61:{day:%y%m%d%m%d}{signed(amount)}{code}NONREF//{own}\n:86:{text}"
            yield f":62F:{signed(balance, f'{self.last:%y%m%d}{currency}')}\n-"


def _working_day(day: date, later: int) -> date:
    while later or day.weekday() > 4:
        day += timedelta(1)
        later -= bool(later) and day.weekday() < 5
    return day


def _table(path: Path, rows: list[Row]) -> Path:
    with path.open("w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, list(rows[0]))
        writer.writeheader()
        writer.writerows(rows)
    return path
