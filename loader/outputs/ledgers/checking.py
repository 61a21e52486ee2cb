"""Reads a ledger and writes nothing to it: the set-up before a delivery, and the result after."""

from __future__ import annotations

from collections.abc import Iterator

from loader.outputs.accounting.batches import BatchSummary
from loader.outputs.accounting.destination import Destination
from loader.outputs.ledgers import delivery, log
from loader.outputs.ledgers.adapters import base
from loader.outputs.ledgers.adapters.base import Company, Ledger, Needs
from loader.outputs.ledgers.log import Entry

_GONE = "It is not in the ledger."


def obstacles(destination: Destination, ledger: Ledger, company: Company) -> Iterator[str]:
    """What must be right before anything is sent, since the ledger itself would not object."""
    own = destination.row("finance.export_targets") if company.currency else {}
    if own and (home := own["home_currency_code"]) != company.currency:
        yield f"{company.name} keeps its books in {company.currency}, and not in {home}."
    if not ledger.HAS_DRAFTS and not ledger.settings.post:
        yield "This ledger has no drafts. To agree that journals post, set `post = true`."


def set_up(
    destination: Destination, ledger: Ledger, company: Company, due: BatchSummary | None
) -> tuple[int, list[str]]:
    """Check the accounts that are due or were lately sent. Returns their number, and problems."""
    earlier = log.deliveries(destination)
    unsent = [b.contents.summary for b in earlier if not b.written_at] + ([due] if due else [])
    used = [*unsent, *(batch.contents.summary for batch in earlier[-30:])]
    days = [day for each in unsent for day in (each.first_date, each.last_date) if day]
    needs = Needs(
        {total.account for each in used for total in each.totals},
        {code for each in used for code in each.foreign_currencies},
        (min(days), max(days)) if days else None,
        destination.row("finance.export_targets"),
    )
    known = set(map(str.lower, ledger.accounts()))
    problems = [
        f"The ledger has no account {account} that takes a journal."
        for account in sorted(needs.accounts)
        if account.lower() not in known
    ]
    if days and company.first_open and min(days) < company.first_open:
        problems.append(f"{min(days)} is due, but the first open day is {company.first_open}.")
    if days and company.last_open and max(days) > company.last_open:
        problems.append(f"{max(days)} is due, but the last open day is {company.last_open}.")
    return len(needs.accounts), [*problems, *ledger.problems(needs)]


def vouchers(destination: Destination, ledger: Ledger) -> list[Entry]:
    """Each sent voucher as it stands in the ledger now. That is recorded, for `batch void`."""
    sent = [batch for batch in log.deliveries(destination) if batch.contents.summary.lines]
    held, found = ledger.find("BH") if sent else {}, []
    for batch in sent:
        known, now = log.entries(destination.connection, batch.batch_id), []
        for name, voucher in delivery.vouchers_of(destination, batch, ledger).items():
            if name in known and not known[name].is_due:
                now.append(_as_it_stands(voucher, held.get(name, []), known[name]))
        changed = [e for e in now if (e.state, e.ledger_id) != _standing(known[e.document])]
        log.save(destination.connection, batch.batch_id, changed)
        found += now
    return found


def customers(destination: Destination, ledger: Ledger) -> list[Entry]:
    """Each sent customer as they stand in the ledger now. No cause quotes their details."""
    # Each customer's ID and the values last sent, by the ledger's key, which is the first column.
    latest: dict[str, tuple[str, base.Row]] = {}
    key_header = ""
    for batch in log.deliveries(destination):
        if not (rows := log.rows(destination.connection, batch, "customers")):
            continue
        for row, sent in zip(rows, base.as_sent(batch, "customers", rows), strict=True):
            key_header = next(iter(sent))
            if batch.written_at:
                latest[_plain(sent[key_header])] = row["customer_id"], sent
            else:  # The ledger may have the old values or the new ones.
                latest.pop(_plain(sent[key_header]), None)
    found = []
    for held in ledger.customers() if latest else []:
        if known := latest.pop(_plain(held[key_header]), None):
            customer_id, sent = known
            differing = [n for n in sent if n in held and _plain(sent[n]) != _plain(held[n])]
            cause = f"These differ: {', '.join(differing)}." if differing else None
            state: log.State = "changed" if cause else "sent"
            found.append(Entry(f"customer {customer_id}", state, cause=cause))
    return found + [Entry(f"customer {key}", "deleted", cause=_GONE) for key, _ in latest.values()]


def _as_it_stands(voucher: base.Voucher, copies: list[base.Held], was: Entry) -> Entry:
    ids = ", ".join(each.ledger_id for each in copies)
    if not copies:
        cause = f"{_GONE} If only its text lost its number, put that back."
        return Entry(voucher.name, "deleted", ledger_id=was.ledger_id, cause=cause)
    if copies[1:] or not copies[0].equals(voucher):
        cause = (
            "It is there more than once." if copies[1:] else "Its accounts, amounts or date differ."
        )
        return Entry(voucher.name, "changed", ledger_id=ids, cause=cause)
    return Entry(voucher.name, "sent", ledger_id=ids)


def _standing(entry: Entry) -> tuple[str, str | None]:
    return entry.state, entry.ledger_id


def _plain(value: object) -> str:
    return str(value or "").strip().lower()
