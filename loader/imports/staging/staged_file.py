"""Reads a file into temporary tables of text, or refuses it if its shape or a value is wrong."""

from dataclasses import dataclass, field
from pathlib import Path

import duckdb

from loader.base import sql
from loader.base.errors import Code, LoaderError, printable
from loader.base.layout import Layout, in_force
from loader.base.progress import counted
from loader.imports import questions, readers
from loader.imports.readers import headers
from loader.imports.readers.base import IncomingFile, Reading, Table, mismatch
from loader.imports.staging import columns, currencies, currency_columns, spool
from loader.imports.staging.bank_lines import settling
from loader.imports.staging.brought_forward import BroughtForward
from loader.imports.staging.totals import Totals
from loader.imports.staging.typed_values import ValueNormalizer
from loader.landing.kinds import Kind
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


@dataclass(frozen=True)
class Opened:
    """A file whose header is found. Its rows can be read once."""

    source: IncomingFile
    reader: str
    reading: Reading


def open_file(kind: Kind, path: Path, given: Layout) -> Opened:
    given = given.completed(kind.layouts)
    _refuse_unknown_columns(kind, given)
    source = IncomingFile(kind, path, given)
    reader = readers.choose(source)
    if given.schema and reader not in ("json", "xml"):
        advice = "Import it with a mapping that has no `schema`."
        raise mismatch("The file is not JSON or XML, so no schema can check it.", advice)
    reading = readers.named(reader).read(source)
    if not reading.layout:
        currency_columns.arrange(source, reading.tables[""])
    return Opened(source, reader, reading)


def stage(connection: Connection, opened: Opened, work: Path) -> Staged:
    """Make `table(part)` for each of the kind's tables. `work` is a folder for scratch files."""
    source, reader, reading, kind = opened.source, opened.reader, opened.reading, opened.source.kind
    layout = in_force(kind.layouts, reading.layout, source.given)
    header = reading.tables[""].header
    currencies.start(connection)
    try:
        positions = _stage(connection, opened, "", reading.tables[""], layout, work)
        for part in kind.parts:
            sent = reading.tables.get(part, Table([], [], is_exact=True))
            _stage(connection, opened, part, sent, Layout(values=layout.values), work)
    except LoaderError as problem:
        raise problem.at(sheet=reading.sheet) from None
    finally:
        connection.execute(f"drop table if exists {spool.LOOKUP}")

    used = {*positions, *headers.used(header, reading.tables[""].layout or layout)}
    spare = {at: name.strip() for at, name in enumerate(header) if at not in used}
    owners = [at for at, name in spare.items() if headers.key(name) in headers.ORGANIZATION]
    # A shipped layout leaves columns out on purpose, so those need no warning.
    if not reading.layout:
        _warn_of(source, [name for at, name in spare.items() if name and at not in owners])
    [(count,)] = connection.execute(f"select count(*) from {table()}").fetchall()
    return Staged(
        layout=f"{reader}: {reading.layout}" if reading.layout else reader,
        header=header,
        row_count=count,
        sheet=reading.sheet,
        organizations=_organizations(connection, owners),
        mismatches=source.mismatches,
        warnings=source.warnings,
    )


