"""The declaration of an input: one TOML file, in `catalog/` or in a project's `inputs/`.

A query or a set of macros is written in place, or as the path of a `.sql` file beside the TOML.
"""

import re
from difflib import get_close_matches
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec
from msgspec.structs import replace

from loader.base.errors import Code, LoaderError
from loader.base.layout import Layout
from loader.base.settings import Frequency
from loader.landing.declaration import Column

SHIPPED = Path(__file__).with_name("catalog")
OWN = Path("inputs")
USUAL_LIMIT_MB = 250
_KIND_NAME = re.compile(r"[a-z][a-z0-9]*(-[a-z0-9]+)*")
_SQL_FILE = re.compile(r"[\w ./-]+\.sql")
_DATED, _MEASURED = ("date", "timestamp"), ("money", "integer", "precise", "percent")

Name = Annotated[str, msgspec.Meta(pattern=r"^[a-z][a-z0-9_]*$")]


class Field(Column, frozen=True):
    # The header must have it, and a row without it is quarantined.
    required: bool = False
    # Other headers that mean this column.
    aliases: tuple[str, ...] = ()
    # What to do if several headers match: refuse the file, take the first alias, or join the texts.
    if_several: Literal["refuse", "first", "join"] = "refuse"
    choices: tuple[str, ...] = ()
    pattern: str | None = None
    # The value must exist in one of these: an input, `zaui.DATASET` or `SCHEMA.MODEL.COLUMN`.
    found_in: tuple[str, ...] = ()
    # SQL over the row's typed values, for an empty cell.
    default: str | None = None
    # SQL that normalizes the value. It runs before any `default`.
    normal: str | None = None


