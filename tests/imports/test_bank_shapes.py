"""One true statement, written in shapes that are combined at random, is never misread."""

import csv
import io
import os
import random
from dataclasses import dataclass
from datetime import date, timedelta
from decimal import Decimal

import pytest

from loader.base.errors import LoaderError
from loader.imports.questions import Unanswered
from loader.landing import kinds
from support.reading import Stager, connection

SEEDS = int(os.environ.get("BANK_SHAPE_SEEDS", "40"))
NAMES = ["Alder Tours", "Ida Rask", "Kelp Kayaks", "Quay Fuel", "Pine Print", "Ola Brenn"]
BALANCE_TEXTS = [
    ("Opening balance", "Balance carried forward"),
    ("Saldo de abertura", "Saldo do dia"),
    ("Alkutila", "Tilanne"),
]
MARKS = [("+", "-"), ("income", "expense"), ("CR", "DR"), ("Bij", "Af")]


@dataclass
class Entry:
    day: date
    text: str
    # What the balance changed by, and the fee that is in that.
    net: Decimal
    fee: Decimal
    currency: str
    balance: Decimal


@dataclass
class Shape:
    is_card: bool
    amounts: str
    fees: str | None
    balances: str | None
    order: str
    idle: str | None
    currency: str

    @property
    def is_owed(self):
        return self.is_card and self.amounts != "swapped"


def shape_of(chance):
    is_card = chance.random() < 0.3
    balances = chance.choice([None, "each", "each", "each", "day's last", "day's end", "rows"])
    amounts = ["signed", "signed", "columns", "marks", "turned"]
    amounts += ["unsigned", "swapped"] * (balances == "each" and not is_card)
    amounts = chance.choice([each for each in amounts if each != "turned" or is_card])
    has_fees = amounts in ("signed", "columns", "marks") and chance.random() < 0.4
    fees = chance.choice(["extra", "included", *["net"] * (amounts == "signed")])
    idle = chance.choice([None, None, "pending", "typed", *["unnamed"] * (balances == "each")])
    return Shape(
        is_card,
        amounts,
        fees if has_fees else None,
        balances,
        chance.choice(["oldest", "newest", "newest days"]),
        idle,
        chance.choice(["column", "unnamed column", "header", "title", "two"]),
    )


def truth_of(chance, shape):
    def money(most):
        return Decimal(chance.randint(100, most)).scaleb(-2)

    entries = []
    for currency in ["EUR", "USD"][: 1 + (shape.currency == "two")]:
        balance, day = money(900_000) * (-1 if shape.is_card else 1), date(2026, 3, 1)
        count = chance.randint(4, 9)
        signs = [1, *[-1] * (count - 1)] if shape.is_card else [1, -1]
        signs += [chance.choice([1, -1]) for _ in range(count - len(signs))]
        chance.shuffle(signs)
        for at, sign in enumerate(signs):
            day += timedelta(1 if at in (1, count - 1) else chance.choice([0, 0, 1, 3]))
            fee = money(300) * (bool(shape.fees) and chance.random() < 0.6)
            net = sign * (money(90_000) + 5) - fee
            balance += net
            is_repaid = shape.is_card and sign > 0
            text = chance.choice(["PAYMENT", "Payment - thank you"] if is_repaid else NAMES)
            entries.append(Entry(day, text, net, fee, currency, balance))
    return sorted(entries, key=lambda entry: entry.day)


def figures(entry, shape, marks):
    amount = entry.net + entry.fee * (shape.fees != "included")
    sides = [abs(amount) if is_due else "" for is_due in (amount < 0, amount > 0)]
    cells = {
        "signed": {"Amount": amount},
        "turned": {"Amount": -amount},
        "unsigned": {"Amount": abs(amount)},
        "marks": {"Amount": abs(amount), "Kz": marks[amount < 0]},
        "columns": dict(zip(["Debit", "Credit"], sides, strict=True)),
        "swapped": dict(zip(["Credit", "Debit"], sides, strict=True)),
    }[shape.amounts]
    if shape.fees == "net":
        return {"Gross": amount, "Fee": -entry.fee, "Net": entry.net}
    return cells | ({"Fee": entry.fee} if shape.fees else {})


