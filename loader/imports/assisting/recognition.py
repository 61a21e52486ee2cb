"""Works out which input a file is, by reading its start as each input in turn."""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from loader.base import scratch
from loader.base.errors import LoaderError
from loader.base.layout import Layout
from loader.base.settings import Settings
from loader.imports import dry_run, permissions
from loader.imports.assisting import proposals, sample
from loader.imports.assisting.sample import Sample
from loader.imports.questions import Unanswered
from loader.imports.readers import header_row, headers, zips
from loader.imports.readers.base import IncomingFile, Reading, Row
from loader.imports.records import answers
from loader.imports.staging import dates, numbers
from loader.imports.staging.staged_file import Opened, open_file
from loader.landing import kinds
from loader.landing.kinds import Field, Kind

MAX_LIKELY = 4
_GRIDS = ("excel", "csv")


class Likely(NamedTuple):
    # The likeliest first.
    names: tuple[str, ...]
    is_certain: bool = False


@dataclass(frozen=True)
class _Fit:
    name: str
    was_imported: bool
    # A bank's own format, or a layout that the input declares.
    is_recognised: bool
    named_count: int
    # Whether the header has every column that is needed, or all but whose file it is.
    is_whole: bool
    is_nearly_whole: bool
    # The columns that a person would have to point out, and those that the file cannot have.
    open_count: int
    absent_count: int
    # Its dates and amounts that the file's values could fill, whatever their headers.
    figure_count: int
    posts: bool

    @property
    def strength(self) -> tuple[bool, bool, int]:
        return self.was_imported, self.is_recognised, self.named_count


def of_files(paths: list[Path], given: Layout, settings: Settings, folder: Path) -> list[Likely]:
    permissions.require(settings, "validate")
    every = kinds.every()
    with scratch.throwaway(folder) as work:
        with dry_run.opened(settings, folder, work, None) as connection:
            imported = answers.layouts(connection)
        declared = (kind.size_limit_mb for kind in every.values())
        largest = max([*declared, *settings.imports.size_limits_mb.values()])
        found = []
        for path in paths:
            if path.stat().st_size > largest * 1e6:
                found.append(Likely(()))
                continue
            file = zips.members(path, work)[0].file if zips.is_zip(path) else path
            found.append(_likely([_fit(each, imported) for each in _samples(file, given, every)]))
    return found


def _likely(fits: list[_Fit]) -> Likely:
    """One input is certain if the file has all its columns, and no other explains as many."""
    fits = [fit for fit in fits if fit.absent_count <= (fit.named_count > 1)]
    fits.sort(
        key=lambda fit: (fit.strength, min(fit.figure_count, 2), -fit.open_count, fit.posts),
        reverse=True,
    )
    if not fits:
        return Likely(())
    best, *others = fits
    has_rival = any(fit.strength == best.strength and fit.is_nearly_whole for fit in others)
    is_named = best.is_whole and (best.is_recognised or best.named_count > 1)
    close = [
        fit.name
        for fit in fits
        if fit.named_count >= best.named_count - 1
        and (fit.is_nearly_whole or fit.open_count <= best.open_count + 1)
        and fit.figure_count >= min(best.figure_count, 2)
    ]
    return Likely(tuple(close[:MAX_LIKELY]), (best.was_imported or is_named) and not has_rival)


def _fit(first: Sample, imported: set[tuple[str, str]]) -> _Fit:
    opened, kind = first.opened, first.opened.source.kind
    is_exact = first.table.is_exact
    lacking = [] if is_exact else headers.missing(kind, first.match, first.layout, Layout())
    proposal = proposals.of(first)
    absent_count = sum(each.setting.startswith("values.") for each in proposal.questions)
    placed = {*first.match.positions, *proposal.settled}
    placed |= {each.setting.removeprefix("columns.") for each in proposal.questions}
    types = [kind.columns[name].type for name in placed if name in kind.columns]
    # Any PDF could be an attachment, and a layout with no header is only known by its width.
    is_telling = opened.reader != "document" and not first.layout.header
    return _Fit(
        kind.name,
        was_imported=(kind.name, first.signature) in imported and is_telling,
        is_recognised=bool(is_exact or opened.reading.layout) and is_telling and not lacking,
        named_count=len(first.match.used) * is_telling,
        is_whole=not lacking,
        is_nearly_whole=lacking in ([], [kind.account_column]),
        open_count=len(proposal.questions),
        absent_count=absent_count if proposal != proposals.Proposal() else 2 * len(lacking),
        figure_count=sum(each in (*dates.TYPES, *numbers.TYPES) for each in types),
        posts=kind.posts,
    )


def _samples(path: Path, given: Layout, every: dict[str, Kind]) -> list[Sample]:
    """A grid of cells is read only once, since a large workbook is slow to open."""
    found, grid = [], _opened(_any_table(every), path, given)
    top = _top_rows(sample.of(grid)) if grid else []
    for kind in every.values():
        with suppress(LoaderError):
            if grid and grid.reader in kind.readers:
                source = IncomingFile(kind, path, given)
                heading = header_row.heading(source, top)
                rows = (Row(row.line, row.cells, row.native) for row in top)
                reading = Reading({"": header_row.table(source, heading, rows)}, heading.layout)
                found.append(sample.of(Opened(source, grid.reader, reading)))
            # The reader of plain text takes any file, and so says nothing about it.
            others = tuple(name for name in kind.readers if name not in (*_GRIDS, "text"))
            if others and (opened := _opened(replace(kind, readers=others), path, given)):
                found.append(sample.of(opened))
    return found


def _opened(kind: Kind, path: Path, given: Layout) -> Opened | None:
    """The likeliest answer to any question will do to see a header. The import asks it again."""
    try:
        return open_file(kind, path, given)
    except Unanswered as held:
        answered = given.under(held.questions[0].answered(held.questions[0].choices[0]))
        return _opened(kind, path, answered) if answered != given else None
    except LoaderError:
        return None


def _any_table(every: dict[str, Kind]) -> Kind:
    """An input with every input's columns, which finds the sheet and the separator."""
    names: dict[str, set[str]] = {}
    for kind in every.values():
        for name, declared in kind.columns.items():
            names.setdefault(name, set()).update(declared.aliases)
    columns = {name: Field("text", "", aliases=(*each,)) for name, each in names.items()}
    return Kind("any table", "", columns, readers=_GRIDS)


def _top_rows(first: Sample) -> list[Row]:
    """The file's first rows as they were, before one was taken for the header."""
    titles = first.opened.source.titles
    header = [] if first.table.header_is == "absent" else [Row(0, first.table.header)]
    rows = [*titles, *header, *first.rows][: header_row.TOP_ROWS]
    return [Row(line, row.cells, row.native) for line, row in enumerate(rows, 1)]
