"""An organization that trades, imports, closes and exports at random."""

import random
from datetime import date, timedelta
from decimal import Decimal

from support.bookkeeping import GIFT, Operator, balances, cents, close, days, rates
from support.imports import imported, reversed_run

FIRST_DAY = date(2026, 10, 20)
CURRENCIES = {"USD": Decimal("1.36"), "EUR": Decimal("1.52")}


def month_end(day):
    """The last month end before this day."""
    return day.replace(day=1) - timedelta(1)


class Business:
    """One organization, which does things at random and remembers what it is owed by the rules."""

    def __init__(self, project, name, seed):
        self.project, self.name = project, name
        self.random, self.zaui = random.Random(f"{seed} {name}"), Operator(project.folder, name)
        self.today, self.rates, self.unsettled, self.runs = FIRST_DAY, {}, [], []
        self.closed_through, self.frozen, self.opening = None, None, None

    def amount(self):
        return Decimal(self.random.randrange(1000, 90000)) / 100

    def take(self, kind, rows, *options):
        return imported(self.project, kind, rows, "--organization", self.name, *options)

    def trade(self):
        cursor = self.today + timedelta(self.random.randrange(8, 28))
        for day in days(self.today, cursor - timedelta(1)):
            if self.random.random() < 0.5:
                self.sell(day)
            if self.zaui.bookings and self.random.random() < 0.7:
                self.change(self.random.choice(list(self.zaui.bookings)), day)
        self.today = cursor
        self.zaui.pull(self.project, cursor)

    def sell(self, day):
        key = f"{self.name}x{1000 + len(self.zaui.bookings)}"
        travel = day + timedelta(self.random.randrange(60))
        self.zaui.book(key, day, travel, self.amount(), self.random.choice(["CAD", *CURRENCIES]))
        if day.day % 4 == 0:
            self.zaui.amend(key, day, offering=GIFT)

    def change(self, key, day):
        choice, state = self.random.random(), self.zaui.bookings[key]
        if choice < 0.2:
            self.zaui.amend(key, day, net=self.amount())
        elif choice < 0.3:
            self.zaui.amend(key, day, travel=day + timedelta(self.random.randrange(40)))
        elif choice < 0.37:
            self.zaui.amend(key, day, status="cancelled")
        elif choice < 0.42 and state["payments"]:
            state["payments"].pop()
            self.zaui.amend(key, day)
        elif paid := cents(self.zaui.balance(key) / self.random.choice([1, 1, 3])):
            # Some payments are entered late, and so may belong to a month that is closed.
            moved = max(state["day"], day - timedelta(self.random.choice([0, 0, 25])))
            (self.zaui.redeem if day.day % 5 == 0 else self.zaui.pay)(key, moved, paid)
            self.zaui.amend(key, day)
            self.unsettled.append((key, moved, paid, state["currency"]))

    def import_rates(self):
        """Up to today. A few known days are corrected."""
        rows = []
        for currency, usual in CURRENCIES.items():
            for day in days(FIRST_DAY, self.today):
                if (currency, day) not in self.rates or self.random.random() < 0.01:
                    rate = usual + Decimal(self.random.randrange(-900, 900)) / 10000
                    self.rates[currency, day] = rate
                    rows += rates(day, day, rate, currency)
        self.take("fx-rates", rows)

    def import_money(self):
        lines = []
        for key, day, paid, currency in self.unsettled:
            line = {"gateway": "stripe", "transaction_id": f"t{self.random.getrandbits(40)}"}
            line |= {"line_type": "charge" if paid > 0 else "refund", "narrative": f"BK-{key}"}
            line |= {"created_date": day + timedelta(1), "fee_amount": "0.30"}
            line |= {"currency_code": currency, "gross_amount": paid}
            if currency != "CAD" and self.random.random() < 0.6:
                line |= {"charged_amount": paid, "charged_currency_code": currency}
                line |= {"currency_code": "CAD", "gross_amount": cents(paid * CURRENCIES[currency])}
            lines.append(line)
        self.unsettled = []
        if lines:
            self.runs.append(self.take("gateway-settlement", lines))
        own = {"journal_id": f"j{self.today}", "posting_date": self.today - timedelta(1)}
        own |= {"currency_code": self.random.choice(["CAD", "USD"]), "description": "A charge"}
        if not self.closed_through or own["posting_date"] > self.closed_through:
            amount = self.amount()
            entry = [("6230", amount), ("1100", -amount)]
            rows = [own | {"account_code": code, "amount": amount} for code, amount in entry]
            self.runs.append(self.take("manual-journal", rows))
        if self.runs and self.random.random() < 0.25:
            reversed_run(self.project, self.runs.pop(self.random.randrange(len(self.runs))))

    def import_opening_balances(self):
        amount = self.amount()
        self.opening = {"1200": amount, "1100": 70, "3000": -amount - 70}
        self.cutover = self.random.choice([date(2026, 10, 31), date(2026, 11, 12)])
        own = {"balance_date": self.cutover}
        rows = [own | {"account_code": code, "amount": a} for code, a in self.opening.items()]
        self.take("opening-balances", rows)

    def close_or_reopen(self, may_reopen):
        if may_reopen and self.closed_through and self.random.random() < 0.6:
            options = ("--organization", self.name, "--reason", "An adjustment")
            self.project.loader("period", "reopen", f"{self.closed_through:%Y-%m}", *options).ok()
            self.closed_through = month_end(self.closed_through)
            self.frozen = [line for line in self.frozen if line[0] <= self.closed_through]
        elif month_end(self.today) >= FIRST_DAY and month_end(self.today) != self.closed_through:
            close(self.project, self.name, f"{month_end(self.today):%Y-%m}")
            self.closed_through = month_end(self.today)
            self.frozen = self.closed_lines()

    def closed_lines(self):
        return self.project.query(
            "select posting_date, * from finance.journal_lines "
            "where organization_id = ? and posting_date <= ? order by all",
            self.name,
            self.closed_through,
        )

    def check(self):
        if self.closed_through:
            assert self.closed_lines() == self.frozen
        if self.opening:
            assert balances(self.project, self.name, self.cutover, "account_code") == self.opening
        self.check_rates()

    def check_rates(self):
        """With its restatements, each month end is as today's rates would have it."""
        query = """
            select account_role, booking_id, currency_code, sum(debit_amount - credit_amount),
                sum(home_debit_amount - home_credit_amount)
            from finance.journal_lines
            where organization_id = ? and coalesce(restated_date, posting_date) <= ?
                and currency_code != 'CAD'
                and account_role in ('receivable', 'deferred_revenue', 'tax_payable')
            group by all
        """
        end = month_end(self.today)
        if not self.opening or end >= self.cutover:
            for role, key, currency, amount, home in self.project.query(query, self.name, end):
                day = end if role == "receivable" else self.day_sold(key)
                # A late change can be dated before an earlier one, and take its rounded cent along.
                assert abs(home - amount * self.rates[currency, day]) < Decimal("0.02"), (role, key)
        money = """
            select currency_code, sum(debit_amount - credit_amount),
                sum(home_debit_amount - home_credit_amount)
            from finance.journal_lines
            where organization_id = ? and coalesce(restated_date, posting_date) <= ?
                and currency_code != 'CAD' and account_code in ('1030', '1100')
            group by currency_code, account_code
        """
        if not self.opening:
            for currency, amount, home in self.project.query(money, self.name, end):
                assert home == cents(amount * self.rates[currency, end])
            for currency in CURRENCIES:
                self.check_gift_certificates(currency, end)

    def check_gift_certificates(self, currency, end):
        """The balance is worth what its latest sales, or for a debit its redemptions, were."""
        lots = self.project.query(
            """
            select booking_id, sum(debit_amount - credit_amount),
                sum(home_debit_amount - home_credit_amount)
            from finance.journal_lines
            where organization_id = ? and coalesce(restated_date, posting_date) <= ?
                and currency_code = ? and account_role = 'gift_liability'
            group by booking_id, entry_type
            """,
            *(self.name, end, currency),
        )
        left, worth = sum(amount for _, amount, _ in lots), 0
        dated = [(self.day_sold(key), amount) for key, amount, _ in lots if amount * left > 0]
        for day, amount in sorted(dated, reverse=True):
            taken = min(left, amount, key=abs)
            left, worth = left - taken, worth + taken * self.rates[currency, day]
        assert abs(sum(home for _, _, home in lots) - worth) <= Decimal("0.01") * len(dated)

    def day_sold(self, key):
        """A booking that is first seen cancelled and unpaid is sold when it first earns."""
        [(version, day)] = self.project.query(
            "select version_number, changed_date from bi.booking_history "
            "where booking_id = ? order by total_amount = 0, version_number limit 1",
            key,
        )
        return self.zaui.bookings[key]["day"] if version == 1 else day

    def export(self, *options):
        self.project.loader("export", "xero", "--organization", self.name, *options).ok()