def _stage(
    connection: Connection, opened: Opened, part: str, sent: Table, layout: Layout, work: Path
) -> set[int]:
    source = opened.source
    fields, name, file = source.kind.tables[part], table(part), work / "rows.jsonl"
    layout = sent.layout or layout
    found = headers.match(fields, sent.header, layout)
    headers.refuse_ties(found, sent.header)
    is_checked = not part and not sent.is_exact
    if is_checked and (lacking := headers.missing(source.kind, found, layout, source.given)):
        raise headers.refusal(source.kind, lacking)
    finder = currencies.Finder(connection, source, name, sent.header, found.positions)
    layout = layout if part else finder.without_given(layout)
    totals = Totals(source, fields, found.positions)
    if source.kind.brings_forward and not part:
        totals = BroughtForward(source, fields, found.positions)
        sent.rows = totals.watch(sent.rows)
    may_total = is_checked and any(column.type == "money" for column in fields.values())
    connection.execute(f"drop table if exists {name}")
    try:
        rows = spool.write(
            sent, file, totals.mark if may_total else list, source.path.stat().st_size
        )
        fill = columns.ColumnBuilder(source, fields, sent, found, layout, rows, bool(totals.rows))
        fill.create(connection, name, work)
    finally:
        file.unlink(missing_ok=True)
    if is_checked:
        _tidy(connection, source)
    if not part:
        finder.take_from_headers()
    ValueNormalizer(connection, source, layout, name, fields, work).normalize()
    totals.check(connection, name)
    if is_checked:
        _fill_down(connection, source, name)
    if part:
        return found.used
    used = found.used | headers.used(sent.header, layout)
    used |= finder.take_from_elsewhere(used, layout)
    if settling.applies(source, opened.reader):
        settler = settling.Settler(connection, source, sent, found)
        settler.settle()
        used |= settler.marks()
    return used


def _tidy(connection: Connection, source: IncomingFile) -> None:
    """Run the declaration's `tidying` SQL, which cleans the text in ways that a mapping cannot."""
    for step in source.kind.tidying:
        try:
            found = connection.execute(step.query).fetchall()
        except (duckdb.ProgrammingError, duckdb.DataError):
            cause = "The `tidying` SQL in the input's declaration failed."
            raise LoaderError(Code.USAGE_INVALID, cause, advice="See docs/own-inputs.md.") from None
        questions.ask_if_found(source.kind, step, found)
        said = source.warnings if step.on_failure == "warn" else source.mismatches
        said += [str(row[0]) for row in found]


def _fill_down(connection: Connection, source: IncomingFile, name: str) -> None:
    """Fill empty cells from the row above. Incomplete rows, such as subtotals, are left alone."""
    kind = source.kind
    others = [c for c, field in kind.columns.items() if field.required and c not in kind.fill_down]
    is_whole = " and ".join(["true", *(f"{sql.name(other)} is not null" for other in others)])
    for at, column in enumerate(kind.fill_down):
        value, group = sql.name(column), sql.names(kind.fill_down[:at]) or "null"
        [(count,)] = connection.execute(
            f"""
            update {name} set {value} = _above from (
                select _row as _place,
                    last({value} ignore nulls) over (partition by {group} order by _row) as _above
                from {name}
            )
            where _row = _place and {value} is null and _above is not null and {is_whole}
            """
        ).fetchall()
        if count:
            source.warnings.append(f"{counted(count, 'row')} took {column} from the row above.")


def _refuse_unknown_columns(kind: Kind, given: Layout) -> None:
    in_parts = {column for columns in kind.tables.values() for column in columns}
    unknown = {*given.columns, *given.sql} - set(kind.columns) | set(given.values) - in_parts
    if unknown:
        raise LoaderError(
            Code.USAGE_INVALID,
            f"{kind.name} has no column {min(unknown)}.",
            advice=f"In a mapping or --set, name one of: {', '.join(kind.columns)}.",
        )


def _warn_of(source: IncomingFile, unknown: list[str]) -> None:
    if unknown:
        names = ", ".join(printable(name[:40]) for name in unknown[:20])
        more = f" and {len(unknown) - 20} more" if unknown[20:] else ""
        source.warnings.append(f"These columns are kept but not used: {names}{more}.")


def _organizations(connection: Connection, positions: list[int]) -> list[str]:
    found: set[str] = set()
    for at in positions:
        cells = f"select distinct _cells[{at + 1}] as cell from {table()}"
        query = f"select {columns.cleaned('cell')} from ({cells})"
        found.update(name for (name,) in connection.execute(query).fetchall() if name)
    return sorted(found)
