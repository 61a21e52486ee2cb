"""Takes one file in: receive it, stage it, check it, decide, then record it in one transaction."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property, partial
from pathlib import Path
from typing import Any

import duckdb

from loader.base import scratch
from loader.base.errors import Code, LoaderError
from loader.base.failures import as_error
from loader.base.layout import Layout
from loader.base.settings import Settings
from loader.imports import permissions
from loader.imports.assisting.accounts import Accounts
from loader.imports.assisting.interview import Interview
from loader.imports.assisting.sample import Sample
from loader.imports.checks import file_checks, row_checks
from loader.imports.checks.context import CheckContext
from loader.imports.checks.file_checks import Finding
from loader.imports.questions import Unanswered
from loader.imports.records import answers, archive, cards, erased_customers, runs, storing
from loader.imports.records.answers import Answers
from loader.imports.records.runs import Run
from loader.imports.staging import staged_file
from loader.imports.staging.staged_file import Opened, Staged
from loader.landing.kinds import Kind
from loader.warehouse import database
from loader.warehouse.database import Connection

EVIDENCE_LIMIT_MB = 50


@dataclass
class Person:
    """Whoever typed the command or dropped the file, with what they have said since."""

    # At a terminal, a file with open questions is not recorded, since they are asked at once.
    is_present: bool = False
    shown_rows: int = 5
    # By the checksum of the file that they were asked about.
    said: dict[str, Layout] = field(default_factory=dict)
    # The answers of the command's earlier files, by input, which may not be committed yet.
    answers: dict[str, list[Answers]] = field(default_factory=dict)


@dataclass(frozen=True)
class Request:
    kind: Kind
    layout: Layout = field(default_factory=Layout)
    evidence: Sequence[Path] = ()
    period: tuple[date, date] | None = None
    accept_mismatch: str | None = None
    dry_run: bool = False
    wants_rows: bool = False
    post_forward: bool = False
    # Inboxes and uploads have none.
    person: Person | None = None


@dataclass
class Outcome:
    path: Path
    run: Run
    is_repeat: bool = False
    error: LoaderError | None = None
    # Whether it failed a cross-file check, which may pass once another file is imported.
    is_held_back: bool = False
    # For a dry run, what would be kept.
    tables: dict[str, list[dict[str, Any]]] = field(default_factory=dict)
    # The first few quarantined lines, each with its reason.
    set_aside: list[tuple[int, str]] = field(default_factory=list)
    # The header and first rows of a file that could not be read, or else the answers to remember.
    sample: Sample | None = None
    answers: Answers | None = None
    # For a person at a terminal: the first rows, as the likeliest answers would have them.
    first_rows: list[dict[str, Any]] = field(default_factory=list)

    @property
    def is_new_run(self) -> bool:
        """No run is recorded for a repeat, or for a mistake in the command or a declaration."""
        return not self.is_repeat and self.run.error_code != Code.USAGE_INVALID.name


@dataclass(frozen=True)
class Importer:
    connection: Connection
    settings: Settings
    folder: Path
    organization_id: str
    request: Request

    @property
    def limit_mb(self) -> float:
        kind = self.request.kind
        return self.settings.imports.size_limits_mb.get(kind.name, kind.size_limit_mb)

    @property
    def _is_attended(self) -> bool:
        return bool(self.request.person and self.request.person.is_present)

    @cached_property
    def _store(self) -> archive.Store:
        return archive.store(self.settings, self.folder)

    def receive(self, path: Path, work: Path) -> archive.Received:
        variant, is_air_table = self.request.layout.record_layout, self.request.kind.masks_cards
        copy = partial(cards.copy, record_layout=variant, is_air_table=is_air_table)
        return archive.receive(path, work, self.limit_mb, copy)

    def take(self, path: Path) -> Outcome:
        """A refusal is returned, and not raised, so that later files are still tried."""
        kind, layout = self.request.kind, self.request.layout
        run = Run(organization_id=self.organization_id, kind=kind.name, sheet=layout.sheet)
        outcome, files = Outcome(path, run), list[archive.Received]()
        context = CheckContext(
            self.connection, kind, self.organization_id, sees_staged=kind.approval
        )
        with scratch.folder(self.folder) as work:
            try:
                self._receive_all(path, work, files)
                run.sha256 = files[0].sha256
                if earlier := runs.earlier(self.connection, run):
                    outcome.is_repeat, outcome.run = True, earlier
                if not earlier:
                    found = self._read(context, outcome, run, files[0].path, work)
                    outcome.is_held_back = any(
                        f.tier == "cross-file" and f.on_failure != "warn" for f in found
                    )
                    self._decide(context, run, found)
                elif self.request.wants_rows:
                    # A repeated file succeeds even if it needs options that were not given again.
                    with suppress(LoaderError):
                        self._read(context, outcome, run, files[0].path, work)
            except LoaderError as error:
                run.status, run.error_code = "rejected", error.code.name
                run.read_count = run.accepted_count = run.quarantined_count = 0
                # The row that was taken for the header may hold someone's details.
                run.header, run.warnings = None, []
                # The message is stored and sent in notices, and a file's name may be a person's.
                member = error.where.pop("member", None)
                run.error_message = str(error)
                outcome.error = error.at(file=path.name, member=member)
                if isinstance(error, Unanswered) and self._is_attended:
                    return outcome
            if (person := self.request.person) and outcome.answers and not outcome.error:
                person.answers.setdefault(kind.name, []).insert(0, outcome.answers)
            withheld = erased_customers.files_of(context, outcome.run, files, outcome.is_repeat)
            if not self.request.dry_run and (outcome.is_new_run or outcome.is_repeat):
                self._record(context, outcome, files, withheld)
        return outcome

    def _receive_all(self, path: Path, work: Path, files: list[archive.Received]) -> None:
        """Add private copies of the file and its evidence. Those made before a refusal are kept."""
        files.append(self.receive(path, work))
        copy = partial(cards.copy, record_layout=self.request.layout.record_layout)
        for evidence in self.request.evidence:
            files.append(archive.receive(evidence, work, EVIDENCE_LIMIT_MB, copy, True))

    def _read(
        self, context: CheckContext, outcome: Outcome, run: Run, path: Path, work: Path
    ) -> list[Finding]:
        """Stage and check the file, with the answers that are given, proposed or remembered."""
        kind, person, found = context.kind, self.request.person, list[Finding]()
        given = self.settings.imports.locale(self.organization_id).under(self.request.layout)
        earlier = answers.latest(self.connection, self.organization_id, kind.name)
        if person:
            given = given.under(person.said.get(str(run.sha256), Layout()))
            earlier = [*person.answers.get(kind.name, []), *earlier]
        accounts = Accounts(context, may_assume=bool(person))

        def attempt(opened: Opened) -> bool:
            outcome.first_rows, outcome.set_aside = [], []
            found[:] = self._check(context, outcome, run, self._stage(run, opened, work))
            return any(finding.on_failure == "hold" for finding in found)

        interview = Interview(kind, path, given, earlier, accounts)
        try:
            interview.conduct(attempt)
        except Exception as problem:
            outcome.sample, outcome.set_aside, outcome.tables = interview.sample, [], {}
            raise _as_refusal(problem) from None
        finally:
            if interview.sample:
                # This closes the file, which Windows could otherwise not delete.
                interview.sample.table.rows = ()
        outcome.answers = interview.answers
        return found

    def _stage(self, run: Run, opened: Opened, work: Path) -> Staged:
        """Read the file into temporary tables."""
        staged = staged_file.stage(self.connection, opened, work)
        if self.organization_id and set(staged.organizations) - {self.organization_id}:
            cause = f"The file names an organization other than {self.organization_id}."
            advice = "Check --organization. A file holds one organization's rows."
            raise LoaderError(Code.IMPORT_PARTNER_MISMATCH, cause, advice=advice)
        run.layout, run.header, run.sheet = staged.layout, staged.header, staged.sheet
        run.read_count, run.warnings = staged.row_count, staged.warnings
        return staged

    def _check(
        self, context: CheckContext, outcome: Outcome, run: Run, staged: Staged
    ) -> list[Finding]:
        """Quarantine the rows that fail, and return what is wrong with the file as a whole."""
        row_checks.view_staged(context)
        run.quarantined_count = row_checks.judge(context)
        run.accepted_count = run.read_count - run.quarantined_count
        outcome.set_aside = row_checks.first_causes(context, 5)
        if (person := self.request.person) and person.is_present:
            outcome.first_rows = storing.preview(context, person.shown_rows)["rows"]
        totals = [Finding(text) for text in staged.mismatches]
        found = file_checks.findings(context, self.request.period, self.request.post_forward)
        if self.request.wants_rows:
            outcome.tables = storing.preview(context)
        return [*totals, *found]

    def _decide(self, context: CheckContext, run: Run, found: list[Finding]) -> None:
        """Refuse the file, or decide whether it commits now or waits for approval."""
        file_checks.refuse_final(found)
        held = [finding for finding in found if finding.on_failure == "hold"]
        run.warnings += [finding.text for finding in found if finding.on_failure == "warn"]
        run.mismatches = [finding.text for finding in held]
        if held and self.request.accept_mismatch:
            run.reason = self.request.accept_mismatch
        elif held:
            is_reviewed = self.settings.imports.cross_row == "review"
            if not is_reviewed or any(finding.tier == "cross-file" for finding in held):
                raise held[0].error(*held[1:])
            run.needs_approval_for = "its rows failed a cross-row check"
        run.needs_approval_for = run.needs_approval_for or needs_approval(context, self.settings)
        run.status = "staged" if run.needs_approval_for else "committed"

    def _record(
        self,
        context: CheckContext,
        outcome: Outcome,
        files: list[archive.Received],
        withheld: erased_customers.Withheld,
    ) -> None:
        run = outcome.run
        with database.transaction(self.connection):
            if outcome.is_repeat:
                runs.save(self.connection, run, "import_repeat", code="IMPORT_FILE_DUPLICATE")
                files = files[1:]
            else:
                if run.status == "committed":
                    runs.decide(self.connection, run, "committed")
                runs.save(self.connection, run, "import")
                if run.status != "rejected":
                    storing.store(context, run)
                    if outcome.answers:
                        answers.save(self.connection, run, outcome.answers)
            erased_customers.archive_unless(withheld, self.connection, self._store, run, files)
        archive.sweep(self.connection, self._store)


def _as_refusal(problem: Exception) -> Exception:
    """A file that cannot be read is rejected and archived, so that it holds up no other."""
    if isinstance(problem, MemoryError | duckdb.OutOfMemoryException):
        advice = "Split it, or raise LOADER_MEMORY_LIMIT and import it again."
        cause = "Reading the file takes more memory than is allowed."
        return LoaderError(Code.IMPORT_FILE_TOO_LARGE, cause, advice=advice)
    error = as_error(problem)
    return error if error.code is Code.INTERNAL_ERROR else problem


def needs_approval(context: CheckContext, settings: Settings) -> str | None:
    """Why the rows in the view `accepted` must wait for a second person, if they must."""
    if context.kind.approval:
        return f"{context.kind.name} always needs approval"
    if not permissions.holds(settings, permission := permissions.to_commit(context.kind)):
        return f"its maker lacks the permission `{permission}`"
    return file_checks.over_threshold(context)
