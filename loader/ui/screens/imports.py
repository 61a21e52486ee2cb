"""Import: drop files, see how each is understood, answer its questions, and commit it."""

from __future__ import annotations

import secrets
import shutil
from dataclasses import dataclass, field
from pathlib import Path

from flask import (
    Blueprint,
    abort,
    current_app,
    redirect,
    render_template,
    request,
    send_file,
    url_for,
)
from flask.typing import ResponseReturnValue
from werkzeug.datastructures import FileStorage

from loader.base import settings
from loader.base.errors import Code
from loader.base.layout import Layout
from loader.imports import jobs
from loader.imports.assisting import recognition
from loader.imports.pipeline import Outcome, Person, Request
from loader.imports.questions import Unanswered
from loader.imports.readers import zips
from loader.imports.scaffolding import templates
from loader.landing import kinds
from loader.ui import pages
from loader.ui.pages import Done
from loader.ui.worker import Job

routes = Blueprint("imports", __name__, url_prefix="/import")
MOST_FILES, SHOWN_ROWS = 30, 20
_STATES = {"committed": "is imported", "staged": "waits for approval"}


@dataclass
class Upload:
    """A dropped file that is not imported yet. It waits in a scratch folder."""

    account: str
    organization: str
    path: Path
    kind: str | None = None
    id: str = field(default_factory=secrets.token_urlsafe)
    # The inputs that it could be, if that is not certain.
    likely: tuple[str, ...] = ()
    # The person's answers, by the checksum of the file that they are about.
    said: dict[str, Layout] = field(default_factory=dict)
    # What the person has given for the rows that lack it. See `settable`.
    values: dict[str, str] = field(default_factory=dict)
    accept_mismatch: str | None = None
    post_forward: bool = False
    # Whether its rows are the warehouse's own, with personal values that the person may not see.
    hides_personal: bool = False
    evidence: list[Path] = field(default_factory=list)
    # One for the file or, if it is a ZIP, one for each file in it.
    outcomes: list[Outcome] = field(default_factory=list)
    job: Job | None = None

    @property
    def is_read(self) -> bool:
        return bool(self.job and self.job.done.is_set())

    @property
    def is_ready(self) -> bool:
        is_sound = self.is_read and not any(each.error for each in self.outcomes)
        return is_sound and any(not each.is_repeat for each in self.outcomes)

    def take(self, folder: Path, dry_run: bool) -> None:
        config, self.outcomes = settings.load(), []
        if not self.kind:
            [(self.likely, is_certain)] = recognition.of_files(
                [self.path], Layout(), config, folder
            )
            if not is_certain:
                return
        self.kind = self.kind or self.likely[0]
        asked = Request(
            kinds.named(self.kind),
            Layout(values=self.values),
            evidence=self.evidence,
            accept_mismatch=self.accept_mismatch,
            dry_run=dry_run,
            post_forward=self.post_forward,
            person=Person(is_present=True, shown_rows=SHOWN_ROWS, said=self.said),
        )
        jobs.run(asked, [self.path], self.organization, config, folder, self.outcomes.append)


@routes.get("")
def show() -> str:
    return render_template(
        "import.html", uploads=_own(), kinds=kinds.every(), Code=Code, settable=settable
    )


@routes.post("")
def drop() -> ResponseReturnValue:
    pages.visitor().require("validate")
    if not (files := [file for file in request.files.getlist("files") if file.filename]):
        raise pages.refusal("Choose one or more files.")
    if len(files) + len(_own()) > MOST_FILES:
        raise pages.refusal(
            f"Up to {MOST_FILES} files can wait at once. Drop a ZIP of them instead."
        )
    for file in files:
        add(_saved(file), pages.typed("kind") or None)
    return redirect(url_for(".show"))


