"""QuickBooks Online's journal entries, which post at once. The voucher is their number."""

from __future__ import annotations

from collections.abc import Iterator
from datetime import date, timedelta
from decimal import Decimal
from functools import cached_property
from itertools import count

from loader.base.errors import Code, LoaderError
from loader.outputs.accounting.batches import Batch
from loader.outputs.ledgers.adapters import base
from loader.outputs.ledgers.adapters.base import Company, Held, Ledger, Line, Row, Voucher
from loader.outputs.ledgers.signing_in import Provider

_VERSION, _PAGE = 75, 1000
# For each column that names something: its entity, and the property of a line that refers to it.
_REFERENCES = {
    "account_name": ("Account", "AccountRef"),
    "class": ("Class", "ClassRef"),
    "location": ("Department", "DepartmentRef"),
}


class QuickBooks(Ledger):
    REQUIRED, ADDRESS = ("company", "redirect_address"), "https://quickbooks.api.intuit.com"
    REQUESTS_PER_MINUTE, REMEMBERS_TICKETS, HAS_DRAFTS = 450, True, False

    def provider(self) -> Provider:
        return Provider(
            "https://oauth.platform.intuit.com/oauth2/v1/tokens/bearer",
            "com.intuit.quickbooks.accounting",
            "https://appcenter.intuit.com/connect/oauth2",
        )

    def prepare(self) -> None:
        self._path, self.api.usual_retry_after = f"v3/company/{self.settings.company}", 60
        self._ids: dict[str, dict[str, str]] = {}

    def company(self) -> Company:
        [own], [preferences] = self._query("CompanyInfo"), self._query("Preferences")
        closed = preferences.get("AccountingInfoPrefs", {}).get("BookCloseDate")
        return Company(
            own["CompanyName"],
            preferences["CurrencyPrefs"]["HomeCurrency"]["value"],
            date.fromisoformat(closed[:10]) + timedelta(1) if closed else None,
        )

    def accounts(self) -> set[str]:
        return set(self._named("Account"))

    def line(self, row: Row) -> tuple[str, Line]:
        amount = Decimal(row["debits"] or 0) - Decimal(row["credits"] or 0)
        day = date.fromisoformat(row["posting_date"])
        return row["journal_no"], Line(day, row["account_name"], amount)

    def send(self, batch: Batch, vouchers: list[Voucher], ticket: str) -> dict[str, Held | str]:
        [voucher] = vouchers
        for row in voucher.rows:
            for column, (entity, _) in _REFERENCES.items():
                if row[column] and row[column].lower() not in self._named(entity):
                    return {voucher.name: f"No active {entity.lower()} is named {row[column]}."}
        entry = {
            "DocNumber": voucher.name,
            "TxnDate": voucher.rows[0]["posting_date"],
            "Line": [self._entry_line(row) for row in voucher.rows],
        }
        query = {"requestid": ticket, "minorversion": _VERSION}
        reply = self.api.call("POST", f"{self._path}/journalentry", entry, query, only_once=True)
        # A fault can come with any status, 200 included.
        if fault := reply.body.get("Fault"):
            causes = (f"{e.get('Detail') or e['Message']} ({e['code']})" for e in fault["Error"])
            return {voucher.name: " ".join(causes)}
        if not reply.is_ok:
            return {voucher.name: f"HTTP {reply.status}"}
        return {voucher.name: self._held(reply.body["JournalEntry"])}

    def find(self, prefix: str) -> dict[str, list[Held]]:
        found = self._query("JournalEntry", f"where DocNumber like '{prefix}%' orderby Id")
        entries = {each["Id"]: each for each in found}
        return base.by_voucher((each["DocNumber"], self._held(each)) for each in entries.values())

    def _entry_line(self, row: Row) -> Row:
        detail: Row = {"PostingType": "Debit" if row["debits"] else "Credit"}
        for column, (entity, reference) in _REFERENCES.items():
            if row[column]:
                detail[reference] = {"value": self._named(entity)[row[column].lower()]}
        return {
            "DetailType": "JournalEntryLineDetail",
            "Amount": Decimal(row["debits"] or row["credits"] or 0),
            "Description": row["description"],
            "JournalEntryLineDetail": detail,
        }

    def _held(self, entry: Row) -> Held:
        lines, day = [], date.fromisoformat(entry["TxnDate"])
        for line in entry["Line"]:
            if detail := line.get("JournalEntryLineDetail"):
                account, sign = detail["AccountRef"], 1 if detail["PostingType"] == "Debit" else -1
                name = self._names.get(account["value"]) or account.get("name", "")
                lines.append(Line(day, name, sign * Decimal(line.get("Amount", 0))))
        return Held(entry["Id"], lines)

    @cached_property
    def _names(self) -> dict[str, str]:
        return {key: name for name, key in self._named("Account").items()}

    def _named(self, entity: str) -> dict[str, str]:
        """The active ones' IDs, by their names in lower case."""
        if entity not in self._ids:
            found = self._query(entity)
            self._ids[entity] = {each["FullyQualifiedName"].lower(): each["Id"] for each in found}
        return self._ids[entity]

    def _query(self, entity: str, clauses: str = "") -> Iterator[Row]:
        for start in count(1, _PAGE):
            text = f"select * from {entity} {clauses} startposition {start} maxresults {_PAGE}"
            body = self.api.get(f"{self._path}/query", query=text, minorversion=_VERSION)
            if "QueryResponse" not in body:
                raise LoaderError(Code.LEDGER_UNAVAILABLE, f"Reading {entity} gave a fault.")
            yield from (rows := body["QueryResponse"].get(entity, []))
            if len(rows) < _PAGE:
                return
