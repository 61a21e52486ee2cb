"""The demo's bank and gateway files, with the faults that make matching hard.

The shares below are guesses at a careless public. They were set before any rule was run on them.
"""

from __future__ import annotations

from collections import defaultdict
from datetime import date, timedelta
from decimal import Decimal

from loader.demo.settlements import CENT, Row, Settlements

# This share of the lines never comes, and a stranger's line of the same amount comes instead.
STRANGERS = 0.05
# How a transfer gives the booking's reference, and who sends it.
REFERENCES = {"whole": 62, "digits": 6, "swapped": 4, "wrong digit": 4, "cut": 4, "none": 20}
PAYERS = {"guest": 55, "initial": 15, "surname first": 10, "relative": 10, "employer": 10}
IN_PARTS, NET_OF_A_FEE, LATE, BANKED_WITH_THE_NEXT = 0.05, 0.01, 0.05, 0.10
OTHER_FIRST_NAMES = ("WANDA", "YUSUF", "ZELDA", "KASIMIR", "RUTH", "VIKTOR")
FIRMS = ("NORTHWIND LTD", "TAX OFFICE REFUND", "HARBOUR INSURANCE", "CITY GRANTS DIRECT DEPOSIT")


class HardYear(Settlements):
    def _happens(self, chance: float) -> bool:
        return self._random.random() < chance

    def _one_of(self, weights: dict[str, int]) -> str:
        return self._random.choices(list(weights), list(weights.values()))[0]

    def _reference(self, payment: Row) -> str:
        whole, at = payment["reference"] or "KP-000000", self._random.randint(-4, -2)
        return {
            "whole": self._mention(payment, 1),
            "digits": whole.partition("-")[2],
            "swapped": whole[: at - 1] + whole[at] + whole[at - 1] + whole[at + 1 :],
            "wrong digit": whole[:at] + str(self._random.randrange(10)) + whole[at + 1 :],
            "cut": whole[:-2],
            "none": self._random.choice(["", "TOUR", "DEPOSIT FOR JULY", "BALANCE"]),
        }[self._one_of(REFERENCES)]

    def _payer(self, payment: Row, kind: str) -> str:
        given, _, surname = (payment["payer"] or "UNKNOWN GUEST").partition(" ")
        return {
            "guest": f"{given} {surname}",
            "initial": f"{given[0]} {surname}",
            "surname first": f"{surname}, {given}",
            "relative": f"{self._random.choice(OTHER_FIRST_NAMES)} {surname}",
            "employer": "LAKESIDE ENGINEERING INC",
        }[kind]

    def _stranger(self, payment: Row) -> str:
        """A stranger may share the guest's surname, and quotes a number of their own."""
        name = self._random.choice([*FIRMS, self._payer(payment, "relative")])
        return f"TRANSFER INV {self._random.randrange(10**6):06} {name}"

    def _parts(self, amount: Decimal, chance: float) -> list[Decimal]:
        if not self._happens(chance):
            return [amount]
        share = self._random.choice(["0.5", "0.3333", "0.25", "0.6"])
        part = (amount * Decimal(share)).quantize(CENT)
        parts = [part] * (2 if share == "0.3333" else 1)
        return [*parts, amount - sum(parts)]

    def _transfer(self, payment: Row) -> None:
        day, amount, currency = payment["paid_date"], payment["amount"], "CAD"
        if self._happens(STRANGERS):
            return self._line(day, (0, 2), amount, self._stranger(payment))
        if payment["charged_amount"]:
            # It reaches the account in dollars, or is changed at Zaui's rate or at the bank's.
            at_the_bank = (amount * Decimal("0.985")).quantize(CENT)
            amount, currency = self._random.choice(
                [(payment["charged_amount"], "USD"), (amount, "CAD"), (at_the_bank, "CAD")]
            )
        if amount > 100 and self._happens(NET_OF_A_FEE):
            amount -= 15
        for part in self._parts(amount, IN_PARTS):
            payer = self._payer(payment, self._one_of(PAYERS))
            text = f"TRANSFER {self._reference(payment)} {payer}"
            if payment["method"] == "Cheque" and self._happens(0.5):
                text = f"CHEQUE {self._random.randrange(1000):03}"
            delay = (3, 15) if self._happens(LATE) else (0, 2)
            self._line(day, delay, part, text, payment["id"], currency=currency)
        return None

    def _deposit(self, takings: dict[tuple[str, date], list[Row]]) -> None:
        banked: dict[tuple[str, date], list[Row]] = defaultdict(list)
        for (method, day), taken in takings.items():
            following = method, day + timedelta(1)
            waits = method == "Cash" and following in takings
            if self._happens(STRANGERS):
                amount = sum((payment["amount"] for payment in taken), Decimal(0))
                self._line(day, (1, 2), amount, self._stranger(taken[0]))
            elif waits and self._happens(BANKED_WITH_THE_NEXT):
                banked[following] += taken
            else:
                banked[method, day] += taken
        super()._deposit(banked)

    def _charge(self, payment: Row) -> None:
        kind, at = "charge" if payment["amount"] > 0 else "refund", payment["paid_at"]
        if self._happens(STRANGERS):
            # Another till uses the gateway. Within minutes, no rule could tell its sale from ours.
            minutes = self._random.choice([-1, 1]) * self._random.randint(20, 1_200)
            self._transaction(kind, at + timedelta(minutes=minutes), payment["amount"], "Sale")
            return
        # Some are taken by phone, and keyed into Zaui hours later. Some are shared between cards.
        lag = -self._random.randint(900, 20_000) if self._happens(0.03) else 0
        dollars = payment["charged_amount"]
        for part in self._parts(payment["amount"], 0 if dollars else 0.005):
            lag += self._random.randint(1, 40)
            is_converted = dollars and self._happens(0.7)
            gross = (part * Decimal("0.99")).quantize(CENT) if is_converted else part
            text = self._mention(payment, 0.75)
            row = self._transaction(kind, at + timedelta(seconds=lag), gross, text)
            if is_converted:
                row |= {"customer_facing_amount": dollars, "customer_facing_currency": "usd"}
            self.answers[row["balance_transaction_id"]] = {payment["id"]}
