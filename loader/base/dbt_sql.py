"""The SQL of Bridgehead's own dbt models and macros, for the loader to run without a build.

A rule that both sides need is written once, in the dbt project. An import must work before the
first build and with a stale one, so the loader renders the rule here and runs it on `raw` and
`ops`. Only shipped files are templates: arguments and users' SQL are never rendered.

This is a small part of dbt: `ref`, `source`, `adapter.dispatch` and macros that produce text.
"""

from __future__ import annotations

import re
from collections.abc import Mapping
from functools import cache, partial
from pathlib import Path
from types import SimpleNamespace
from typing import TYPE_CHECKING, Any

from loader.base import sql
from loader.base.files import SHIPPED

if TYPE_CHECKING:
    from jinja2 import Template

_MACRO = re.compile(r"{%-? macro (\w+)\(([^)]*)\)")
_SOURCE_SCHEMAS = {"databridge": "raw", "imports": "raw", "ops": "ops"}

# A condition on `ops.import_runs`. A pull needs it and must not load Jinja, so the one expression
# in this model is replaced as text.
IS_REVERSED = "run_id in (select run_id from ({}) where reversed_load_id is not null)".format(
    (SHIPPED / "models/staging/ops/stg_import_runs.sql")
    .read_text("utf-8")
    .replace("{{ source('ops', 'import_runs') }}", "ops.import_runs")
)


def model(name: str, refs: Mapping[str, str] | None = None) -> str:
    """A model as a subquery. The models that it reads are inlined, unless `refs` replaces them."""
    path, context = models()[name], _context(refs or {})
    if path.parent.name == "inputs":
        context["model"] = {"columns": _columns(path.with_suffix(".yml"))}
    return f"(\n{_template(path).render(context)}\n)"


def macro(name: str, *arguments: object, refs: Mapping[str, str] | None = None) -> str:
    """The SQL that a macro produces."""
    return str(_context(refs or {})[name](*arguments))


@cache
def shared_functions() -> str:
    """SQL that defines each macro in `macros/shared` as a temporary DuckDB function."""
    source = "".join(path.read_text("utf-8") for path in SHIPPED.glob("macros/shared/*.sql"))
    return "".join(
        f"create or replace temp macro {name}({parameters}) as "
        f"({macro(name, *re.findall(r'[a-z0-9_]+', parameters))});\n"
        for name, parameters in _MACRO.findall(source)
    )


@cache
def models() -> dict[str, Path]:
    return {path.stem: path for path in (SHIPPED / "models").rglob("*.sql")}


def _columns(properties: Path) -> dict[str, Any]:
    import yaml

    [described] = yaml.safe_load(properties.read_text("utf-8"))["models"]
    return {column["name"]: column for column in described["columns"]}


@cache
def _macro_files() -> dict[str, Path]:
    paths = (SHIPPED / "macros").rglob("*.sql")
    return {name: path for path in paths for name, _ in _MACRO.findall(path.read_text("utf-8"))}


@cache
def _template(path: Path) -> Template:
    from jinja2 import Environment, StrictUndefined

    environment = Environment(extensions=["jinja2.ext.do"], undefined=StrictUndefined)
    return environment.from_string(path.read_text("utf-8"))


def _context(refs: Mapping[str, str]) -> dict[str, Any]:
    """The names that a model or macro can use. A macro's file is compiled when it is called."""

    def call(name: str, /, *arguments: object, **named: object) -> object:
        module = _template(_macro_files()[name]).make_module(context)
        return getattr(module, name)(*arguments, **named)

    macros = {name: partial(call, name) for name in _macro_files()}
    context: dict[str, Any] = macros | {
        "bridgehead": SimpleNamespace(**macros),
        "adapter": SimpleNamespace(
            dispatch=lambda name, _package: macros[f"duckdb__{name}"], quote=sql.name
        ),
        "return": lambda text: text,
        "config": lambda **_settings: "",
        "ref": lambda name: refs.get(name) or model(name, refs),
        "source": lambda source, table: f"{_SOURCE_SCHEMAS[source]}.{table}",
    }
    return context
