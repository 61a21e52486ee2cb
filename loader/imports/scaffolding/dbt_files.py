"""Generates an input's dbt model and its YAML from the declaration."""

from __future__ import annotations

import re
import textwrap
from functools import cache
from typing import Any

import duckdb
import yaml

from loader.landing.kinds import Field, Kind

Yaml = dict[str, Any]

_PROVENANCE = {
    "_run_id": "The import that brought the row. See `ops.import_runs`.",
    "_row": "The row's place in its file.",
    "_line": "The line of the file on which it starts.",
}
_RAW_ONLY = {
    "_is_accepted": "False if the row is quarantined.",
    "_cells": "The row as it was sent, before any value was normalized.",
}
_LOADS = {"_load_id": "The load that committed it."}
_REVERSED = {"_reversed_load_id": "The load that reversed its run, if any."}
_MODEL = """\
{grain}
-- {notice}
with sent as (

    {{{{ bridgehead.imported(
        source('{source}', '{table}'){options}
    ) }}}}

)

select
    {columns}
from sent
"""


def files(kind: Kind, notice: str, source: str = "imports") -> dict[str, str]:
    """The text of each file, by its name. The models are in the schema `inputs`."""
    written, tables, models = {}, [], []
    for part, columns in kind.tables.items():
        name, about = (
            f"input_{kind.identifier(part)}",
            _literal(kind.parts[part].about if part else kind.about),
        )
        table = kind.raw_table(part).removeprefix("raw.")
        keeps = kind.posts or kind.keeps_history
        key = () if part or keeps else kind.key
        provenance = _PROVENANCE | _LOADS | (_REVERSED if keeps else {})
        option = f"key={list(key)}" if key else "reversed=true" if keeps else ""
        typed = [_typed(column, field) for column, field in columns.items()]
        written[f"{name}.sql"] = _MODEL.format(
            grain=_wrapped(_grain(key, keeps), "-- "),
            notice=notice,
            source=source,
            table=table,
            options=option and ",\n" + _wrapped(option, " " * 8),
            columns=",\n    ".join(["organization_id", *typed, *provenance]),
        )
        declared = [_column(column, field) for column, field in columns.items()]
        sent = declared + _described(_PROVENANCE | _RAW_ONLY)
        tables.append({"name": table, "description": about, "columns": sent})
        owner = _described({"organization_id": "The organization that it was imported for."})
        models.append(
            {
                "name": name,
                "description": f"{about} {_grain(key, keeps)}",
                "config": {"schema": "inputs", "alias": kind.identifier(part)},
                "columns": owner + declared + _described(provenance),
            }
        )
    sources = [{"name": source, "schema": "raw", "loader": "loader import", "tables": tables}]
    written[f"input_{kind.identifier()}.yml"] = f"# {notice}\n" + yaml.safe_dump(
        {"sources": sources, "models": models}, sort_keys=False, width=120, allow_unicode=True
    )
    return written


def _wrapped(text: str, indent: str) -> str:
    return textwrap.fill(text, 118, initial_indent=indent, subsequent_indent=indent)


def _grain(key: tuple[str, ...], keeps: bool) -> str:
    if key:
        return f"One row per {', '.join(key)}, as last imported."
    reversals = "including" if keeps else "except"
    return f"One row per accepted row of each committed run, {reversals} reversed runs."


def _typed(name: str, field: Field) -> str:
    type_ = field.logical_type.sql_type.replace("instant", "{{ bridgehead.type_instant() }}")
    if type_ == "time":
        return f"{{{{ bridgehead.as_time(adapter.quote('{name}')) }}}} as {_quoted(name)}"
    name = _quoted(name)
    return name if type_ == "string" else f"cast({name} as {type_}) as {name}"


def _quoted(name: str) -> str:
    return f"{{{{ adapter.quote('{name}') }}}}" if name in _reserved() else name


@cache
def _reserved() -> set[str]:
    usable = "('unreserved', 'column_name')"
    query = f"select keyword_name from duckdb_keywords() where keyword_category not in {usable}"
    with duckdb.connect() as connection:
        return {word for (word,) in connection.execute(query).fetchall()}


def _literal(text: str) -> str:
    """dbt renders descriptions as Jinja."""
    return re.sub(r"\{[{%#]", lambda found: f"{{{{ '{found[0]}' }}}}", text)


def _column(name: str, field: Field) -> Yaml:
    tagged = {"config": {"tags": ["personal"]}} if field.personal else {}
    return {"name": name, "description": _literal(field.about), **tagged}


def _described(descriptions: dict[str, str]) -> list[Yaml]:
    return [{"name": name, "description": text} for name, text in descriptions.items()]
