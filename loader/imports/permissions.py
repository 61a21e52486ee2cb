"""The catalog's five permissions, held by operating-system accounts."""

from __future__ import annotations

from loader.base.errors import Code, LoaderError
from loader.base.settings import Settings
from loader.landing.kinds import Kind
from loader.warehouse import audit


def to_commit(kind: Kind) -> str:
    return "commit_financial" if kind.financial else "commit"


def holds(settings: Settings, permission: str) -> bool:
    allowed: tuple[str, ...] | None = getattr(settings.permissions, permission)
    return allowed is None or audit.account() in allowed


def require(settings: Settings, *permissions: str) -> None:
    for permission in permissions:
        if not holds(settings, permission):
            cause = f"The account {audit.account()} lacks the permission `{permission}`."
            raise LoaderError(Code.PERMISSION_DENIED, cause)
