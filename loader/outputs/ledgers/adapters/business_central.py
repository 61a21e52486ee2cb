"""Business Central's customers, and unposted lines in one journal that is kept for them.

Posting can renumber a document, so the voucher also starts each line's description.
"""

from __future__ import annotations

from collections.abc import Iterator
from datetime import date
from decimal import Decimal
from functools import cached_property
from typing import Any

from loader.base import web
from loader.base.errors import Code, LoaderError
from loader.outputs.accounting.batches import Batch
from loader.outputs.ledgers.adapters import base
from loader.outputs.ledgers.adapters.base import Company, Held, Ledger, Line, Needs, Row, Voucher
from loader.outputs.ledgers.api import Reply, Unclear

_MOST_IN_A_REQUEST = 100
_NO_DATE = "0001-01-01"


class BusinessCentral(Ledger):
    REQUIRED, CUSTOMERS_AT_ONCE = ("address", "tenant", "company", "journal"), 50

    def company(self) -> Company:
        [setup] = self.api.every(f"{self._company}/generalLedgerSetup")
        first, last = (setup[name] for name in ("allowPostingFrom", "allowPostingTo"))
        days = [None if day == _NO_DATE else date.fromisoformat(day) for day in (first, last)]
        return Company(self._own["name"], setup["localCurrencyCode"], *days)

    def accounts(self) -> set[str]:
        found = self.api.every(f"{self._company}/accounts", select="number,blocked,directPosting")
        return {each["number"] for each in found if each["directPosting"] and not each["blocked"]}

    def problems(self, needs: Needs) -> Iterator[str]:
        if self._journal.get("balancingAccountNumber"):
            yield f"The journal {self.settings.journal} has a balancing account. Take it off."
        lines = self.api.every(self._lines, select="description")
        if others := sum(not each["description"].startswith("BH") for each in lines):
            yield f"Lines in the journal that are not ours, and would post with ours: {others}."

    def line(self, row: Row) -> tuple[str, Line]:
        day = date.fromisoformat(row["posting_date"])
        return row["document_number"], Line(day, row["account_number"], Decimal(row["amount"]))

    def send(self, batch: Batch, vouchers: list[Voucher], ticket: str) -> dict[str, Held | str]:
        """One voucher is one transaction. Line numbers are unique, so a repeat is refused."""
        [voucher] = vouchers
        # Each batch has its own range of line numbers, and all the ranges fit in 32 bits.
        first = batch.batch_id % 20_000 * 100_000
        if len(voucher.rows) > _MOST_IN_A_REQUEST:
            return {voucher.name: f"It has over {_MOST_IN_A_REQUEST} lines. Lower voucher_lines."}
        bodies = [
            row | {"lineNumber": first + int(row["lineNumber"]), "amount": Decimal(row["amount"])}
            for row in base.as_sent(batch, "journal", voucher.rows)
        ]
        replies = self._batch([("POST", self._lines, body) for body in bodies], is_voucher=True)
        if refused := next((reply for reply in replies if not reply.is_ok), None):
            return {voucher.name: base.odata_error(refused)}
        [held] = base.by_voucher(self._unposted(reply.body) for reply in replies)[voucher.name]
        return {voucher.name: held}

    def find(self, prefix: str) -> dict[str, list[Held]]:
        """Unposted lines are read first, so that a voucher that is being posted is not missed."""
        own = f"startswith(description,{base.odata_text(prefix)})"
        unposted = base.by_voucher(map(self._unposted, self.api.every(self._lines, filter=own)))
        entries = self.api.every(f"{self._company}/generalLedgerEntries", filter=own)
        posted = base.by_voucher(
            (each["description"], _held(each, each["debitAmount"] - each["creditAmount"]))
            for each in entries
        )
        return {
            name: [*unposted.get(name, []), *posted.get(name, [])] for name in unposted | posted
        }

    def send_customers(self, batch: Batch, rows: list[Row]) -> str | None:
        path = f"{self._company}/customers"
        numbers = " or ".join(f"number eq {base.odata_text(r['customer_number'])}" for r in rows)
        found = self.api.every(path, filter=numbers, select="id,number")
        known, requests = {each["number"].upper(): each["id"] for each in found}, []
        for row in base.as_sent(batch, "customers", rows):
            # A property that is left out would keep its old value.
            body, key = {name: value or "" for name, value in row.items()}, row["number"].upper()
            address = f"{path}({known[key]})" if key in known else path
            requests.append(("PATCH" if key in known else "POST", address, body))
        refused = [
            f"Customer {row['customer_id']}: {base.odata_error(reply, is_personal=True)}."
            for row, reply in zip(rows, self._batch(requests, is_voucher=False), strict=False)
            if not reply.is_ok
        ]
        return " ".join(refused) or None

    def customers(self) -> Iterator[Row]:
        return self.api.every(f"{self._company}/customers")

    def _batch(self, requests: list[tuple[str, str, Row]], is_voucher: bool) -> list[Reply]:
        headers = {"Content-Type": "application/json"}
        inner = [
            {"id": str(number), "method": method, "url": url, "body": body}
            | {"headers": headers | ({"If-Match": "*"} if method == "PATCH" else {})}
            for number, (method, url, body) in enumerate(requests)
        ]
        how = {"Isolation": "snapshot"} if is_voucher else {"Prefer": "odata.continue-on-error"}
        reply = self.api.call("POST", "$batch", {"requests": inner}, headers=how, only_once=True)
        if not reply.is_ok:
            return [reply]
        replies = [
            Reply(each["status"], each.get("body") or {}) for each in reply.body["responses"]
        ]
        is_cut_short = len(replies) < len(inner) and all(each.is_ok for each in replies)
        if is_cut_short or any(each.status in (408, 429) or each.status >= 500 for each in replies):
            raise Unclear(web.Transient(Code.LEDGER_UNAVAILABLE, "A part of a request failed."))
        return replies

    def _unposted(self, line: Row) -> tuple[str, Held]:
        held = _held(line, line["amount"])
        held.drafts = [f"{self._lines}({line['id']})"]
        return line["description"], held

    @cached_property
    def _own(self) -> Row:
        return self._one("companies", "company", "id", "name")

    @cached_property
    def _journal(self) -> Row:
        return self._one(f"{self._company}/journals", "journal", "code")

    @property
    def _company(self) -> str:
        return f"companies({self._own['id']})"

    @property
    def _lines(self) -> str:
        return f"{self._company}/journals({self._journal['id']})/journalLines"

    def _one(self, path: str, setting: str, *keys: str) -> Row:
        wanted, found = getattr(self.settings, setting).lower(), list(self.api.every(path))
        for each in found:
            if wanted in (each[key].lower() for key in keys):
                return each
        advice = f"Set `{setting}` to one of: {', '.join(each[keys[-1]] for each in found)}."
        raise LoaderError(Code.LEDGER_REFUSED, f"The ledger has no such {setting}.", advice=advice)


def _held(row: Row, amount: Any) -> Held:
    line = Line(date.fromisoformat(row["postingDate"]), row["accountNumber"], Decimal(amount))
    return Held(row["documentNumber"], [line])