class Rule(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A row for which `check` is false is quarantined."""

    check: str
    reason: str
    tier: Literal["referential", "business"] = "business"


class Check(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """The file fails if `query` returns rows. Each is a message, and must hold no personal data."""

    query: str
    tier: Literal["cross-row", "cross-file"] = "cross-row"
    on_failure: Literal["hold", "refuse", "warn"] = "hold"
    # In place of `on_failure`: the column whose value, given with --set, settles the doubt. The
    # query returns the question, and may add a list of answers to offer before the `choices`.
    asks: str | None = None
    # What to do about a `hold` or a `refuse`. Without it, a hold points to --accept-mismatch.
    advice: str | None = None


class Part(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A second table that comes with the rows, such as a statement's balances."""

    about: str
    columns: dict[Name, Field]


class Kind(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    about: str
    columns: dict[Name, Field]
    owner: str = "Finance"
    frequency: Frequency = "ad hoc"
    size_limit_mb: Annotated[float, msgspec.Meta(gt=0)] = USUAL_LIMIT_MB
    approval: bool = False
    financial: bool = False
    # A later row with the same key replaces the earlier. With no key, every row is kept.
    key: tuple[str, ...] = ()
    # If rows of one file share a key but differ: hold the whole file, or quarantine those rows.
    on_conflict: Literal["hold", "quarantine"] = "hold"
    # The header must have at least one column from each of these lists.
    one_of: tuple[tuple[str, ...], ...] = ()
    # Rows that agree on these columns are accepted or quarantined together.
    together: tuple[str, ...] = ()
    # An empty cell repeats the one above, among rows that agree on the columns listed before it.
    fill_down: tuple[str, ...] = ()
    # The date that --period checks, and that `late_rows` is about if the rows post to the journal.
    date_column: str | None = None
    posts: bool = False
    # What becomes of a row dated in a closed month. `on request` needs --post-forward.
    late_rows: Literal["refused", "on request", "posted forward"] = "refused"
    # A query for the rows that were not imported before. Only these can be late.
    new_rows: str = "from accepted"
    # The model keeps every version and reversed rows, for a history that later runs must not alter.
    keeps_history: bool = False
    # What an approval threshold measures.
    amount_column: str | None = None
    # Whose file it is. Answers to questions are remembered for each value of this column.
    account_column: str | None = None
    # Columns whose given value holds for the account's next file too, as a check's answer does.
    remembered: tuple[str, ...] = ()
    # Card numbers are masked on receipt. In a HOT file they always are.
    masks_cards: bool = False
    # The file has opening and closing balance rows among its lines, as a supplier statement does.
    brings_forward: bool = False
    readers: tuple[str, ...] = ("csv", "excel")
    # The project's seeds that the SQL reads, under the name `seed_NAME`.
    seeds: tuple[Literal["gateway_words", "travel_statuses"], ...] = ()
    # `create temp macro` statements, for the columns, rules and checks to call.
    macros: tuple[str, ...] = ()
    # The same for the `sql` of layouts and mappings, which runs earlier, on the file's text.
    layout_macros: tuple[str, ...] = ()
    # SQL that cleans `staged`, the text of a CSV file or sheet. Its last query returns messages.
    tidying: tuple[Check, ...] = ()
    rules: tuple[Rule, ...] = ()
    # Queries whose results several checks share. Each is stored as a table, in this order.
    workings: dict[Name, str] = {}
    checks: tuple[Check, ...] = ()
    parts: dict[Name, Part] = {}
    layouts: dict[str, Layout] = {}
    # For the catalog page.
    feeds: str = ""
    notes: str = ""

    def __post_init__(self) -> None:
        named = [*self.key, *self.together, *self.fill_down, self.date_column, self.amount_column]
        named += [self.account_column, *(column for group in self.one_of for column in group)]
        named += [*self.remembered, *(check.asks for check in (*self.tidying, *self.checks))]
        if unknown := [name for name in named if name and name not in self.columns]:
            raise ValueError(f"{unknown[0]} is not among the columns")
        if not all(self.tables.values()):
            raise ValueError("`columns` is empty")
        if self.posts and not self.date_column:
            raise ValueError("`posts` needs a `date_column`")
        for name, types in ((self.date_column, _DATED), (self.amount_column, _MEASURED)):
            if name and self.columns[name].type not in types:
                raise ValueError(f"{name} must have the type {' or '.join(types)}")
        if any("organization_id" in columns for columns in self.tables.values()):
            raise ValueError("organization_id comes from --organization, and is not declared")
        known: dict[str, Layout] = {}
        for name, layout in self.layouts.items():
            self.layouts[name] = known[name] = layout.completed(known)

    @property
    def tables(self) -> dict[str, dict[str, Field]]:
        """The columns of each part. The rows themselves are the part with no name."""
        return {"": self.columns} | {name: part.columns for name, part in self.parts.items()}

    def identifier(self, part: str = "") -> str:
        return "_".join(filter(None, [self.name.replace("-", "_"), part]))

    def raw_table(self, part: str = "") -> str:
        return raw_table(self.identifier(part))


def raw_table(name: str) -> str:
    """An input's table in `raw`. It takes a name, since a run's input may no longer be declared."""
    return f"raw.import_{name.replace('-', '_')}"


def paths(own: Path | None = OWN) -> dict[str, Path]:
    found = {path.stem: path for path in sorted(SHIPPED.glob("*.toml"))}
    for path in sorted(own.glob("*.toml")) if own else []:
        if path.stem in found or not _KIND_NAME.fullmatch(path.stem):
            cause = "An input's file needs a name of its own, in lower-case words and dashes."
            raise LoaderError(Code.USAGE_INVALID, cause, advice="Rename it.", file=str(path))
        found[path.stem] = path
    return found


def every(own: Path | None = OWN) -> dict[str, Kind]:
    """Every input, with its SQL files unread, because dbt calls this each time it starts."""
    known = paths(own)
    found, taken = {name: _read(path) for name, path in known.items()}, dict[str, str]()
    for name, kind in found.items():
        for table in map(kind.raw_table, kind.tables):
            if taken.setdefault(table, name) != name:
                cause = f"It would share the table {table} with {taken[table]}."
                advice, file = "Rename it.", str(known[name])
                raise LoaderError(Code.USAGE_INVALID, cause, advice=advice, file=file)
    return found


def named(name: str) -> Kind:
    """One input, ready to import: the path of each SQL file is replaced by the file's text."""
    known, name = paths(), name.lower().replace("_", "-")
    if name not in known:
        near = get_close_matches(name, known, 1)
        advice = f"Did you mean {near[0]}? " if near else ""
        cause = "No input has that name."
        raise LoaderError(Code.USAGE_INVALID, cause, advice=f"{advice}See `loader catalog`.")
    return _with_sql(_read(known[name]), known[name])


def _read(path: Path) -> Kind:
    try:
        return msgspec.convert(_declared(path) | {"name": path.stem}, Kind)
    except (msgspec.DecodeError, UnicodeDecodeError) as problem:
        advice = "See docs/own-inputs.md."
        raise LoaderError(
            Code.USAGE_INVALID, f"{problem}.", advice=advice, file=str(path)
        ) from None


def _declared(path: Path) -> dict[str, Any]:
    """A declaration's keys, over those of the input that it is `like`."""
    declared: dict[str, Any] = msgspec.toml.decode(path.read_text("utf-8-sig"))
    if "like" not in declared or not (model := paths(own=None).get(str(declared["like"]))):
        return declared
    del declared["like"]
    inherited = _declared(model)
    for key in ("seeds", "macros", "layout_macros"):
        if isinstance(own := declared.get(key), list):
            declared[key] = inherited.get(key, []) + own
    return inherited | declared


def _with_sql(kind: Kind, declaration: Path) -> Kind:
    def text(written: str) -> str:
        if not _SQL_FILE.fullmatch(written):
            return written
        # An input that is `like` one of Bridgehead's inherits paths into the catalog.
        own, shipped = declaration.parent / written, SHIPPED / written
        try:
            return (own if own.exists() else shipped).read_text("utf-8-sig").rstrip("; \n") + "\n"
        except (OSError, UnicodeDecodeError):
            cause = f"The declaration names {written}, which is missing or is not UTF-8 text."
            advice = "Give the path from the declaration's own folder."
            raise LoaderError(
                Code.USAGE_INVALID, cause, advice=advice, file=str(declaration)
            ) from None

    return replace(
        kind,
        new_rows=text(kind.new_rows),
        macros=tuple(map(text, kind.macros)),
        layout_macros=tuple(map(text, kind.layout_macros)),
        tidying=tuple(replace(step, query=text(step.query)) for step in kind.tidying),
        workings={name: text(query) for name, query in kind.workings.items()},
        checks=tuple(replace(check, query=text(check.query)) for check in kind.checks),
    )
