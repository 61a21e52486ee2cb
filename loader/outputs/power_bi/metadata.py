"""Reads the star schema from dbt's manifest. docs/exports.md describes the `meta` keys."""

import json
import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal, TypeVar

import msgspec

from loader.base import progress
from loader.base.errors import Code, LoaderError
from loader.base.settings import Section
from loader.dbt_runner import dbt

EXPOSURE = "power_bi"
Hints = TypeVar("Hints", bound=Section)


class Measure(Section, frozen=True):
    name: str
    dax: str
    description: str = ""
    format: str | None = None
    # For money: the column that holds its currency.
    currency: str | None = None
    # The column of an inactive relationship to use.
    by: str | None = None


class TableHints(Section, frozen=True):
    date_key: str | None = None
    measures: tuple[Measure, ...] = ()


class ColumnHints(Section, frozen=True):
    relationship: Literal["active", "inactive", "none"] = "active"
    currency: bool = False
    hidden: bool | None = None
    sort_by: str | None = None
    format: str | None = None


@dataclass(frozen=True)
class DeclaredColumn:
    description: str = ""
    references: str | None = None
    hints: ColumnHints = ColumnHints()  # noqa: RUF009 (frozen)


@dataclass(frozen=True)
class DeclaredTable:
    name: str
    mart: str
    description: str
    hints: TableHints
    columns: dict[str, DeclaredColumn]


def invalid(cause: str, **where: str | None) -> LoaderError:
    advice = "Correct the model's YAML (see docs/exports.md), then run `dbt parse`."
    return LoaderError(Code.USAGE_INVALID, cause, advice=advice, status=None, **where)


def read(project: Path) -> list[DeclaredTable]:
    """The models that any exposure named `power_bi` depends on: Bridgehead's, and the user's."""
    manifest = _manifest(project)
    parents = {
        parent
        for exposure in manifest["exposures"].values()
        if exposure["name"] == EXPOSURE
        for parent in exposure["depends_on"]["nodes"]
    }
    if not parents:
        raise LoaderError(Code.BUILD_REQUIRED, f"dbt's manifest has no `{EXPOSURE}` exposure.")
    if strays := sorted(parents - manifest["nodes"].keys()):
        raise invalid("The exposure can depend only on models.", table=strays[0])
    declared = [_declared(manifest["nodes"][parent]) for parent in parents]
    return sorted(declared, key=lambda table: table.name)


def _manifest(project: Path) -> Any:
    file = project / (os.environ.get("DBT_TARGET_PATH") or "target") / "manifest.json"
    if not file.exists():
        if not (project / "dbt_project.yml").exists():
            cause, advice = "This folder holds no dbt project.", "Run it in your project's folder."
            raise LoaderError(Code.USAGE_INVALID, cause, advice=advice)
        progress.say("Running dbt parse")
        dbt.run(["parse"], project)
    try:
        return json.loads(file.read_bytes())
    except ValueError:
        cause, advice = "dbt's manifest is damaged.", "Run `dbt parse`, then export again."
        raise LoaderError(Code.BUILD_REQUIRED, cause, advice=advice, file=str(file)) from None


def _declared(node: dict[str, Any]) -> DeclaredTable:
    name = node["name"]
    columns = {
        column: DeclaredColumn(
            entry["description"],
            _meta(entry).get("references"),
            _hints(entry, ColumnHints, table=name, column=column),
        )
        for column, entry in node["columns"].items()
    }
    hints = _hints(node, TableHints, table=name)
    return DeclaredTable(
        name, f"{node['schema']}.{node['alias']}", node["description"], hints, columns
    )


def _meta(entry: dict[str, Any]) -> dict[str, Any]:
    return {**entry.get("meta", {}), **entry.get("config", {}).get("meta", {})}


def _hints(entry: dict[str, Any], kind: type[Hints], **where: str) -> Hints:
    try:
        return msgspec.convert(_meta(entry).get(EXPOSURE, {}), kind)
    except msgspec.ValidationError as problem:
        raise invalid(f"In meta.{EXPOSURE}: {problem}.", **where) from None