@routes.post("/<key>")
def answer(key: str) -> ResponseReturnValue:
    """Read the file again, with whatever the form says about it."""
    upload = _upload(key)
    if "kind" in request.form:
        if upload.hides_personal:
            # Another input's questions and preview would show the hidden columns.
            pages.visitor().require("personal_data")
        upload.kind, upload.said = kinds.named(pages.typed("kind")).name, {}
        upload.values, upload.accept_mismatch, upload.post_forward = {}, None, False
    for column in settable(kinds.named(upload.kind)) if upload.kind else []:
        if (value := pages.typed(f"is:{column}")) and value != pages.typed(f"was:{column}"):
            upload.values[column] = value
    for number, outcome in enumerate(upload.outcomes if "kind" not in request.form else []):
        for question in outcome.error.questions if isinstance(outcome.error, Unanswered) else ():
            given, checksum = pages.typed(f"{number}.{question.setting}"), str(outcome.run.sha256)
            if given in question.choices or (given and question.takes_any):
                said = upload.said.get(checksum, Layout())
                upload.said[checksum] = said.under(question.answered(given))
    upload.accept_mismatch = pages.typed("accept_mismatch") or upload.accept_mismatch
    upload.post_forward = upload.post_forward or "post_forward" in request.form
    _examine(upload)
    return redirect(url_for(".show"))


@routes.post("/<key>/remove")
def remove(key: str) -> ResponseReturnValue:
    _remove(_uploads(), _upload(key))
    return redirect(url_for(".show"))


@routes.post("/commit")
def commit() -> ResponseReturnValue:
    """Import the files that the form names, in the order in which they were dropped."""
    pages.visitor().require("upload")
    worker, waiting, own = pages.worker(), _uploads(), _own()
    chosen = [each for each in own if each.id in request.form.getlist("file") and each.is_ready]
    if not chosen:
        raise pages.refusal("That file is not ready to import, or is imported already.")
    chosen[0].evidence = [_saved(f) for f in request.files.getlist("evidence") if f.filename]

    def work() -> Done:
        said = []
        for upload in chosen:
            upload.take(worker.folder, dry_run=False)
            runs = [each.run for each in upload.outcomes if not each.error]
            if any(run.status == "committed" for run in runs):
                worker.ask_for_build()
            said += [f"Run {run.run_id} {_STATES[run.status]}: {run.summary}." for run in runs]
            if len(runs) == len(upload.outcomes):
                _remove(waiting, upload)
        # A file may have waited for one of these, as opening balances do for their chart.
        for other in (each for each in own if each.id in waiting and each not in chosen):
            other.job = worker.submit(_reading(other, worker.folder))
        if not said:
            raise pages.refusal("Nothing was imported. See why below.")
        return Done(" ".join(said[:8]) + " The history has the rest." * bool(said[8:]))

    return pages.run("Importing", work, needs_build=False)


@routes.get("/template")
def template() -> ResponseReturnValue:
    kind = kinds.named(pages.typed("kind"))
    templates.write(kind, file := pages.worker().new_folder() / f"{kind.name}.xlsx")
    return send_file(file.resolve(), as_attachment=True)


def add(path: Path, kind: str | None, hides_personal: bool = False) -> None:
    name = kind and kinds.named(kind).name
    upload = Upload(pages.visitor().account, pages.organization(), path, name)
    upload.hides_personal = hides_personal
    _uploads()[upload.id] = upload
    _examine(upload)


def settable(kind: kinds.Kind) -> list[str]:
    """The columns that the loader fills by itself where a file lacks them, and does not ask for."""
    return [
        name for name in (kind.account_column, "currency_code") if name and name in kind.columns
    ]


def _examine(upload: Upload) -> None:
    upload.job = pages.worker().submit(_reading(upload, pages.worker().folder))


def _reading(upload: Upload, folder: Path) -> Job:
    return Job("Reading a file", upload.account, lambda: upload.take(folder, dry_run=True))


def _saved(file: FileStorage) -> Path:
    file.save(path := pages.worker().new_folder() / zips.safe_name(file.filename or ""))
    return path


def _uploads() -> dict[str, Upload]:
    """Everyone's uploads by their IDs, without those whose files have expired."""
    found: dict[str, Upload] = current_app.extensions.setdefault("uploads", {})
    for upload in list(found.values()):
        if not upload.path.exists():
            found.pop(upload.id, None)
    return found


def _own() -> list[Upload]:
    owner = pages.visitor().account, pages.organization()
    return [
        each for each in list(_uploads().values()) if (each.account, each.organization) == owner
    ]


def _upload(key: str) -> Upload:
    if not (found := [upload for upload in _own() if upload.id == key]):
        abort(404, "That file is imported, or has waited for more than an hour. Drop it again.")
    return found[0]


def _remove(waiting: dict[str, Upload], upload: Upload) -> None:
    waiting.pop(upload.id, None)
    for path in (upload.path, *upload.evidence):
        shutil.rmtree(path.parent, ignore_errors=True)
