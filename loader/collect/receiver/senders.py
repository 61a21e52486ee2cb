"""How a message is imported: for which organization, by which layout, with whose permissions."""

from typing import Any

import msgspec

from loader.base.errors import Code, LoaderError
from loader.base.layout import Layout
from loader.base.months import days_of
from loader.base.settings import TOKEN, Permissions, Settings
from loader.collect.receiver.providers import BY_SENDER
from loader.collect.receiver.store import Message
from loader.imports import jobs
from loader.imports.pipeline import Request
from loader.landing import kinds
from loader.warehouse import organizations
from loader.warehouse.database import Connection


def layout_of(sender: str) -> str | None:
    return BY_SENDER[sender].layout if sender in BY_SENDER else None


def is_person(sender: str) -> bool:
    return sender not in BY_SENDER and not sender.startswith(TOKEN)


def request_of(message: Message, settings: Settings) -> Request:
    kind = kinds.named(message.kind)
    if name := layout_of(message.sender):
        counts_tests = settings.receiver.count_test_events and "is_counted" in kind.columns
        values = {"is_counted": "true"} if counts_tests else {}
        return Request(kind, kind.layouts[name].under(Layout(values=values)))
    if message.period and not kind.date_column:
        raise LoaderError(Code.USAGE_INVALID, f"{kind.name} has no date for `period` to check.")
    given = {column: value for column, _, value in (v.partition("=") for v in message.values)}
    layout = jobs.layout(settings, kind, message.mapping, given, "`set`", message.sheet)
    return Request(kind, layout, period=days_of(message.period) if message.period else None)


def settings_of(sender: str, settings: Settings) -> Settings:
    """A signed webhook has all permissions. A token has its current ones: none, if revoked."""
    if is_person(sender):
        return settings
    if sender in BY_SENDER:
        return msgspec.structs.replace(settings, permissions=Permissions())
    token = settings.receiver.token_of(sender)
    granted = token.permissions if token else ()
    names = set(Permissions.__struct_fields__) - {*granted, "self_approval"}
    lacking: dict[str, Any] = dict.fromkeys(names, ())
    return msgspec.structs.replace(settings, permissions=Permissions(**lacking))


def organization_of(message: Message, settings: Settings, connection: Connection) -> str:
    wanted = message.organization or settings.receiver.organization
    try:
        return organizations.chosen(connection, wanted)
    except LoaderError:
        cause = f"The warehouse has no organization {wanted}."
        advice = "Pull its packages first."
        if not wanted:
            cause = "Messages name no organization, and the warehouse has several."
            advice = "Set `organization` under [receiver] in loader.toml."
        raise LoaderError(Code.USAGE_INVALID, cause, advice=advice) from None
