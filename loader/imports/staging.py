"""The first tier: a file becomes temporary tables of text, or is refused whole."""

from __future__ import annotations

from dataclasses import dataclass, field
from pathlib import Path

from loader.imports.kinds import Kind
from loader.imports.layout import Layout
from loader.warehouse.database import Connection


@dataclass
class Staged:
    # The reader, and the shipped layout if one was recognised: `csv`, `csv: openflights`.
    layout: str
    header: list[str]
    row_count: int
    sheet: str | None = None
    # The distinct values of the file's own organization column, if it has one.
    organizations: list[str] = field(default_factory=list)
    # Each control total that the file states and its rows do not come to, as a sentence.
    mismatches: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)


def table(part: str = "") -> str:
    return f"temp.staged_{part}" if part else "temp.staged"


def stage(connection: Connection, kind: Kind, path: Path, given: Layout, work: Path) -> Staged:
    raise NotImplementedError
