"""An inbox on Stripe's API. It presents each day's transactions and payouts as small JSON files.

A file has only the fields that the import reads, so it stays the same from night to night. The
usual log of files then imports only the days that are new or have changed.
"""

from __future__ import annotations

import shutil
from collections import defaultdict
from collections.abc import Iterator
from datetime import UTC, date, datetime, time, timedelta
from itertools import groupby
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

import msgspec

from loader.base import files, web
from loader.base.errors import Code, Exit, LoaderError
from loader.base.settings import Inbox, secret
from loader.collect.inboxes.locations import InboxLocation, ListedFile, unavailable
from loader.imports.pipeline import Importer

ADDRESS, VERSION = "https://api.stripe.com", "2025-03-31.basil"
# How many days before the last one imported are read again. A paid payout can still fail.
TRANSACTION_DAYS, PAYOUT_DAYS = 7, 30
LARGEST_PAGE_BYTES = 50_000_000
Object = dict[str, Any]
_TRANSACTION = (
    *("id", "object", "type", "reporting_category", "created", "available_on"),
    *("amount", "fee", "net", "currency", "description"),
)
_SOURCE = ("id", "amount", "currency", "description", "metadata")
_PAYOUT = (*_SOURCE, "object", "status", "created", "arrival_date", "trace_id")
# The first day that has a file, and the day to go on from. That is the first whose latest file was
# rejected, or else the day of the last import, which a failure may have kept from being the latest.
_DAYS = """
    select min(day), coalesce(min(day) filter (status = 'rejected'), arg_max(day, last_run)) from (
        select try_cast(left(file_name, 10) as date) as day, arg_max(status, run_id) as status,
            max(run_id) as last_run
        from ops.import_files join ops.import_runs using (run_id, organization_id)
        where organization_id = ? and run_id in (select run_id from ops.inbox_files where inbox = ?)
        group by file_name
    )
"""


