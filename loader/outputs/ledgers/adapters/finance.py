"""Dynamics 365 Finance: data packages in, and OData to read back. Importing posts nothing.

Finance can renumber a voucher, so ours also starts each line's text.
"""

from __future__ import annotations

import json
import time
import uuid
from collections.abc import Iterator
from contextlib import suppress
from datetime import date
from decimal import Decimal
from functools import cached_property
from typing import Any

from loader.base.errors import Code, LoaderError
from loader.outputs.accounting import data_package
from loader.outputs.accounting.batches import Batch
from loader.outputs.ledgers.adapters import base
from loader.outputs.ledgers.adapters.base import Company, Held, Ledger, Line, Needs, Row, Voucher
from loader.outputs.ledgers.api import Reply

_ACTIONS = "data/DataManagementDefinitionGroups/Microsoft.Dynamics.DataEntities."
_ENDED = ("Succeeded", "PartiallySucceeded", "Failed", "Canceled")
LONGEST_IMPORT_SECONDS = 1800
_CUSTOMER = (
    "CustomerAccount,CustomerGroupId,SalesCurrencyCode,PersonFirstName,PersonLastName,"
    "PrimaryContactEmail,PrimaryContactPhone"
)


class Finance(Ledger):
    REQUIRED = ("address", "tenant", "company")
    VOUCHERS_AT_ONCE, CUSTOMERS_AT_ONCE = 500, 10_000

    def prepare(self) -> None:
        self._entity = base.odata_text(str(self.settings.company))

    def company(self) -> Company:
        return Company(self._ledger["Name"], self._ledger["AccountingCurrency"])

    def accounts(self) -> set[str]:
        chart = f"ChartOfAccounts eq {base.odata_text(self._ledger['ChartOfAccounts'])}"
        found = self.api.every(
            "data/MainAccounts", filter=chart, select="MainAccountId,IsSuspended"
        )
        return {each["MainAccountId"] for each in found if each["IsSuspended"] != "Yes"}

    def problems(self, needs: Needs) -> Iterator[str]:
        name = needs.export_settings["journal_name"]
        if not list(self._own("JournalNames", f"Name eq {base.odata_text(name)}")):
            yield f"There is no journal name {name}."
        known = {each["CurrencyCode"] for each in self.api.every("data/Currencies")}
        yield from (f"There is no currency {code}." for code in sorted(needs.currencies - known))
        if needs.days:
            yield from self._periods_not_open(*needs.days)

    def line(self, row: Row) -> tuple[str, Line]:
        amount = Decimal(row["debitamount"]) - Decimal(row["creditamount"])
        day, account = date.fromisoformat(row["posting_date"]), row["accountdisplayvalue"]
        return row["voucher"], Line(day, account.rstrip("-"), amount, row["currencycode"])

    def send(self, batch: Batch, vouchers: list[Voucher], ticket: str) -> dict[str, Held | str]:
        # One package makes one journal, whichever files its vouchers would have been in.
        placeholder = {"journalbatchnumber": vouchers[0].rows[0]["journalbatchnumber"]}
        rows = [row | placeholder for voucher in vouchers for row in voucher.rows]
        cause = self._import(batch, "journal", rows, ticket) or "The import left it out."
        found = self.find(f"BH{batch.batch_id}-")
        for copies in found.values():
            copies[0].remark = cause
        return {
            each.name: found[each.name][0] if each.name in found else cause for each in vouchers
        }

    def wait_for(self, ticket: str) -> None:
        self._status(ticket, was_started=False)

    def find(self, prefix: str) -> dict[str, list[Held]]:
        lines = self._own("LedgerJournalLines", f"Text eq {base.odata_text(f'{prefix}*')}")
        return base.by_voucher((line["Text"], self._held(line)) for line in lines)

    def send_customers(self, batch: Batch, rows: list[Row]) -> str | None:
        return self._import(batch, "customers", rows, uuid.uuid4().hex)

    def customers(self) -> Iterator[Row]:
        for each in self._own("CustomersV3", select=_CUSTOMER):
            yield {name.upper(): value for name, value in each.items()}

    def _import(self, batch: Batch, part: str, rows: list[Row], ticket: str) -> str | None:
        """Returns why the import did not wholly succeed."""
        layout = batch.contents.layout.part(part)
        assert layout
        layout = layout.without("posting_date")
        cells = [[row[column] for column in layout.headers] for row in rows]
        if not (place := self._act("GetAzureWriteUrl", uniqueFileName=f"{ticket}.zip")).is_ok:
            return base.odata_error(place)
        address = json.loads(place.body["value"])["BlobUrl"]
        self.api.upload(address, data_package.build(batch, 1, [(layout, cells)]))
        asked = {
            "packageUrl": address,
            "definitionGroupId": f"Bridgehead-{part}",
            "executionId": ticket,
            "execute": True,
            "overwrite": True,
            "legalEntityId": self.settings.company,
        }
        reply = self.api.call("POST", f"{_ACTIONS}ImportFromPackage", asked, only_once=True)
        if not reply.is_ok:
            return base.odata_error(reply).replace(address, "(the package)")
        if (status := self._status(ticket, was_started=True)) == "Succeeded":
            return None
        cause = f"The import {ticket} in Data management ended as {status}."
        # The errors of a customer can quote their details.
        with suppress(KeyError, TypeError, ValueError):
            if part == "journal":
                errors = json.loads(
                    self._act("GetExecutionErrors", executionId=ticket).body["value"]
                )
                cause += " " + " ".join(dict.fromkeys(each["ErrorMessage"] for each in errors))
        return cause

    def _status(self, ticket: str, was_started: bool) -> str | None:
        """Wait for the import to end. An ID that was just issued can still be unknown."""
        deadline, pause = time.monotonic() + LONGEST_IMPORT_SECONDS, 0.05
        while time.monotonic() < deadline:
            reply = self._act("GetExecutionSummaryStatus", executionId=ticket)
            status = reply.body.get("value") if reply.is_ok else None
            if status in _ENDED or (status is None and not was_started):
                return status
            time.sleep(pause := min(pause * 2, 15))
        cause = f"The import {ticket} has not ended after {LONGEST_IMPORT_SECONDS // 60} minutes."
        raise LoaderError(Code.LEDGER_UNAVAILABLE, cause)

    def _act(self, action: str, **arguments: object) -> Reply:
        return self.api.call("POST", _ACTIONS + action, arguments)

    def _own(self, entity: str, condition: str = "", **options: Any) -> Iterator[Row]:
        own = " and ".join(filter(None, [f"dataAreaId eq {self._entity}", condition]))
        return self.api.every(f"data/{entity}", filter=own, **options, **{"cross-company": "true"})

    def _held(self, line: Row) -> Held:
        journal, amount = line["JournalBatchNumber"], line["DebitAmount"] - line["CreditAmount"]
        day, account = date.fromisoformat(line["TransDate"][:10]), line["AccountDisplayValue"]
        key = f"dataAreaId={self._entity},JournalBatchNumber={base.odata_text(journal)}"
        address = (
            f"data/LedgerJournalLines({key},LineNumber={line['LineNumber']})?cross-company=true"
        )
        return Held(
            f"{journal}/{line['Voucher']}",
            [Line(day, account.rstrip("-"), Decimal(amount), line["CurrencyCode"])],
            [] if line.get("IsPosted") == "Yes" else [address],
        )

    def _periods_not_open(self, first: date, last: date) -> Iterator[str]:
        calendar = f"Calendar eq {base.odata_text(self._ledger['FiscalCalendar'])}"
        ledger = f"LedgerName eq {base.odata_text(self._ledger['Name'])}"
        states = {
            (each["YearName"], each["PeriodName"]): each["PeriodStatus"]
            for each in self.api.every("data/LedgerFiscalPeriodsV2", filter=ledger)
        }
        for each in self.api.every("data/FiscalPeriods", filter=calendar):
            start, end = (date.fromisoformat(each[name][:10]) for name in ("StartDate", "EndDate"))
            state = states.get((each["FiscalYear"], each["PeriodName"]))
            # A year's opening and closing periods last one day, and take no ordinary journal.
            if start < end and start <= last and end >= first and state != "Open":
                yield f"The period from {start} to {end} is not open."

    @cached_property
    def _ledger(self) -> Row:
        for ledger in self.api.every("data/Ledgers", filter=f"LegalEntityId eq {self._entity}"):
            return ledger
        cause = "No legal entity with a ledger has that ID."
        raise LoaderError(Code.LEDGER_REFUSED, cause, advice="Check `company`.")
