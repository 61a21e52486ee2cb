"""Saves dbt from repeating work for every node. No shortcut changes a query or a line of the log.

On a night with few changes, most of a build goes on dbt's own preparations and not on SQL. dbt has
no setting for these, so the shortcuts wrap its methods. They are taken only with the dbt releases
that they are tested on, and `LOADER_DBT_SHORTCUTS=off` leaves dbt as it is.
"""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path
from typing import Any

from dbt import compilation
from dbt.clients.jinja import MacroGenerator
from dbt.context.macros import MacroNamespace
from dbt.context.manifest import ManifestContext
from dbt.tracking import track_behavior_change_warn
from dbt_common.clients.jinja import MacroFuzzEnvironment
from dbt_common.events.base_types import BaseEvent, EventLevel
from dbt_common.events.event_manager import EventManager
from jinja2 import FileSystemBytecodeCache

TESTED = {"dbt-core": "1.11.", "dbt-common": "1.39."}

_compile: Any = MacroFuzzEnvironment.compile
_init_event: Any = BaseEvent.__init__
_fire_event: Any = EventManager.fire_event
_inject_ctes: Any = compilation.inject_ctes_into_sql
# The comments that open a query, and its first words.
_OPENING = re.compile(r"(?:\s|--.*\n)*+(?:with\s+\w+\s|select\s(?!(?s:.*)\bwith\b))", re.IGNORECASE)


def take(cache_folder: Path) -> None:
    """Apply the shortcuts to this process. Only the first call has an effect."""
    is_tested = {name: version(name).startswith(release) for name, release in TESTED.items()}
    is_taken = EventManager.fire_event is not _fire_event
    if is_taken or os.environ.get("LOADER_DBT_SHORTCUTS") == "off" or not is_tested["dbt-core"]:
        return
    replacements: dict[tuple[object, str], Any] = {
        (MacroFuzzEnvironment, "compile"): _caching_compiler(cache_folder),
        (EventManager, "fire_event"): _fire_event_if_heard,
        (ManifestContext, "_build_namespace"): _build_lazy_namespace,
        (compilation, "inject_ctes_into_sql"): _inject_ctes_into_opening,
    }
    # dbt-core accepts later releases of dbt-common, whose events may be built in another way.
    if is_tested["dbt-common"]:
        replacements[BaseEvent, "__init__"] = _keep_event_arguments
        replacements[BaseEvent, "pb_msg"] = _MessageOnUse()
    for (owner, name), replacement in replacements.items():
        setattr(owner, name, replacement)


def _caching_compiler(folder: Path) -> Any:
    """dbt compiles each model, hook and macro to Python again in every run. Keep the result.

    Jinja applies its bytecode cache only to templates from files, and dbt's come from strings.
    """
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
    files, known = FileSystemBytecodeCache(str(folder)), {}
    versions = version("jinja2"), version("dbt-common")

    def compile_once(environment: Any, source: Any, *more: Any, **options: Any) -> Any:
        if more or options or not isinstance(source, str):
            return _compile(environment, source, *more, **options)
        key = repr([versions, type(environment), list(environment.extensions), source])
        if key not in known:
            bucket = files.get_bucket(environment, key, None, source)
            if bucket.code is None:
                bucket.code = _compile(environment, source)
                with suppress(OSError):
                    files.set_bucket(bucket)
            known[key] = bucket.code
        return known[key]

    return compile_once


def _inject_ctes_into_opening(sql: str, ctes: Any) -> Any:
    """dbt parses a whole query to find where ephemeral models go. Its opening is enough."""
    end = opening.end() if (opening := _OPENING.match(sql)) else len(sql)
    return _inject_ctes(sql[:end], ctes) + sql[end:]


def _keep_event_arguments(event: Any, *arguments: Any, **fields: Any) -> None:
    """dbt converts each event's fields to a Protobuf message. Wait until something reads it."""
    vars(event)["_arguments"] = arguments, fields


class _MessageOnUse:
    """dbt's own `__init__` stores `pb_msg` on the event, which then hides this descriptor."""

    def __get__(self, event: Any, owner: type) -> Any:
        if event is None:
            return self
        arguments, fields = object.__getattribute__(event, "_arguments")
        _init_event(event, *arguments, **fields)
        return vars(event)["pb_msg"]


def _fire_event_if_heard(
    manager: Any, e: Any, level: Any = None, *more: Any, **options: Any
) -> None:
    """dbt formats thousands of debug messages before it finds that no log takes them."""
    if (
        (level or e.level_tag()) != EventLevel.DEBUG
        or any(logger.level == EventLevel.DEBUG for logger in manager.loggers)
        or manager.callbacks != [track_behavior_change_warn]
    ):
        _fire_event(manager, e, level, *more, **options)


class _Macro(MacroGenerator):
    """dbt evaluates a macro's definition again for each call. Once for each node is enough."""

    _function: Any = None

    def get_macro(self) -> Any:
        self._function = self._function or super().get_macro()
        return self._function


class _BoundOnUse(dict[str, Any]):
    """A dictionary of macros and other values, which binds a macro to its node when it is read."""

    def __init__(self, bind: Callable[[Any], MacroGenerator], values: Mapping[str, Any]) -> None:
        super().__init__(values)
        self._bind = bind

    def __getitem__(self, name: str) -> Any:
        value = super().__getitem__(name)
        if isinstance(value, MacroGenerator) and value.context is None:
            value = self[name] = self._bind(value.macro)
        return value

    def __iter__(self) -> Iterator[str]:
        """Defining this makes `dict(self)` and `self.copy()` read through `__getitem__`."""
        return super().__iter__()

    get, items, values = Mapping.get, Mapping.items, Mapping.values  # type: ignore[assignment]

    def update(self, other: Any = (), /, **more: Any) -> None:
        """dbt fills a context from its namespace. Do that without binding every macro."""
        is_namespace = isinstance(other, MacroNamespace)
        for layer in reversed(list(other._search_order())) if is_namespace else [other]:
            super().update(dict.items(layer) if is_namespace else layer, **more)


# For each package whose nodes run: the project's macros, and dbt's namespace of them, unbound.
_unbound: dict[tuple[str, ...], tuple[Any, MacroNamespace]] = {}


def _build_lazy_namespace(context: Any) -> MacroNamespace:
    """dbt binds all of some 900 macros to each node, several times, and a node calls about 30.

    dbt still decides which macro a name means, but once for each package.
    """
    builder, macros = context._get_namespace_builder(), context.manifest.get_macros_by_package()
    node, stack = builder.node, builder.thread_ctx
    key = (builder.root_package, builder.search_package, *builder.internal_package_names_order)
    if key not in _unbound or _unbound[key][0] != macros:
        snapshot = {package: dict(by_name) for package, by_name in macros.items()}
        _unbound[key] = snapshot, builder.build_namespace(macros, None)
    unbound = _unbound[key][1]

    def bind(macro: Any) -> MacroGenerator:
        return _Macro(macro, context._ctx, node, stack)

    context._ctx = _BoundOnUse(bind, context._ctx)
    return MacroNamespace(
        _BoundOnUse(bind, unbound.global_namespace),
        _BoundOnUse(bind, unbound.local_namespace),
        _BoundOnUse(bind, unbound.global_project_namespace),
        {package: _BoundOnUse(bind, by_name) for package, by_name in unbound.packages.items()},
    )
