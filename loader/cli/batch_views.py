"""The text that `loader export` and `loader batch` print about batches."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from decimal import Decimal

from loader.base.progress import counted
from loader.outputs.accounting.batches import Batch, BatchSummary
from loader.outputs.accounting.export import BatchOutcome
from loader.outputs.accounting.tracing import TracedAccount, VoucherTrace
from loader.outputs.accounting.writing import WrittenBatch
from loader.outputs.report.text import money

HEADINGS = {
    "exported": "exported batch {}",
    "recorded": "made batch {}",
    "recovered": "wrote batch {}, which an interrupted export had recorded",
    "unwritten": "batch {} was recorded but not written, and the next export would write it first",
    "preview": "the next batch would hold",
    "nothing_new": "nothing new",
    "blocked": "the export is blocked by these problems",
}


def outcome(done: BatchOutcome) -> Iterator[str]:
    heading = f"Organization {done.organization_id}: {HEADINGS[done.result].format(done.batch_id)}"
    yield f"{heading}: {_size(done.summary)}." if done.summary else f"{heading}."
    for blocker in done.blockers:
        found = f": {blocker.found_value}" if blocker.found_value else ""
        seed = f" (edit seeds/{blocker.seed}.csv)" if blocker.seed else ""
        yield f"  {blocker.problem}{found}{seed}"
        if blocker.advice:
            yield f"    {blocker.advice}"
    if done.summary and done.result == "preview" and (totals := done.summary.totals):
        rows = [(t.account, t.currency_code, money(t.debit), money(t.credit)) for t in totals]
        yield from _table([("Account", "Currency", "Debit", "Credit"), *rows], figures=2)
    if done.written:
        yield from (f"  {line}" for line in written(done.written))
    if done.summary and done.reaches_back:
        yield f"  No start date is set, so this batch reaches back to {done.summary.first_date}."
        undo = f'run `loader batch void {done.batch_id} --reason "..."`, then '
        yield (
            f"  If your books already have some of these days, {undo if done.batch_id else ''}"
            "export with --start-date."
        )


def written(done: WrittenBatch) -> Iterator[str]:
    yield f"Wrote {counted(len(done.files), 'file')} to {done.folder}."
    if done.instructions:
        yield f"Read {done.instructions} there before you import."
    if done.erased_customers:
        erased = f"{counted(done.erased_customers, 'customer')} erased, on request or by retention"
        if done.differing:
            yield f"The batch differs from what was first written: {erased}."
            yield f"Files changed or removed: {', '.join(done.differing)}."
        else:
            yield f"Left out: {erased}."


def listing(found: list[Batch]) -> Iterator[str]:
    rows = [
        (
            str(batch.batch_id),
            batch.target,
            batch.organization_id,
            f"{batch.created_at:%Y-%m-%d %H:%M}",
            batch.state,
            _size(batch.contents.summary) or ", ".join(batch.contents.taken_back),
        )
        for batch in found
    ]
    header = ("Batch", "Target", "Organization", "Created (UTC)", "State", "Contents")
    yield from _table([header, *rows]) if rows else ["No batches."]


def trace(found: VoucherTrace) -> Iterator[str]:
    yield (
        f"Voucher {found.voucher} is in batch {found.batch_id} for {found.target}, organization "
        f"{found.organization_id}. A split voucher is shown whole. Debits are positive."
    )
    for account in found.accounts:
        yield from _traced(account)


def _traced(account: TracedAccount) -> Iterator[str]:
    """An account in a foreign currency gets a second column, with its home amounts."""
    is_foreign = account.home_amount is not None and (
        account.currency_code != account.home_currency_code
    )
    total = f"{account.account}: {account.currency_code} {money(account.amount)}"
    home = f", or {account.home_currency_code} {money(account.home_amount or Decimal(0))}"
    yield total + home if is_foreign else total
    rows = [
        (s.booking_id, s.original_date, f"{s.account_role} {s.detail}", s.amount, s.home_amount)
        for s in account.bookings
    ]
    for entry in account.entries:
        source = f"import run {entry.run_id}" if entry.run_id else "reconciliation"
        amounts = (entry.amount, entry.home_amount)
        rows.append((entry.journal_id or "", entry.original_date, source, *amounts))
    others = [
        ("", "", "rounding", account.rounding, account.home_rounding),
        ("", "", "changed in the journal", account.restated, account.home_restated),
    ]
    figures = 2 if is_foreign else 1
    cells = [
        [name, str(day), what, money(amount), money(home_amount or Decimal(0))][: 3 + figures]
        for name, day, what, amount, home_amount in [*rows, *others]
        if amount or home_amount
    ]
    yield from _table(cells, figures)


def _size(summary: BatchSummary) -> str:
    parts = []
    if summary.lines:
        vouchers = counted(summary.vouchers, "voucher")
        dates = f"{summary.first_date} to {summary.last_date}"
        parts.append(f"{vouchers} in {counted(summary.lines, 'line')}, {dates}")
    if summary.reclassifications:
        parts.append(counted(summary.reclassifications, "reclassification"))
    if summary.customers:
        parts.append(counted(summary.customers, "customer"))
    return "; ".join(parts)


def _table(rows: Sequence[Sequence[str]], figures: int = 0) -> Iterator[str]:
    """The last `figures` columns are aligned to the right."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        cells = [
            cell.rjust(width) if place >= len(row) - figures else cell.ljust(width)
            for place, (cell, width) in enumerate(zip(row, widths, strict=True))
        ]
        yield f"  {'  '.join(cells)}".rstrip()
