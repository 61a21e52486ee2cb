"""Generates an input's dbt model and its YAML from the declaration."""

import re
import textwrap
from typing import Any

import yaml

from loader.landing.declaration import Column
from loader.landing.kinds import Kind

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


def files(kind: Kind, notice: str, source: str = "imports") -> dict[str, str]:
    """The text of each file, by its name. The models are in the schema `inputs`."""
    written, keeps = {}, kind.posts or kind.keeps_history
    for part in kind.tables:
        name, key = f"input_{kind.identifier(part)}", () if part or keeps else kind.key
        arguments = f"source('{source}', 'import_{kind.identifier(part)}')"
        arguments += f", key={list(key)}" if key else ", reversed=true" if keeps else ""
        grain = _grain(key, keeps)
        call = _wrapped(f"{{{{ bridgehead.typed_input({arguments}) }}}}", "", " " * 4)
        written[f"{name}.sql"] = f"{_wrapped(grain, '-- ', '-- ')}\n-- {notice}\n{call}\n"
        written[f"{name}.yml"] = dumped(_properties(kind, part, source, grain, keeps), notice)
    return written


def dumped(document: Yaml, notice: str) -> str:
    """As YAML, with a line for each column."""
    return f"# {notice}\n" + yaml.safe_dump(
        document, sort_keys=False, width=120, allow_unicode=True, default_flow_style=None
    )


def column(name: str, declared: Column, **properties: str) -> Yaml:
    tagged = {"config": {"tags": ["personal"]}} if declared.personal else {}
    return {"name": name, **properties, "description": _literal(declared.about), **tagged}


def _properties(kind: Kind, part: str, source: str, grain: str, keeps: bool) -> Yaml:
    """The table in `raw`, and the model. `typed_input` selects the columns that are listed here."""
    name, fields = kind.identifier(part), kind.tables[part].items()
    about = _literal(kind.parts[part].about if part else kind.about)
    sent = [column(*field) for field in fields] + _described(_PROVENANCE | _RAW_ONLY)
    table = {"name": f"import_{name}", "description": about, "columns": sent}
    model = {
        "name": f"input_{name}",
        "description": f"{about} {grain}",
        "config": {"schema": "inputs", "alias": name},
        "columns": [
            *_described({"organization_id": "The organization that it was imported for."}),
            *(column(each, field, data_type=_data_type(field)) for each, field in fields),
            *_described(_PROVENANCE | _LOADS | (_REVERSED if keeps else {})),
        ],
    }
    raw = {"name": source, "schema": "raw", "loader": "loader import", "tables": [table]}
    return {"sources": [raw], "models": [model]}


def _wrapped(text: str, first: str, later: str) -> str:
    return textwrap.fill(text, 120, initial_indent=first, subsequent_indent=later)


def _grain(key: tuple[str, ...], keeps: bool) -> str:
    if key:
        return f"One row per {', '.join(key)}, as last imported."
    reversals = "including" if keeps else "except"
    return f"One row per accepted row of each committed run, {reversals} reversed runs."


def _data_type(field: Column) -> str:
    return field.logical_type.sql_type.replace("instant", "timestamptz")


def _literal(text: str) -> str:
    """dbt renders descriptions as Jinja."""
    return re.sub(r"\{[{%#]", lambda found: f"{{{{ '{found[0]}' }}}}", text)


def _described(descriptions: dict[str, str]) -> list[Yaml]:
    return [{"name": name, "description": text} for name, text in descriptions.items()]
