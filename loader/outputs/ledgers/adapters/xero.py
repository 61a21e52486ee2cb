"""Xero's manual journals, as drafts. The voucher starts the narration."""

from __future__ import annotations

import re
from datetime import date, timedelta
from decimal import Decimal
from itertools import count

from loader.base.errors import Code, LoaderError
from loader.outputs.accounting.batches import Batch
from loader.outputs.ledgers.adapters import base
from loader.outputs.ledgers.adapters.base import Company, Held, Ledger, Line, Row, Voucher
from loader.outputs.ledgers.signing_in import Provider

_JOURNALS = "api.xro/2.0/ManualJournals"
_PAGE = 100


class Xero(Ledger):
    REQUIRED, ADDRESS = (), "https://api.xero.com"
    REQUESTS_PER_MINUTE, VOUCHERS_AT_ONCE, REMEMBERS_TICKETS = 55, 25, True

    def provider(self) -> Provider:
        scope = "accounting.manualjournals accounting.settings.read"
        return Provider(
            "https://identity.xero.com/connect/token",
            f"offline_access {scope}" if self.settings.redirect_address else scope,
            "https://login.xero.com/identity/connect/authorize",
        )

    def prepare(self) -> None:
        if self.settings.company:
            self.api.headers["xero-tenant-id"] = self.settings.company

    def company(self) -> Company:
        if self.settings.redirect_address and not self.settings.company:
            known = [f"{c['tenantId']} for {c['tenantName']}" for c in self.api.get("connections")]
            advice = f"Set it to one of these: {', '.join(known)}."
            raise LoaderError(Code.USAGE_INVALID, "[send.xero] needs `company`.", advice=advice)
        [own] = self.api.get("api.xro/2.0/Organisation")["Organisations"]
        locks = [
            _day(own[name]) for name in ("PeriodLockDate", "EndOfYearLockDate") if own.get(name)
        ]
        return Company(
            own["Name"], own["BaseCurrency"], max(locks) + timedelta(1) if locks else None
        )

    def accounts(self) -> set[str]:
        found = self.api.get("api.xro/2.0/Accounts")["Accounts"]
        usable = (each for each in found if each["Status"] == "ACTIVE" and each["Type"] != "BANK")
        return {each["Code"] for each in usable if each.get("Code")}

    def line(self, row: Row) -> tuple[str, Line]:
        day = date.fromisoformat(row["posting_date"])
        return row["narration"].split()[0], Line(day, row["account_code"], Decimal(row["amount"]))

    def send(self, batch: Batch, vouchers: list[Voucher], ticket: str) -> dict[str, Held | str]:
        reply = self.api.call(
            "PUT",
            _JOURNALS,
            {"ManualJournals": [_journal(voucher.rows) for voucher in vouchers]},
            query={"summarizeErrors": "false"},
            headers={"Idempotency-Key": ticket},
            only_once=True,
        )
        if not reply.is_ok:
            causes = [_said(each) for each in reply.body.get("Elements") or []]
            cause = " ".join(filter(None, causes)) or reply.body.get("Message")
            return {voucher.name: cause or f"HTTP {reply.status}" for voucher in vouchers}
        # An answer of 200 can hold refusals, and journals that were taken without an account.
        return {
            each["Narration"].split()[0]: _said(each)
            if each.get("ValidationErrors")
            else _held(each)
            for each in reply.body["ManualJournals"]
        }

    def find(self, prefix: str) -> dict[str, list[Held]]:
        where, found = f'Narration!=null&&Narration.StartsWith("{prefix}")', []
        for page in count(1):
            found += (journals := self.api.get(_JOURNALS, where=where, page=page)["ManualJournals"])
            if len(journals) < _PAGE:
                break
        # A journal can be on two pages, if another was added meanwhile.
        standing = {j["ManualJournalID"]: j for j in found if j["Status"] in ("DRAFT", "POSTED")}
        return base.by_voucher((each["Narration"], _held(each)) for each in standing.values())

    def discard(self, held: Held) -> None:
        body = {"ManualJournals": [{"Narration": "Incomplete", "Status": "DELETED"}]}
        if not self.api.call("POST", f"{_JOURNALS}/{held.ledger_id}", body).is_ok:
            raise base.cannot_discard(held)


def _journal(rows: list[Row]) -> Row:
    lines = [
        {
            "LineAmount": Decimal(row["amount"]),
            "AccountCode": row["account_code"],
            "Description": row["description"],
            "Tracking": [
                {"Name": row[f"tracking_name{n}"], "Option": row[f"tracking_option{n}"]}
                for n in (1, 2)
                if row[f"tracking_option{n}"]
            ],
        }
        for row in rows
    ]
    return {
        "Narration": rows[0]["narration"],
        "Date": rows[0]["posting_date"],
        "Status": "DRAFT",
        # Tax has lines of its own.
        "LineAmountTypes": "NoTax",
        "JournalLines": lines,
    }


def _held(journal: Row) -> Held:
    lines = [
        Line(_day(journal["Date"]), line["AccountCode"], Decimal(line.get("LineAmount", 0)))
        for line in journal["JournalLines"]
        if line.get("AccountCode")
    ]
    key = journal["ManualJournalID"]
    return Held(key, lines, [key] if journal["Status"] == "DRAFT" else [], _said(journal))


def _said(journal: Row) -> str:
    remarks = [*(journal.get("ValidationErrors") or []), *(journal.get("Warnings") or [])]
    return " ".join(each["Message"] for each in remarks)


def _day(text: str) -> date:
    """Xero writes a day as /Date(MILLISECONDS+0000)/."""
    if stamp := re.match(r"/Date\((-?[0-9]+)", text):
        return date(1970, 1, 1) + timedelta(milliseconds=int(stamp[1]))
    return date.fromisoformat(text[:10])
