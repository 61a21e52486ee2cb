"""Delivers one batch, exactly once: record the intent, send, and record the ledger's answer.

No ledger remembers a request for long. So before anything is sent, and again after any unclear
outcome, the batch's vouchers are looked up by their numbers. Only those that are not there go.
"""

from __future__ import annotations

import time
import uuid
from collections.abc import Callable
from dataclasses import replace
from datetime import UTC, datetime
from functools import partial
from pathlib import Path

from loader.base import progress, web
from loader.base.errors import Code, printable
from loader.outputs.accounting import batches
from loader.outputs.accounting.batches import Batch
from loader.outputs.accounting.destination import Destination
from loader.outputs.ledgers import log
from loader.outputs.ledgers.adapters.base import Held, Ledger, Voucher
from loader.outputs.ledgers.api import Unclear
from loader.outputs.ledgers.log import Entry
from loader.warehouse import audit, database

# Xero forgets a ticket after six minutes. Until then it may also repeat a failure for it.
TICKET_SECONDS = 300
_INCOMPLETE = "The ledger took only a part of it, which was deleted again."


def vouchers_of(destination: Destination, batch: Batch, ledger: Ledger) -> dict[str, Voucher]:
    """The batch's vouchers in order, without those that were taken back."""
    found: dict[str, Voucher] = {}
    for row in log.rows(destination.connection, batch, "journal"):
        name, line = ledger.line(row)
        voucher = found.setdefault(name, Voucher(name))
        voucher.rows.append(row)
        voucher.lines.append(line)
    gone = log.taken_back(destination)
    return {name: each for name, each in found.items() if log.whole(name) not in gone}


