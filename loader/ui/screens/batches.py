"""The batches for accounting systems: preview the next, make it, and download or void any."""

from __future__ import annotations

import shutil
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue

from loader.base.errors import Code, LoaderError
from loader.base.progress import counted
from loader.maintenance.periods import building
from loader.outputs.accounting import batches, export, writing
from loader.outputs.accounting.batches import Batch
from loader.outputs.accounting.layouts import LAYOUTS
from loader.outputs.exports.request import BatchRequest, VoucherGrain
from loader.outputs.ledgers import jobs, log, taking_back
from loader.outputs.ledgers import settings as send_settings
from loader.ui import pages
from loader.ui.pages import Done
from loader.warehouse import database
from loader.warehouse.database import Connection

routes = Blueprint("batches", __name__, url_prefix="/close/batches")


@routes.get("")
def show() -> str:
    found, states = pages.read(_listed)
    shown = {"page": pages.page_of(found), "states": states, "connected": _connected()}
    return render_template("batches.html", **shown, targets=list(LAYOUTS))


@routes.get("/<int:number>")
def delivery(number: int) -> str:
    page = pages.page_of(pages.read(_entries, number))
    return render_template("delivery.html", page=page, number=number)


@routes.post("/ledger")
def ask_the_ledger() -> ResponseReturnValue:
    """Check the set-up, verify what was sent, or send again what was not."""
    visitor, task = pages.visitor(), pages.typed("task")
    visitor.require("commit_financial")
    own = BatchRequest(pages.typed("target"), visitor.settings, pages.worker().folder)
    asked = replace(own, organization=pages.organization())
    chosen: jobs.Task = "check" if task == "check" else "verify" if task == "verify" else "finish"
    return pages.run("Asking the ledger", lambda: _told(asked, chosen), needs_build=False)


@routes.post("")
def make() -> ResponseReturnValue:
    """A batch is made only if it is still the one that was previewed."""
    asked, seen = _request(), pages.typed("seen")
    fields, listing = request.form.to_dict(), url_for(".show")
    is_sent = asked.target in _connected() and "as_files" not in fields
    if seen:
        pages.visitor().require("commit_financial")

    def work() -> Done:
        with building.up_to_date(asked.data, asked.settings.warehouse.wait_seconds):
            pass
        if is_sent:
            [result] = jobs.run(replace(asked, dry_run=True))
            if not (preview := result.batch):
                raise result.error or pages.refusal("Nothing is due.")
        else:
            *_, preview = export.export(replace(asked, dry_run=True))
        if not seen:
            shown = {"preview": preview, "fields": fields, "listing": listing, "is_sent": is_sent}
            return Done("", page=("preview.html", shown))
        if pages.digest(preview) != seen:
            raise pages.refusal("What is due has changed since the preview. Preview it again.")
        if is_sent:
            return replace(_told(asked, "send"), next=listing)
        *_, done = export.export(asked)
        return Done(f"Batch {done.batch_id} is ready to download.", listing)

    return pages.run("Making the batch" if seen else "Working out what is due", work, False)


@routes.post("/<int:number>/download")
def download(number: int) -> ResponseReturnValue:
    visitor, worker = pages.visitor(), pages.worker()

    def step(connection: Connection, batch: Batch) -> Done:
        if batch.contents.summary.customers:
            visitor.require("personal_data")
        # A file that was taken from the batch's own folder is written there again.
        folder = Path(writing.write(connection, batch, batch.folder(worker.folder)).folder)
        name = worker.new_folder() / f"{batch.target}-{batch.label}"
        file = shutil.make_archive(str(name), "zip", folder.parent, folder.name)
        return Done(
            "Read INSTRUCTIONS.txt in it first, and import each file once.", file=Path(file)
        )

    return _act("Writing the batch", number, step)


@routes.post("/<int:number>/void")
def void(number: int) -> ResponseReturnValue:
    pages.visitor().require("commit_financial")
    folder, reason = pages.worker().folder, pages.typed("reason", "Say why, for the audit log.")

    def step(connection: Connection, _: Batch) -> Done:
        if (vouchers := taking_back.void(connection, folder, number, reason).vouchers) is None:
            return Done(f"Batch {number} is void. Its contents go in the next batch.")
        return Done(f"The ledger's part stands. {counted(len(vouchers), 'voucher')} taken back.")

    return _act("Voiding the batch", number, step)


def _act(title: str, number: int, step: Callable[[Connection, Batch], Done]) -> ResponseReturnValue:
    folder, organization = pages.worker().folder, pages.organization()

    def work() -> Done:
        with database.opened(folder) as connection:
            if (batch := batches.get(connection, number)).organization_id != organization:
                raise LoaderError(Code.BATCH_UNKNOWN, f"There is no batch {number}.")
            return step(connection, batch)

    return pages.run(title, work, needs_build=False)


def _request() -> BatchRequest:
    if (target := pages.typed("target")) not in LAYOUTS:
        raise pages.refusal("Choose an accounting system.")
    has_journal, by = bool(LAYOUTS[target].part("journal")), pages.typed("by")
    return BatchRequest(
        target=target,
        organization=pages.organization(),
        start_date=pages.day("start") if has_journal else None,
        end_date=pages.day("end") if has_journal else None,
        by=VoucherGrain(by) if has_journal and by in list(VoucherGrain) else None,
        customers=not has_journal or bool(request.form.get("customers")),
        settings=pages.visitor().settings,
        data=pages.worker().folder,
    )


def _connected() -> list[str]:
    """The systems that this organization's batches are sent to."""
    found, own = send_settings.of(pages.visitor().settings), (None, pages.organization())
    return [target for target, each in found.items() if any(s.organization in own for s in each)]


def _told(asked: BatchRequest, task: jobs.Task) -> Done:
    [result] = jobs.run(asked, task)
    if error := result.error:
        raise error
    if task == "check":
        return Done(f"The set-up of {result.company} is right for what is due.")
    count = counted(len(result.documents), "document")
    state = "unchanged in" if task == "verify" else "sent to"
    return Done(f"Done: {count} {state} {result.company}.")


def _listed(connection: Connection, organization: str) -> tuple[list[Batch], dict[int, Any]]:
    """The batches, and for each delivery how many of its documents are in each state."""
    query = "select batch_id, histogram(state) from ops.deliveries group by batch_id"
    found = batches.where(connection, "organization_id = ?", organization)[::-1]
    return found, dict(connection.execute(query).fetchall())


def _entries(connection: Connection, organization: str, number: int) -> list[log.Entry]:
    """Those that need attention come first."""
    if not batches.where(connection, "organization_id = ? and batch_id = ?", organization, number):
        raise LoaderError(Code.BATCH_UNKNOWN, f"There is no batch {number}.")
    found = log.entries(connection, number).values()
    return sorted(found, key=lambda each: (each.state == "sent", len(each.document), each.document))
