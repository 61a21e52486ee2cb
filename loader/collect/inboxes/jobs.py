"""Opens the warehouse and each inbox in turn. A failure in one does not stop the others."""

from collections.abc import Sequence
from contextlib import closing
from importlib.util import find_spec
from pathlib import Path

from loader.base import scratch
from loader.base.errors import Code, LoaderError
from loader.base.extras import missing_extra
from loader.base.failures import as_error
from loader.base.settings import Inbox, Settings, secret
from loader.collect.inboxes import folders
from loader.collect.inboxes.collecting import InboxCollector
from loader.collect.inboxes.file_log import FileLog
from loader.collect.inboxes.locations import InboxLocation
from loader.collect.inboxes.results import InboxResult
from loader.imports import jobs, permissions
from loader.imports.pipeline import Importer, Request
from loader.imports.records import notices
from loader.landing import kinds
from loader.warehouse import organizations
from loader.warehouse.database import Connection


def collect(
    names: Sequence[str], settings: Settings, folder: Path, retry: bool
) -> list[InboxResult]:
    done, due = [InboxResult(name) for name in names], []
    try:
        permissions.require(settings, "validate", "upload")
        with jobs.opened(settings, folder) as connection:
            for result in done:
                try:
                    _collect(connection, result, settings, folder, retry)
                except Exception as problem:
                    result.failures.append(as_error(problem))
                due += _notices(connection, result, settings)
    except Exception as problem:
        error = as_error(problem)
        for result in done:
            own = LoaderError(error.code, error.cause, advice=error.advice, status=error.status)
            result.failures.append(own.at(**error.where))
    notices.send(settings, due)
    return done


def _collect(
    connection: Connection, result: InboxResult, settings: Settings, folder: Path, retry: bool
) -> None:
    inbox = settings.inboxes[result.name]
    kind = kinds.named(inbox.kind)
    request = Request(kind, jobs.layout(settings, kind, inbox.mapping, inbox.values, "`values`"))
    organization = organizations.chosen(connection, inbox.organization, is_setting=True)
    importer = Importer(connection, settings, folder, organization, request)
    with (
        scratch.folder(folder) as work,
        closing(_open_location(inbox, importer, work / result.name)) as source,
    ):
        log = FileLog(result.name, importer)
        InboxCollector(source, importer, log, result, retry, work).collect()


def _open_location(inbox: Inbox, importer: Importer, download: Path) -> InboxLocation:
    if inbox.api:
        from loader.collect.inboxes.stripe import StripeInbox

        return StripeInbox(inbox, importer, download)
    location = secret(inbox.location_env) if inbox.location_env else str(inbox.location)
    scheme, is_url, _ = location.lower().partition("://")
    if not is_url:
        return folders.local(location, inbox)
    if scheme in ("https", "http"):
        from loader.collect.inboxes.urls import UrlInbox

        return UrlInbox(location, inbox, importer, download)
    if scheme == "s3":
        from loader.collect.inboxes.buckets import S3Inbox

        return S3Inbox(location, inbox, importer.settings.http)
    if scheme == "sftp":
        if not find_spec("paramiko"):
            raise missing_extra("sftp")
        from loader.collect.inboxes.sftp import SftpInbox

        return SftpInbox(location, inbox, importer.settings.http)
    cause = "An inbox's location must be a folder, or start with sftp://, s3:// or https://."
    raise LoaderError(Code.USAGE_INVALID, cause)


def _notices(
    connection: Connection, result: InboxResult, settings: Settings
) -> list[notices.Notice]:
    """A rejection already sends an alert, so only an input's owner gets a notice of it too."""
    if not result.runs:
        return []
    kind = kinds.named(settings.inboxes[result.name].kind)
    return [
        notices.of(connection, kind, run)
        for run in result.runs.values()
        if run.status != "rejected" or kind.owner in settings.imports.owners
    ]
