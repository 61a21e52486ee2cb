"""Reads a section of `loader.toml` whose type is declared by the one feature that uses it."""

from typing import TypeVar

import msgspec

from loader.base.errors import Code, LoaderError
from loader.base.settings import FILE

T = TypeVar("T")


def read(name: str, given: object, kind: type[T]) -> T:
    try:
        return msgspec.convert(given, kind)
    except msgspec.ValidationError as problem:
        raise LoaderError(Code.USAGE_INVALID, f"[{name}]: {problem}.", file=FILE.name) from None
