"""Checks on single rows. A row that fails is quarantined, and the rest of the file is imported."""

from __future__ import annotations

from collections.abc import Iterator

from loader.base import sql
from loader.imports.checks.context import CheckContext, cast, typed
from loader.imports.scaffolding import describing
from loader.imports.staging import staged_file, typed_values
from loader.landing import kinds
from loader.landing.datasets import DATASETS
from loader.landing.kinds import Field, Rule

# `_row`, `_line`, `tier` and `reason` of each row to quarantine.
VERDICTS = "temp.verdicts"
# The tier of rows that share a key and differ.
CONFLICT = "cross-row"
_BELONGS = "It belongs with line"


def view_staged(context: CheckContext) -> None:
    """Make `sent` and `sent_PART`: the file's rows, typed, with defaults filled in."""
    context.is_import = True
    for part, columns in context.kind.tables.items():
        texts = ", ".join(f"{sql.name(name)} as _text_{name}" for name in columns)
        rows = (
            f"select {typed(columns)}, {texts}, _row, _line, _cells from {staged_file.table(part)}"
        )
        for name, field in columns.items():
            if field.normal:
                value = f"{cast(field.normal, field)} as {sql.name(name)}"
                rows = f"select * replace ({value}) from ({rows})"
        if defaults := ", ".join(
            f"coalesce({sql.name(name)}, {cast(field.default, field)}) as {sql.name(name)}"
            for name, field in columns.items()
            if field.default
        ):
            rows = f"select * replace ({defaults}) from ({rows})"
        context.fetch(f"create or replace temp view {view_name(part)} as {rows}")


def view_name(part: str) -> str:
    return f"sent_{part}" if part else "sent"


def as_text(name: str, field: Field) -> str:
    """SQL for a column of a view that `view_staged` made, in the spelling that `raw` keeps."""
    if field.normal:
        return typed_values.as_text(field, sql.name(name))
    if field.default:
        return f"coalesce(_text_{name}, {typed_values.as_text(field, sql.name(name))})"
    return f"_text_{name}"


def judge(context: CheckContext, is_stored: bool = False) -> int:
    """Fill the verdicts from `sent`, make the view `accepted`, and count the rows to quarantine."""
    cases = " ".join(
        f"when not ({rule.check}) then [{sql.text(rule.tier)}, {sql.text(rule.reason)}]"
        for rule in _rules(context, is_stored)
    )
    context.fetch(
        f"""
        create or replace temp table {VERDICTS} as
        select _row, _line, verdict[1] as tier, verdict[2] as reason
        from (select _row, _line, case when false then [''] {cases} end as verdict from sent)
        where verdict is not null;
        create or replace temp view accepted as from sent anti join {VERDICTS} using (_row)
        """
    )
    _set_aside_conflicts(context)
    _set_aside_companions(context)
    return int(context.fetch(f"select count(*) from {VERDICTS}")[0][0])


def first_causes(context: CheckContext, limit: int) -> list[tuple[int, str]]:
    """Line numbers and reasons, leaving out rows that are quarantined only with their group."""
    is_cause = f"not starts_with(reason, '{_BELONGS}')"
    query = f"select _line, reason from {VERDICTS} where {is_cause} order by _row limit {limit}"
    return context.fetch(query)


def _rules(context: CheckContext, is_stored: bool) -> Iterator[Rule]:
    kind = context.kind
    for name, field in kind.columns.items():
        value = sql.name(name)
        # Only erasure can have emptied a value that was there when the row was accepted.
        if field.required and not (is_stored and field.personal):
            yield Rule(f"{value} is not null", f"Its {name} is empty.")
        if field.choices:
            check = f"{value} in ({', '.join(map(sql.text, field.choices))})"
            listed = ", ".join(field.choices) if len(field.choices) < 9 else "the known words"
            yield Rule(check, f"Its {name} is not one of {listed}.")
        if field.pattern:
            check = f"regexp_full_match({value}, {sql.text(field.pattern)})"
            yield Rule(check, f"Its {name} does not have the form {field.pattern}.")
    for name, field in kind.columns.items():
        if field.found_in:
            keys = " union all ".join(_keys(context, place) for place in field.found_in)
            check = f"{sql.name(name)} in ({keys})"
            reason = f"Its {name} is not among {describing.places(field)}."
            yield Rule(
                f"{sql.name(name)} is null or coalesce({check}, false)", reason, "referential"
            )
    yield from kind.rules


def _keys(context: CheckContext, place: str) -> str:
    if place.count(".") == 2:
        return context.built(*place.split("."))
    if (dataset := DATASETS.get(place.removeprefix("zaui."))) and place.startswith("zaui."):
        return f"select {sql.names(dataset.key[:1])} from zaui_{dataset.name}"
    if place not in kinds.paths() or not (kind := kinds.named(place)).key:
        raise context.fault(
            f"`found_in` names {place}, which is not an input or dataset with a key."
        )
    return f"select {sql.names(kind.key[:1])} from held_{kind.identifier()}"


def _set_aside_conflicts(context: CheckContext) -> None:
    """Quarantine rows that share a key but differ. Exact repeats are accepted, and count once."""
    key, values = sql.names(context.kind.key), sql.names(context.kind.columns)
    if (
        not key
        or context.fetch(f"select count(*) = count(distinct hash({key})) from accepted")[0][0]
    ):
        return
    reason = f"Line {{}} has the same {', '.join(context.kind.key)}, but other values."
    context.fetch(
        f"""
        insert into {VERDICTS}
        select _row, _line, '{CONFLICT}', format({sql.text(reason)}, if(_own = _low, _high, _low))
        from (
            select *, min(_own) over keyed as _low, max(_own) over keyed as _high,
                max(_variant) over keyed != min(_variant) over keyed as _differs
            from (
                select {key}, _row, _line, min(_line) over same as _own,
                    min(_row) over same as _variant
                from accepted window same as (partition by {values})
            )
            window keyed as (partition by {key})
        )
        where _differs
        """
    )


def _set_aside_companions(context: CheckContext) -> None:
    """Quarantine the rest of a failed row's group, so that half a journal entry never posts."""
    if group := sql.names(context.kind.together):
        context.fetch(
            f"""
            insert into {VERDICTS}
            select _row, _line, 'business',
                format('{_BELONGS} {{}}, which is quarantined.', _culprit)
            from (
                select sent._row, sent._line, failed._row is null as _is_sound,
                    min(failed._line) over (partition by {group}) as _culprit
                from sent left join (select _row, _line from {VERDICTS}) as failed using (_row)
            )
            where _is_sound and _culprit is not null
            """
        )
