"""The interface that each ledger's adapter implements, and the types that it uses."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal
from pathlib import Path
from typing import Any, ClassVar, NamedTuple

from loader.base.errors import Code, LoaderError
from loader.base.settings import Http
from loader.outputs.accounting.batches import Batch
from loader.outputs.ledgers.api import Api, Reply
from loader.outputs.ledgers.settings import LedgerSettings
from loader.outputs.ledgers.signing_in import Credentials, Provider

# A row of a batch, by the columns of its model.
Row = dict[str, Any]
_VOUCHER = re.compile(r"BH[0-9]+-[0-9]+(-[0-9]+)?\b")


class Line(NamedTuple):
    day: date
    account: str
    # Debits are positive.
    amount: Decimal
    # Only where the ledger takes foreign lines.
    currency: str = ""


@dataclass
class Voucher:
    name: str
    rows: list[Row] = field(default_factory=list)
    lines: list[Line] = field(default_factory=list)


@dataclass
class Held:
    """A voucher as the ledger has it."""

    ledger_id: str
    lines: list[Line] = field(default_factory=list)
    # What `discard` needs to remove it. It is empty once the voucher is posted.
    drafts: list[str] = field(default_factory=list)
    # Why the ledger took only a part, if it says.
    remark: str = ""

    def is_part_of(self, voucher: Voucher) -> bool:
        return bool(self.drafts) and Counter(self.lines) < Counter(voucher.lines)

    def equals(self, voucher: Voucher) -> bool:
        """Compare the totals by account and day, since posting may sum an account's lines."""
        return not self.is_part_of(voucher) and _net(self.lines) == _net(voucher.lines)


@dataclass(frozen=True)
class Company:
    name: str
    # None if it keeps no journal.
    currency: str | None = None
    # The first and the last day that can be posted to, where it says.
    first_open: date | None = None
    last_open: date | None = None


@dataclass(frozen=True)
class Needs:
    """What the vouchers that are due will ask of the ledger."""

    accounts: set[str]
    currencies: set[str]
    days: tuple[date, date] | None
    # The organization's row of `finance.export_targets`.
    export_settings: Row


class Ledger:
    """An adapter overrides the methods for vouchers, those for customers, or both."""

    REQUIRED: ClassVar[tuple[str, ...]]
    ADDRESS: ClassVar[str] = ""
    REQUESTS_PER_MINUTE: ClassVar[float] = 1000
    VOUCHERS_AT_ONCE: ClassVar[int] = 1
    CUSTOMERS_AT_ONCE: ClassVar[int] = 100
    # A ticket is a request's idempotency key. This says whether the ledger answers a repeated
    # ticket with its first answer, for a few minutes at least.
    REMEMBERS_TICKETS: ClassVar[bool] = False
    HAS_DRAFTS: ClassVar[bool] = True

    def __init__(self, target: str, own: LedgerSettings, http: Http, folder: Path) -> None:
        if missing := [name for name in self.REQUIRED if not getattr(own, name)]:
            cause = f"[send.{target}] needs `{'` and `'.join(missing)}`."
            raise LoaderError(Code.USAGE_INVALID, cause, advice="See docs/sending.md.")
        self.target, self.settings, self.http = target, own, http
        self.credentials = Credentials(target, own, self.provider(), http, folder)
        pace = own.requests_per_minute or self.REQUESTS_PER_MINUTE
        self.api = Api(own.address or self.ADDRESS, self.credentials, http, pace)
        self.prepare()

    def provider(self) -> Provider:
        """Microsoft Entra, unless this is overridden."""
        address = f"https://login.microsoftonline.com/{self.settings.tenant}/oauth2/v2.0/token"
        return Provider(address, f"{'/'.join(str(self.settings.address).split('/')[:3])}/.default")

    def prepare(self) -> None:
        """Set the headers that every call needs."""

    def company(self) -> Company:
        raise NotImplementedError

    def accounts(self) -> set[str]:
        """The accounts that a journal may post to, by the code or name that a batch uses."""
        return set()

    def problems(self, needs: Needs) -> Iterator[str]:
        """What else `--check` finds wrong."""
        yield from ()

    def line(self, row: Row) -> tuple[str, Line]:
        """A row's voucher, and the row as `find` would give it back."""
        raise NotImplementedError

    def send(self, batch: Batch, vouchers: list[Voucher], ticket: str) -> dict[str, Held | str]:
        """For each voucher, what the ledger made of it or why it was refused."""
        raise NotImplementedError

    def wait_for(self, ticket: str) -> None:
        """Return once no work that the ticket started is still running."""

    def find(self, prefix: str) -> dict[str, list[Held]]:
        """Every copy of each voucher whose number starts with the prefix, posted or not."""
        return {}

    def discard(self, held: Held) -> None:
        for address in held.drafts:
            reply = self.api.call("DELETE", address, headers={"If-Match": "*"})
            if not reply.is_ok and reply.status != 404:
                raise cannot_discard(held)

    def send_customers(self, batch: Batch, rows: list[Row]) -> str | None:
        """Create or update customers, which is harmless to repeat. Returns why any was refused."""
        raise NotImplementedError

    def customers(self) -> Iterator[Row]:
        """The ledger's customers, under the headers of the batch's layout."""
        yield from ()


def by_voucher(found: Iterable[tuple[str | None, Held]]) -> dict[str, list[Held]]:
    """Group lines by the voucher that starts their text. Each ledger ID is one copy of it."""
    copies: dict[str, dict[str, Held]] = defaultdict(dict)
    for text, part in found:
        if number := _VOUCHER.match((text or "").strip()):
            whole = copies[number[0]].setdefault(part.ledger_id, Held(part.ledger_id))
            whole.lines += part.lines
            whole.drafts += part.drafts
    return {name: list(each.values()) for name, each in copies.items()}


def odata_text(value: str) -> str:
    return "'" + value.replace("'", "''") + "'"


def odata_error(reply: Reply, is_personal: bool = False) -> str:
    """A message about a customer can quote their details, so it gives only the code."""
    error = reply.body.get("error") or {}
    message = (error.get("innererror") or {}).get("message") or error.get("message")
    return str((error.get("code") if is_personal else message) or f"HTTP {reply.status}")


def as_sent(batch: Batch, part: str, rows: Sequence[Row]) -> list[Row]:
    """The rows under the headers of their layout."""
    layout = batch.contents.layout.part(part)
    assert layout
    return [{header: row[column] for column, header in layout.headers.items()} for row in rows]


def cannot_discard(held: Held) -> LoaderError:
    cause = f"The ledger holds a part of a voucher as {held.ledger_id}, and will not delete it."
    return LoaderError(Code.LEDGER_REFUSED, cause, advice="Delete it there, and send again.")


def _net(lines: list[Line]) -> dict[tuple[date, str, str], Decimal]:
    totals: dict[tuple[date, str, str], Decimal] = defaultdict(Decimal)
    for line in lines:
        totals[line.day, line.account.lower(), line.currency] += line.amount
    return {key: total for key, total in totals.items() if total}
