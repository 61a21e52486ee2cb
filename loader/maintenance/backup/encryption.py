"""Encrypts a backup in the age format, so that the `age` program can open it too."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from loader.base.errors import Code, LoaderError
from loader.base.extras import missing_extra

ENDING = ".age"
_START = b"age-encryption.org/"


def encrypt(plain: Path, to: Path, public_keys: Sequence[str]) -> None:
    age = _library()
    try:
        recipients = [age.x25519.Recipient.from_str(key.strip()) for key in public_keys]
    except age.RecipientError:
        advice = "Give the public key that `age-keygen` prints. It starts with age1."
        cause = "`backup.encrypt_to` holds something other than an age public key."
        raise LoaderError(Code.USAGE_INVALID, cause, advice=advice) from None
    try:
        age.encrypt_file(str(plain), str(to), recipients)
    except age.EncryptError:
        raise LoaderError(Code.DESTINATION_FAILED, "The backup could not be encrypted.") from None


def is_encrypted(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(len(_START)) == _START


def decrypt(encrypted: Path, to: Path, key_file: Path | None) -> None:
    age = _library()
    words = key_file.read_text("utf-8", "replace").split() if key_file else []
    try:
        keys = [age.x25519.Identity.from_str(x) for x in words if x.startswith("AGE-SECRET-KEY-")]
    except age.IdentityError:
        keys = []
    if not keys:
        advice = "Name the file that `age-keygen` wrote with --key-file."
        cause = "The backup is encrypted, and no private key was given."
        raise LoaderError(Code.USAGE_INVALID, cause, advice=advice)
    try:
        age.decrypt_file(str(encrypted), str(to), keys)
    except (age.DecryptError, OSError) as problem:
        if getattr(problem, "errno", None):
            raise
        cause = "The backup was encrypted to another key, or is damaged."
        raise LoaderError(Code.BACKUP_INVALID, cause, advice="Check --key-file.") from None


def _library() -> Any:
    try:
        import pyrage
    except ImportError:
        raise missing_extra("age") from None
    return pyrage
