"""Combines the records of one transaction, from one BKT06 to the next, into a row."""

from collections.abc import Callable
from dataclasses import dataclass

from loader.imports.readers.base import Row, mismatch
from loader.imports.readers.dish import records
from loader.imports.readers.dish.controls import Controls
from loader.imports.readers.dish.records import amount

HEADER = [
    *("document_number", "transaction_code", "issue_date", "period_end", "agent_code"),
    *("airline_code", "record_locator", "related_document_number", "conjunction_numbers"),
    *("passenger_name", "currency_code", "total_amount", "remittance_amount", "commission_amount"),
    *("tax_amount", "commission_tax_amount", "fare_amount", "card_amount"),
]
_CASH, _CARD = ("CA", "CM", "MSCA"), ("CC", "MSCC")


@dataclass(slots=True)
class Transaction:
    """Amounts are in the currency's minor units. `row` converts them."""

    line: int
    period_end: str
    net_reporting: str
    stated_records: str
    airline: str
    document: tuple[str, ...] = ()
    conjunctions: str = ""
    related: str = ""
    passenger: str = ""
    currency: str = ""
    fare: int = 0
    tax: int = 0
    total: int = 0
    commission: int = 0
    commission_tax: int = 0
    paid: int = 0
    cash: int = 0
    card: int = 0
    remittance: int = 0

    def add_document(
        self, number: str, code: str, issued: str, agent: str, locator: str, conjunction: str
    ) -> None:
        if not self.document:
            self.document = number.strip(), code.strip(), records.day(issued), agent, locator
        elif conjunction.strip():
            self.conjunctions += f" {number.strip()}"
        else:
            raise ValueError(
                "a second document in one transaction that is not a conjunction ticket"
            )

    def add_price(self, currency: str, fare: str, total: str, *taxes: str) -> None:
        self._check_currency(currency)
        self.fare += amount(fare)
        self.total += amount(total)
        self.tax += sum(map(amount, taxes))

    def add_commission(self, currency: str, commission: str) -> None:
        self._check_currency(currency)
        self.commission += amount(commission)

    def add_commission_tax(self, currency: str, *taxes: str) -> None:
        self._check_currency(currency)
        self.commission_tax += sum(map(amount, taxes))

    def add_related(self, number: str) -> None:
        self.related = self.related or number.strip()

    def add_passenger(self, passenger: str) -> None:
        self.passenger = self.passenger or passenger.strip()

    def add_payment(self, currency: str, form: str, paid: str, remittance: str) -> None:
        self._check_currency(currency)
        self.paid += (units := amount(paid))
        self.remittance += amount(remittance)
        if form.startswith(_CASH):
            self.cash += units
        elif form.startswith(_CARD):
            self.card += units

    def row(self, record_count: int, controls: Controls) -> Row:
        if not self.document or not self.currency:
            cause = f"The transaction has no {'amounts' if self.document else 'document, BKS24'}."
            raise mismatch(cause, records.DOWNLOAD_AGAIN, self.line)
        for fault in self._faults(record_count):
            controls.report(fault, f"The transaction on line {self.line} {fault}.")
        number, code, issued, agent, locator = self.document
        currency, scale = records.currency(self.currency)
        stated = self.total, self.remittance, self.commission, self.tax, self.commission_tax
        sums = tuple([units * scale for units in stated])
        controls.add(currency, code, sums)
        amounts = (*sums, self.fare * scale, self.card * scale)
        cells = [number, code, issued, self.period_end, agent.strip(), self.airline.strip()]
        cells += [locator.partition("/")[0].strip(), self.related, self.conjunctions.strip()]
        return Row(self.line, [*cells, self.passenger, currency, *map(records.money, amounts)])

    def _faults(self, record_count: int) -> list[str]:
        faults = []
        if self.stated_records.strip().lstrip("0") != str(record_count):
            faults.append("does not have the number of records that it states")
        # It is not known how a net-reporting sale's amounts add up, so they are not checked.
        if self.net_reporting == "NR":
            return faults
        if self.total != self.fare + self.tax:
            faults.append("has a total that is not its fare and taxes")
        if self.total != self.paid:
            faults.append("has payments that do not come to its total")
        if self.remittance != self.cash + self.commission + self.commission_tax:
            faults.append("has a remittance that is not its cash less its commission")
        return faults

    def _check_currency(self, currency: str) -> None:
        if currency != self.currency or not currency:
            records.currency(currency)
            if self.currency:
                raise ValueError("another currency than the rest of its transaction")
            self.currency = currency


# For each record type, the method that adds it to the transaction, and the fields to pass.
STEPS: dict[str, tuple[Callable[..., None], str]] = {
    "BKS24": (Transaction.add_document, "TDNR TRNC DAIS AGTN PNRR CJCP"),
    "BKS30": (Transaction.add_price, "CUTP COBL TDAM TMFA1 TMFA2 TMFA3"),
    "BKS39": (Transaction.add_commission, "CUTP EFCO"),
    "BKS42": (Transaction.add_commission_tax, "CUTP TOCA1 TOCA2 TOCA3 TOCA4"),
    "BKS45": (Transaction.add_related, "RTDN"),
    "BAR65": (Transaction.add_passenger, "PXNM"),
    "BKP84": (Transaction.add_payment, "CUTP FPTP FPAM REMT"),
}
