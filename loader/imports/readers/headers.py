"""Matches the names in a file's header to an input's columns."""

import re
import unicodedata
from dataclasses import dataclass
from fnmatch import fnmatchcase
from functools import lru_cache
from itertools import starmap

from loader.base.errors import LoaderError
from loader.base.layout import Layout, choices
from loader.imports.questions import Question, Unanswered
from loader.imports.readers.base import mismatch
from loader.landing.kinds import Field, Kind

ORGANIZATION = {
    name + ending for name in ("organization", "organisation", "partner") for ending in ("", "id")
}
# Separates values that are joined in one cell. It keeps them from being read as a number or date.
JOINT = "; "
# In `columns`, this says that the file does not have the column.
NONE = "none"
_POSITIONS = re.compile(r"[1-9]\d{0,2}( & [1-9]\d{0,2})*")
_SUFFIX = re.compile(r"[(\[]([^()\[\]]*)[)\]]\W*$")
# A suffix such as (000) changes what the figures mean, so a name never matches without it.
SCALE = re.compile(r"000|thousand|million|\bcents\b|pence|minor|^\W*[km]\W*$", re.I)


@dataclass(frozen=True)
class Match:
    # Our column's name, then its position in the header, from 0.
    positions: dict[str, int]
    # Columns that two of the file's could equally be, with their positions.
    tied: dict[str, list[int]]
    # Columns whose text is that of several of the file's.
    joined: dict[str, list[int]]

    @property
    def used(self) -> set[int]:
        return {*self.positions.values()}.union(*self.joined.values())


@lru_cache(4096)
def key(name: str) -> str:
    """A name without its case, spacing and punctuation."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", name).casefold())


def suffix(name: str) -> str:
    """The text in closing brackets, such as `EUR` in `Amount (EUR)`."""
    found = _SUFFIX.search(unicodedata.normalize("NFKC", name[-100:]))
    return found[1].strip() if found else ""


def positions(name: str) -> list[int]:
    """The positions, from 0, that a value of `columns` gives by number."""
    return [int(each) - 1 for each in name.split(" & ")] if _POSITIONS.fullmatch(name) else []


def match(fields: dict[str, Field], header: list[str], layout: Layout) -> Match:
    """A mapping beats a declared name, which beats an alias."""
    whole = [key(name) for name in header]
    bare = [_bare(name) for name in header]
    found: dict[str, list[int]] = {}
    for column, name in layout.columns.items():
        places = [at for at, cell in enumerate(header) if cell.strip() == name]
        places = places or [at for at, cell in enumerate(whole) if cell and cell == key(name)]
        places = places or [at for at in positions(name) if at < len(header)]
        if places and column in fields and name != NONE:
            found[column] = places
    taken = {at for places in found.values() for at in places}
    for by_alias, keys in ((False, whole), (False, bare), (True, whole), (True, bare)):
        for column, field in fields.items():
            if column in found or column in layout.columns or column in layout.sql:
                continue
            names = set(map(key, field.aliases if by_alias else [column]))
            places = [
                at
                for at, cell in enumerate(keys)
                if cell in names and at not in taken
                # `Tax %` is not the tax.
                if not (field.type == "money" and "%" in header[at])
            ]
            if places:
                found[column] = places = _without_title(column, header, places)
                taken.update(places)
    for column, field in fields.items():
        if field.if_several != "refuse" and column not in {*layout.columns, *layout.sql}:
            ranked = _ranked(column, field, whole, bare)
            free = [at for at in ranked if at not in taken or at in found.get(column, [])]
            # If a file has one date column, it can fill two of ours.
            places = free or (list(ranked) if field.type == "date" else [])
            if field.if_several == "first":
                best = min((ranked[at] for at in places), default=0)
                places = [at for at in places if ranked[at] == best]
            if places:
                found[column] = places
    several = {column: places for column, places in found.items() if len(places) > 1}
    joined = {name: places for name, places in several.items() if fields[name].if_several == "join"}
    tied = {column: places for column, places in several.items() if column not in joined}
    return Match({column: places[0] for column, places in found.items()}, tied, joined)


def _ranked(column: str, field: Field, whole: list[str], bare: list[str]) -> dict[int, int]:
    """The position of each header that means the column, with its name's place in the list."""
    ranks = {key(name): 2 * at for at, name in enumerate((column, *field.aliases))}
    ranked = {at: ranks[name] + 1 for at, name in enumerate(bare) if name in ranks}
    ranked |= {at: ranks[name] for at, name in enumerate(whole) if name in ranks}
    return dict(sorted(ranked.items()))


