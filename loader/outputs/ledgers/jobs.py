"""`loader send`, for each organization that is set up. One that fails holds back no other."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from importlib.util import find_spec
from pathlib import Path
from typing import Literal

from loader.base.errors import Code, LoaderError
from loader.base.extras import missing_extra
from loader.base.failures import as_error
from loader.base.progress import counted
from loader.base.settings import Settings
from loader.outputs.accounting import batches, export, resuming
from loader.outputs.accounting.batches import Batch
from loader.outputs.accounting.destination import Destination
from loader.outputs.accounting.export import BatchOutcome
from loader.outputs.accounting.layouts import LAYOUTS
from loader.outputs.exports.request import BatchRequest
from loader.outputs.ledgers import checking, delivery, log
from loader.outputs.ledgers import settings as send_settings
from loader.outputs.ledgers.adapters import ADAPTERS
from loader.outputs.ledgers.adapters.base import Ledger
from loader.outputs.ledgers.log import Entry
from loader.outputs.ledgers.settings import LedgerSettings
from loader.warehouse import organizations
from loader.warehouse.database import Connection

# `finish` sends what is left of the earlier batches, and makes no new one.
Task = Literal["send", "finish", "check", "verify"]
_SHOWN = 10


@dataclass
class Result:
    target: str
    organization_id: str | None
    company: str | None = None
    # The batch that was made or, in a dry run and a check, the one that would be.
    batch: BatchOutcome | None = None
    # What was sent or refused or, for `verify`, how each sent document stands.
    documents: list[Entry] = field(default_factory=list)
    checked_accounts: int = 0
    problems: list[str] = field(default_factory=list)
    failure: LoaderError | None = None

    @property
    def error(self) -> LoaderError | None:
        """The first refusals, and whatever stopped the run. It is safe to send as an alert."""
        error = self.failure or self._blocked()
        refusals = [f"{each.document}: {each.cause}" for each in self.documents if each.cause]
        if causes := [*self.problems, *refusals]:
            said = causes[:_SHOWN]
            if more := len(causes[_SHOWN:]):
                said.append(f"Not shown: {counted(more, 'more problem')}.")
            if error:
                said.append(f"The run then stopped with {error.code.name}: {error.cause}")
            error = LoaderError(Code.LEDGER_REFUSED, " ".join(said))
        return error and error.at(destination=self.target, organization=self.organization_id)

    def _blocked(self) -> LoaderError | None:
        if not (blockers := self.batch.blockers if self.batch else []):
            return None
        said = "; ".join(f"{b.problem} {b.found_value or ''}".strip() for b in blockers[:_SHOWN])
        cause = f"It is blocked: {said}."
        return LoaderError(Code.EXPORT_BLOCKED, cause, advice=blockers[0].advice)


def ledgers(
    settings: Settings, folder: Path, target: str, organization: str | None
) -> list[Ledger]:
    """Only the chosen ledgers need their secrets to be set."""
    chosen = _chosen(settings, target, organization)
    return [ADAPTERS[target](target, own, settings.http, folder) for own in chosen]


def _chosen(settings: Settings, target: str, organization: str | None) -> list[LedgerSettings]:
    if target not in LAYOUTS:
        advice = f"Choose one of: {', '.join(LAYOUTS)}."
        raise LoaderError(Code.USAGE_INVALID, "No accounting system has that name.", advice=advice)
    known = {str(name): each for name, each in send_settings.of(settings).items()}.get(target, [])
    chosen = [s for s in known if organization is None or s.organization in (None, organization)]
    if not chosen:
        advice = f"Add [send.{target}] to loader.toml. See docs/sending.md."
        raise LoaderError(Code.USAGE_INVALID, f"Sending to {target} is not set up.", advice=advice)
    if known[1:] and len({own.organization for own in known} - {None}) < len(known):
        cause = f"Each [[send.{target}]] needs an `organization` of its own."
        raise LoaderError(Code.USAGE_INVALID, cause)
    if not find_spec("authlib"):
        raise missing_extra("send")
    return chosen


def run(request: BatchRequest, task: Task = "send", only_nightly: bool = False) -> Iterator[Result]:
    settings, target = request.settings, request.target
    chosen = _chosen(settings, target, request.organization)
    work = {"send": _send, "finish": _finish, "check": _check, "verify": _verify}[task]
    with export.opened(request) as connection:
        for each in (own for own in chosen if own.nightly or not only_nightly):
            result = Result(target, each.organization)
            try:
                ledger = ADAPTERS[target](target, each, settings.http, request.data)
                # If the warehouse has several organizations, the settings must name one.
                owner = _organization(connection, each.organization, request)
                result.organization_id = owner
                with_customers = request.customers and each.customers
                own = replace(request, customers=with_customers, is_delivery=True)
                work(Destination(connection, target, owner), ledger, own, result)
            except Exception as problem:
                result.failure = as_error(problem)
            yield result


def nightly(settings: Settings, folder: Path) -> list[Result]:
    """Deliver to each ledger that has `nightly = true`."""
    done: list[Result] = []
    for target, each in send_settings.of(settings).items():
        if any(own.nightly for own in each):
            try:
                done += run(BatchRequest(target, settings, folder), only_nightly=True)
            except Exception as problem:
                done.append(Result(target, None, failure=as_error(problem)))
    return done


def _organization(connection: Connection, wanted: str | None, request: BatchRequest) -> str:
    owner = organizations.chosen(connection, wanted, is_setting=True)
    if request.organization not in (None, owner):
        raise LoaderError(Code.USAGE_INVALID, "Sending is not set up for that organization.")
    return owner


def _send(destination: Destination, ledger: Ledger, request: BatchRequest, result: Result) -> None:
    if not request.dry_run:
        _finish(destination, ledger, request, result)
    result.batch = export.next_batch(
        destination, request, export.built_load(destination.connection)
    )
    if number := result.batch.batch_id:
        _deliver(destination, ledger, batches.get(destination.connection, number), request, result)


def _finish(
    destination: Destination, ledger: Ledger, request: BatchRequest, result: Result
) -> None:
    if resuming.is_stopped(destination.connection, destination.organization_id):
        cause = f"Nothing is sent, since {resuming.STOPPED}."
        raise LoaderError(Code.EXPORT_BLOCKED, cause, advice=resuming.ADVICE)
    result.company = (company := ledger.company()).name
    if problems := list(checking.obstacles(destination, ledger, company)):
        advice = f"Check [send.{ledger.target}] in loader.toml."
        raise LoaderError(Code.USAGE_INVALID, " ".join(problems), advice=advice)
    for batch in log.deliveries(destination, "written_at is null"):
        _deliver(destination, ledger, batch, request, result)


def _deliver(
    destination: Destination, ledger: Ledger, batch: Batch, request: BatchRequest, result: Result
) -> None:
    own = delivery.Delivery(destination, batch, ledger, request.data)
    try:
        own.run()
    finally:
        result.documents += own.settled.values()


def _check(destination: Destination, ledger: Ledger, request: BatchRequest, result: Result) -> None:
    _send(destination, ledger, replace(request, dry_run=True), result)
    result.company = (company := ledger.company()).name
    due = result.batch.summary if result.batch else None
    result.checked_accounts, problems = checking.set_up(destination, ledger, company, due)
    result.problems = [*checking.obstacles(destination, ledger, company), *problems]


def _verify(destination: Destination, ledger: Ledger, _: BatchRequest, result: Result) -> None:
    result.company = ledger.company().name
    result.documents += checking.vouchers(destination, ledger)
    result.documents += checking.customers(destination, ledger)
