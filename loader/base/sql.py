"""Quoting, for the places where SQL takes no parameter."""

from collections.abc import Iterable


def name(identifier: str) -> str:
    return '"' + identifier.replace('"', '""') + '"'


def text(value: str) -> str:
    return "'" + value.replace("'", "''") + "'"


def names(identifiers: Iterable[str]) -> str:
    return ", ".join(map(name, identifiers))