class StripeInbox(InboxLocation):
    LISTS_FROM_LAST_IMPORT = True

    def __init__(self, inbox: Inbox, importer: Importer, folder: Path) -> None:
        if not inbox.token_env or "stripe-balance" not in importer.request.kind.layouts:
            cause = "A Stripe inbox needs `token_env`, and the kind `gateway-settlement`."
            raise LoaderError(Code.USAGE_INVALID, cause, advice="See docs/collecting.md.")
        location = secret(inbox.location_env) if inbox.location_env else inbox.location
        self._address, self._folder = (location or ADDRESS).rstrip("/"), folder
        self._client = web.Client(self._address, importer.settings.http, secret(inbox.token_env))
        self._client.headers["Stripe-Version"] = VERSION
        whose = [importer.organization_id, folder.name]  # The folder is named after the inbox.
        [(self._first_day, self._last_day)] = importer.connection.execute(_DAYS, whose).fetchall()
        self._since = inbox.since

    def entries(self) -> list[ListedFile]:
        """Every page is read before any file is offered, so an outage leaves no gap."""
        self._folder.mkdir()
        if self._has_earlier_days():
            self._last_day = None
        # A paid payout is taken from the list of payouts, which has the bank's reference too.
        returned, covered = defaultdict[date, list[Object]](list), set[str]()
        expanded = ("balance_transaction", "failure_balance_transaction")
        for day, payouts in groupby(self._every("payouts", PAYOUT_DAYS, *expanded), _day):
            paid, unpaid = [], []
            for payout in payouts:
                if not (own := payout.get("balance_transaction")):
                    continue
                covered.add(own["id"])
                if payout["status"] == "paid":
                    fee = {"balance_transaction": _only(own, ("id", "fee"))}
                    paid.append(_only(payout, _PAYOUT) | fee)
                else:
                    unpaid.append(_transaction(own | {"source": payout}))
                if failure := payout.get("failure_balance_transaction"):
                    covered.add(failure["id"])
                    returned[_day(failure)].append(_transaction(failure | {"source": payout}))
            self._write(day, "payouts", paid)
            self._write(day, "unpaid-payouts", unpaid)
        for day, failures in returned.items():
            self._write(day, "was-returned", failures)
        listed = self._every("balance_transactions", TRANSACTION_DAYS, "source")
        for day, found in groupby(listed, _day):
            self._write(day, "lines", [_transaction(t) for t in found if t["id"] not in covered])
        return [
            ListedFile(path.name, path.stat().st_size, checksum=files.sha256(path))
            for path in sorted(self._folder.iterdir())
        ]

    def fetch(self, entry: ListedFile, to: Path) -> bool:
        shutil.copyfile(self._folder / entry.name, to)
        return True

    def _has_earlier_days(self) -> bool:
        """Whether Stripe has anything before the first import, as when `since` was moved back."""
        if not self._first_day or (self._since and self._since >= self._first_day):
            return False
        query = {"limit": 1, "created[lt]": _start_of(self._first_day)}
        if self._since:
            query["created[gte]"] = _start_of(self._since)
        url = f"{self._address}/v1/balance_transactions?{urlencode(query)}"
        return bool(self._page(url)["data"])

    def _every(self, name: str, days_again: int, *expanded: str) -> Iterator[Object]:
        """The objects of whole days, newest first."""
        starts = [self._since, self._last_day and self._last_day - timedelta(days_again)]
        query: list[tuple[str, object]] = [("limit", 100)]
        query += [("expand[]", f"data.{field}") for field in expanded]
        if start := max(filter(None, starts), default=None):
            query.append(("created[gte]", _start_of(start)))
        after: list[tuple[str, object]] = []
        while True:
            page = self._page(f"{self._address}/v1/{name}?{urlencode(query + after)}")
            yield from page["data"]
            if not page["has_more"]:
                return
            if not page["data"] or after == [("starting_after", page["data"][-1]["id"])]:
                raise unavailable("Stripe says that there are more pages, but gives none.")
            after = [("starting_after", page["data"][-1]["id"])]

    def _page(self, url: str) -> Object:
        try:
            return self._client.fetch(url, _decoded)
        except LoaderError as error:
            advice = "Check that the key may read the balance, charges, refunds and payouts."
            raise unavailable(error.cause, advice if error.status == Exit.ACT else None) from None

    def _write(self, day: date, what: str, found: list[Object]) -> None:
        path = self._folder / f"{day}-{what}.json"
        found += msgspec.json.decode(path.read_bytes())["data"] if path.exists() else []
        if found:
            data = sorted(found, key=lambda each: (each["created"], each["id"]))
            document = {"object": "list", "has_more": False, "data": data}
            path.write_bytes(msgspec.json.encode(document, order="sorted"))


def _decoded(chunks: Iterator[bytes], _: str) -> Object:
    body = bytearray()
    for chunk in chunks:
        body += chunk
        if len(body) > LARGEST_PAGE_BYTES:
            raise unavailable("A page of Stripe's is far too large.", "Check the inbox's location.")
    try:
        page: Object = msgspec.json.decode(body, type=dict)
    except msgspec.DecodeError:
        raise web.Transient(Code.SOURCE_UNAVAILABLE, "Stripe's answer was cut short.") from None
    return page


def _start_of(day: date) -> int:
    return int(datetime.combine(day, time(), UTC).timestamp())


def _day(found: Object) -> date:
    return datetime.fromtimestamp(found["created"], UTC).date()


def _only(found: Object, names: tuple[str, ...]) -> Object:
    return {name: found[name] for name in names if found.get(name) is not None}


def _transaction(found: Object) -> Object:
    source = found.get("source")
    if isinstance(source, dict):
        more = ("arrival_date",) if source.get("object") == "payout" else ()
        source = _only(source, (*_SOURCE, *more))
    return _only(found, _TRANSACTION) | {"source": source}
