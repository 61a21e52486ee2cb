"""`ops.audit`: who did what to the warehouse, apart from loading it."""

from __future__ import annotations

import json
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import UTC, datetime

import psutil

from loader.warehouse.database import Connection, insert

_sender: ContextVar[str | None] = ContextVar("sender", default=None)


def account() -> str:
    """The account name from the operating system. Unlike $USER, a user cannot override it."""
    return _sender.get() or str(psutil.Process().username())


@contextmanager
def acting_as(sender: str) -> Iterator[None]:
    """Record actions under the name of a sender that the receiver has authenticated."""
    before = _sender.set(sender)
    try:
        yield
    finally:
        _sender.reset(before)


def record(
    connection: Connection, action: str, organization_id: str | None = None, **details: object
) -> None:
    row = {
        "occurred_at": datetime.now(UTC),
        "account": account(),
        "action": action,
        "organization_id": organization_id,
        "details": json.dumps(details, default=str),
    }
    insert(connection, "ops.audit", row)