def used_by_sql(header: list[str], layout: Layout) -> set[int]:
    terms = re.findall(r'"((?:[^"]|"")+)"|\'[^\']*\'|(\w+)', " ".join(layout.sql.values()))
    named = {key(quoted or plain) for quoted, plain in terms} - {""}
    return {at for at, name in enumerate(header) if key(name) in named}


def of_field(header: list[str], path: str) -> list[list[list[int]]]:
    """For each of `layout.choices`, the positions of the headers that it fits."""

    def fitting(name: str) -> list[int]:
        pattern = "*".join(map(key, name.split("*")))
        return [at for at, cell in enumerate(header) if fnmatchcase(key(cell), pattern)]

    return [[found for name in group if (found := fitting(name))] for group in choices(path)]


def used(header: list[str], layout: Layout) -> set[int]:
    """The positions of the headers that the layout's `sql` or `fields` use."""
    groups = (group for path in layout.fields.values() for group in of_field(header, path))
    return used_by_sql(header, layout) | {at for group in groups for each in group for at in each}


def missing(kind: Kind, found: Match, layout: Layout, given: Layout) -> list[str]:
    present = {*found.positions, *layout.values, *layout.sql}
    needed: list[tuple[str, ...]] = [
        (name,) for name, field in kind.columns.items() if field.required and not field.default
    ]
    lacking = [" or ".join(group) for group in [*needed, *kind.one_of] if not present & set(group)]
    mapped = {
        column: f'"{name}" (mapped to {column})'
        for column, name in given.columns.items()
        if column not in found.positions
        and name != NONE
        # A shipped layout also maps columns that only some files have.
        and all(shipped.columns.get(column) != name for shipped in kind.layouts.values())
    }
    return [*mapped.values(), *(name for name in lacking if name not in mapped)]


def refusal(kind: Kind, lacking: list[str], line: int | None = None) -> LoaderError:
    """Only declared names are quoted: a file without its header starts with someone's details."""
    advice = (
        f"Name the columns as `loader template {kind.name}` does, or say which is which with "
        "`--column COLUMN=HEADER`. `--set COLUMN=VALUE` gives every row one value."
    )
    return mismatch(f"The header lacks {'; '.join(lacking)}.", advice, line)


def refuse_ties(found: Match, header: list[str]) -> None:
    def question(column: str, places: list[int]) -> Question:
        names = " and ".join(f'"{header[at].strip()}"' for at in places[:2])
        text, numbers = f"The columns {names} could both be {column}.", [at + 1 for at in places]
        return Question(text, f"columns.{column}", (*map(str, numbers),), where={"column": column})

    if found.tied:
        raise Unanswered(*starmap(question, found.tied.items()))


def _without_title(column: str, header: list[str], places: list[int]) -> list[int]:
    """Beside `Account #` or `Code`, a plain `Account` is the name and not the code."""
    noun = re.sub("_(code|id)$", "", column)
    titles = [at for at in places if header[at].strip(" *").lower() == noun]
    rest = [at for at in places if at not in titles]
    is_code = re.compile(f"({noun})?code|{noun}(no|number|)").fullmatch
    return rest if len(rest) == 1 and is_code(key(header[rest[0]])) else places


def _bare(name: str) -> str:
    ending = suffix(name)
    if not ending or SCALE.search(ending):
        return ""
    return key(_SUFFIX.sub("", unicodedata.normalize("NFKC", name)))