class Delivery:
    def __init__(self, destination: Destination, batch: Batch, ledger: Ledger, data: Path) -> None:
        self._destination, self._batch, self._ledger, self._data = destination, batch, ledger, data
        self._connection = destination.connection
        self._entries = log.entries(self._connection, batch.batch_id)
        # The documents that were sent or refused in this run. It does not try them again.
        self.settled: dict[str, Entry] = {}

    def run(self) -> None:
        log.leave_record(self._connection, self._batch, self._data)
        vouchers = vouchers_of(self._destination, self._batch, self._ledger)
        count, size = self._batch.contents.summary.customers, self._ledger.CUSTOMERS_AT_ONCE
        groups = {f"customers {start}": start for start in range(1, count + 1, size)}
        title = f"Sending batch {self._batch.batch_id}"
        with progress.step(title, len(vouchers) + len(groups)) as self._advance:
            if vouchers:
                self._persist(partial(self._send_vouchers, vouchers))
            for name in filter(self._is_open, groups):
                self._persist(partial(self._send_customers, name, groups[name], size))
        if not any(self._is_due(name) for name in (*vouchers, *groups)):
            self._batch.written_at = datetime.now(UTC)
            # The folder goes first, since nothing comes back to a batch that is recorded as sent.
            log.leave_record(self._connection, self._batch, self._data)
            with database.transaction(self._connection):
                batches.update(self._connection, self._batch)
                details = {"batch_id": self._batch.batch_id, "target": self._batch.target}
                audit.record(self._connection, "send", self._batch.organization_id, **details)

    def _persist(self, step: Callable[[], None]) -> None:
        """Repeat a step after an unclear outcome. The tries start over after any progress."""

        def attempt() -> bool:
            count = len(self.settled)
            try:
                step()
            except Unclear as unclear:
                if len(self.settled) == count or unclear.problem.retry_after:
                    raise unclear.problem from None
                return False
            return True

        while not web.retrying(self._ledger.http)(attempt):
            pass

    def _send_vouchers(self, vouchers: dict[str, Voucher]) -> None:
        self._look_up([vouchers[name] for name in filter(self._is_open, vouchers)])
        due, size = [*filter(self._is_open, vouchers)], self._ledger.VOUCHERS_AT_ONCE
        for start in range(0, len(due), size):
            self._send([vouchers[name] for name in due[start : start + size]])

    def _look_up(self, due: list[Voucher]) -> None:
        """A request that got no answer may take effect late, so its absence is checked twice."""
        unclear = [each for each in due if self._state(each.name) == "sending"]

        def find() -> dict[str, list[Held]]:
            for ticket in {self._entries[each.name].ticket for each in unclear}:
                self._ledger.wait_for(str(ticket))
            return self._ledger.find(f"BH{self._batch.batch_id}-")

        held = find() if due else {}
        missing = [v for v in unclear if not any(copy.equals(v) for copy in held.get(v.name, []))]
        if missing:
            latest = max(self._entries[each.name].updated_at for each in missing).timestamp()
            if (wait := latest + self._ledger.settings.settle_seconds - time.time()) > 0:
                progress.say(f"Waiting {wait:.0f} s, in case the last request still takes effect.")
                time.sleep(wait)
                held = find()
        found = [self._judged(each, held[each.name]) for each in due if each.name in held]
        self._record([each for each in found if each.cause != _INCOMPLETE])
        self._record([each for each in found if each.cause == _INCOMPLETE], is_final=False)

    def _send(self, group: list[Voucher]) -> None:
        ticket = self._ticket({each.name for each in group})
        self._record([Entry(each.name, "sending", ticket) for each in group], is_final=False)
        try:
            answers = self._ledger.send(self._batch, group, ticket)
        except Unclear:
            # The wait for a late effect starts now.
            self._record([Entry(each.name, "sending", ticket) for each in group], is_final=False)
            raise
        answered = []
        for voucher in group:
            if isinstance(answer := answers.get(voucher.name), Held):
                entry = self._judged(voucher, [answer])
                answered.append(
                    replace(entry, cause=entry.cause and (answer.remark or entry.cause))
                )
            elif answer:
                answered.append(Entry(voucher.name, "refused", cause=answer))
        self._record(answered)
        if len(answered) < len(group):
            raise Unclear(web.Transient(Code.LEDGER_UNAVAILABLE, "The answer left out a voucher."))

    def _judged(self, voucher: Voucher, copies: list[Held]) -> Entry:
        """A part of a voucher is deleted, so that nothing unbalanced waits in the ledger."""
        first, is_ours = copies[0], self._state(voucher.name) == "sending"
        if not copies[1:] and first.equals(voucher):
            return Entry(voucher.name, "sent", ledger_id=first.ledger_id)
        if not copies[1:] and first.is_part_of(voucher):
            self._ledger.discard(first)
            return Entry(voucher.name, "refused", cause=_INCOMPLETE)
        ids = ", ".join(each.ledger_id for each in copies)
        cause = f"The ledger has it more than once, or with other amounts: {ids}."
        return Entry(voucher.name, "changed" if is_ours else "refused", ledger_id=ids, cause=cause)

    def _ticket(self, names: set[str]) -> str:
        """The same request keeps its ticket while the ledger may remember it, as a second guard."""
        earlier = self._entries.get(min(names))
        if self._ledger.REMEMBERS_TICKETS and earlier and earlier.ticket:
            same = {name for name, each in self._entries.items() if each.ticket == earlier.ticket}
            age = time.time() - int(earlier.ticket.partition("-")[0])
            if same == names and age < TICKET_SECONDS:
                return earlier.ticket
        return f"{int(time.time())}-{uuid.uuid4().hex}"

    def _send_customers(self, name: str, start: int, size: int) -> None:
        """Skip a customer who is in a later batch, so that old details never replace new ones."""
        chosen = f"""
            row_number between {start} and {start + size - 1} and customer_id not in (
                select customer_id from ops.export_rows where part = 'customers' and batch_id in (
                    select batch_id from ops.export_batches
                    where {self._destination.target_filter} and voided_at is null
                        and batch_id > {self._batch.batch_id}
                )
            )
        """
        rows = log.rows(self._connection, self._batch, "customers", chosen)
        cause = self._ledger.send_customers(self._batch, rows) if rows else None
        self._record([Entry(name, "refused" if cause else "sent", cause=cause)])

    def _record(self, entries: list[Entry], is_final: bool = True) -> None:
        plain = [replace(e, cause=e.cause and printable(e.cause[:500])) for e in entries]
        log.save(self._connection, self._batch.batch_id, plain)
        self._entries |= {entry.document: entry for entry in plain}
        if is_final:
            self.settled |= {entry.document: entry for entry in plain}
            self._advance(len(plain))

    def _state(self, name: str) -> str | None:
        return self._entries[name].state if name in self._entries else None

    def _is_due(self, name: str) -> bool:
        return name not in self._entries or self._entries[name].is_due

    def _is_open(self, name: str) -> bool:
        return self._is_due(name) and name not in self.settled