def written(chance, shape, entries):
    marks, texts = chance.choice(MARKS), chance.choice(BALANCE_TEXTS)
    side, rows = -1 if shape.is_owed else 1, []

    def add(entry, balance, **more):
        row = {"Date": entry.day, "Description": entry.text, "Type": "Entry", "Status": "Done"}
        row |= figures(entry, shape, marks) | {"Currency": entry.currency} | more
        has_column = shape.balances not in (None, "rows")
        rows.append(row | ({"Balance": balance and side * balance} if has_column else {}))

    def add_balance(entry, text, balance):
        shown = side * balance * (-1 if shape.amounts == "turned" else 1)
        add(Entry(entry.day, text, shown, Decimal(0), entry.currency, balance), None)

    for at, entry in enumerate(entries):
        own = [each for each in entries if each.currency == entry.currency]
        last = [each for each in own if each.day == entry.day][-1]
        if shape.balances == "rows" and entry is own[0]:
            add_balance(entry, texts[0], entry.balance - entry.net)
        shown = {"each": entry, "day's end": last, "day's last": entry is last and last}
        add(entry, (shown.get(shape.balances) or None) and shown[shape.balances].balance)
        if shape.balances == "rows" and entry is last:
            add_balance(entry, texts[1], entry.balance)
        if shape.idle and at == len(entries) // 2 and entry is not own[0]:
            more = {"pending": {"Status": "Pending"}, "typed": {"Type": "Authorization"}}
            idle = Entry(entry.day, "Rope Shop", Decimal("-7.77"), Decimal(0), entry.currency, 0)
            balance = entry.balance if shape.balances == "each" else None
            add(idle, balance, **more.get(shape.idle, {"Type": "Varaus"}))
    if shape.order == "newest":
        rows.reverse()
    elif shape.order == "newest days":
        rows.sort(key=lambda row: row["Date"], reverse=True)
    return as_csv(shape, rows)


def as_csv(shape, rows):
    names = {name: name for name in rows[0]}
    if shape.currency in ("header", "title"):
        del names["Currency"]
    if shape.currency == "header":
        names |= {name: f"{name} (€)" for name in names.keys() & {"Amount", "Gross", "Debit"}}
        names |= {name: f"{name} (EUR)" for name in names.keys() & {"Credit"}}
    if shape.currency == "unnamed column":
        names["Currency"] = "Rahayksikkö"
    text = io.StringIO()
    text.write("Currency:,EUR\n" * (shape.currency == "title"))
    csv.writer(text).writerows([names.values(), *([row[name] for name in names] for row in rows)])
    return text.getvalue()


def true_answers(shape, entries):
    side = -1 if shape.is_owed else 1
    return {
        "positive_is": "out" if shape.amounts == "turned" else "in",
        "balance_is": "owed" if shape.is_owed else "held",
        "fee_is": "included" if shape.fees == "included" else "extra",
        "doubtful_rows": "left-out" if shape.balances in ("rows", "each") else "entries",
        "balance_before": str(side * (entries[0].balance - entries[0].net)),
    }


def read(stager, text, answers):
    """The entries once every question has its true answer, or None if the file is held."""
    given = {}
    while True:
        try:
            staged = stager(KIND, text, values=given)
        except Unanswered as held:
            asked = [each.setting.removeprefix("values.") for each in held.questions]
            assert not given.keys() & asked, "An answer did not settle its question."
            given |= {name: answers[name] for name in asked}
        except LoaderError:
            return None
        else:
            return None if staged.mismatches else connection().execute(BOOKED).fetchall()


KIND = kinds.named("bank-statement")
BOOKED = """
    select
        cast(entry_date as date),
        coalesce(figure(amount), figure(money_in), -figure(money_out)),
        coalesce(figure(fee_amount), 0),
        currency_code
    from staged where coalesce(status, 'done') in ('done', 'booked')
"""


@pytest.mark.parametrize("seed", range(SEEDS))
def test_a_statement_in_any_shape_gives_its_true_entries(tmp_path, seed):
    chance = random.Random(seed)
    shape = shape_of(chance)
    entries = truth_of(chance, shape)
    text = written(chance, shape, entries)

    found = read(Stager(tmp_path), text, true_answers(shape, entries))

    # One answer cannot give the oldest row's sign in two currencies.
    if found is None and (shape.amounts, shape.currency) == ("unsigned", "two"):
        return
    due = [(entry.day, entry.net, entry.fee, entry.currency) for entry in entries]
    assert sorted(found or []) == sorted(due), f"{shape}\n{text}"
