"""The phrases by which a customer is found in free text, read before their rows are blanked.

They wait in a private file until every copy is masked, so that a killed erasure can be finished.
"""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path

import msgspec

from loader.base import files, sql
from loader.imports.records import overwriting
from loader.imports.records.overwriting import WORD, Phrase, Phrases
from loader.warehouse.database import Connection
from loader.warehouse.tables import has_table

_FILE = "erasing.json"
# A shorter surname by itself is too often an ordinary word.
_LONG_SURNAME = 7
_SENT = """
    select customerId as customer_id, firstName as given, lastName as family, email, phone,
        addressLine1 as street
    from raw.customers join ops.packages on _load_id = load_id where organization_id = $1
"""
_IMPORTED = r"""
    union all
    select customer_id,
        coalesce(first_name, regexp_extract(customer_name, '^(.*)\s', 1)),
        coalesce(last_name, regexp_extract(customer_name, '\S*$')), email, phone, address_line1
    from raw.import_customers join ops.import_runs on _run_id = run_id where organization_id = $1
"""


class Details(msgspec.Struct):
    organization_id: str
    customer_id: str
    own: tuple[Phrase, ...]
    # Another customer has these too, so they do not show whose a text is.
    shared: tuple[Phrase, ...]
    # The other customers who have the whole name.
    namesakes: list[str]
    # Words that are never masked, because matching reads them.
    kept: frozenset[str]

    @property
    def phrases(self) -> Phrases:
        return Phrases(self.own, self.kept)


def of(connection: Connection, organization: str, customer: str, kept: set[str]) -> Details:
    is_imported = has_table(connection, "raw.import_customers")
    everyone = f"({_SENT}{_IMPORTED * is_imported})"
    own = f"select distinct * exclude (customer_id) from {everyone} where customer_id = $2"
    rows = connection.execute(own, [organization, customer]).fetchall()
    found = list(dict.fromkeys(phrase for row in rows for phrase in _phrases(*row)))
    names = "concat(given, ' ', family, ' ', given), concat(given[1], ' ', family, ' ', given[1])"
    text = f"concat_ws(' | ', {names}, email, phone, street)"
    others = connection.execute(
        f"select distinct customer_id, {text} as text from {everyone} "
        f"where customer_id != $2 and {may_hold('text', Phrases(tuple(found)))}",
        [organization, customer],
    ).fetchall()
    holders = {p: {key for key, text in others if Phrases((p,)).are_in(text)} for p in found}
    namesakes = sorted({key for phrase in found if phrase.is_name for key in holders[phrase]})
    alone = tuple(phrase for phrase in found if not holders[phrase])
    shared = tuple(phrase for phrase in found if holders[phrase])
    return Details(organization, customer, alone, shared, namesakes, frozenset(kept))


def may_hold(text: str, phrases: Phrases) -> str:
    """SQL that rules out most texts quickly. `phrases` must then test the rest."""
    either = "|".join(phrase.loose_pattern for phrase in phrases.phrases)
    test = f"regexp_matches(strip_accents(lower({text})), {sql.text(either)}, 's')"
    return test if either else "false"


def _phrases(*row: str | None) -> Iterator[Phrase]:
    given, family, email, phone, street = (tuple(WORD.findall((x or "").lower())) for x in row)
    for first in given[:1] if family else ():
        for last in {family[0], family[-1]}:
            is_whole = min(len(first), len(last)) > 1
            yield from (Phrase(pair, is_whole) for pair in ((first, last), (last, first)))
        yield from (Phrase((*given, *family)), Phrase((*family, *given)))
        yield from (Phrase((first[0], *family)), Phrase((*family, first[0])))
    yield from (Phrase((word,)) for word in family if len(word) >= _LONG_SURNAME)
    yield from (Phrase(words) for words in (email, street) if len(words) > 1)
    if len(number := "".join(filter(str.isdigit, phone))[-10:]) > 7 and len(set(number)) > 2:
        yield Phrase((number,))


def keep(folder: Path, details: Details) -> None:
    files.write_whole(folder / _FILE, msgspec.json.encode([*_kept(folder), details]))


def waiting(connection: Connection, folder: Path) -> list[Details]:
    """An erasure that was killed before it was recorded has changed nothing, and does not count."""
    erased = connection.execute("select organization_id, customer_id from ops.erasures").fetchall()
    return [x for x in _kept(folder) if (x.organization_id, x.customer_id) in erased]


def forget(folder: Path) -> None:
    for path in folder.glob(f"{_FILE}*"):
        path.unlink()


def phrases_of(several: list[Details], organization: str | None = None) -> Phrases:
    return overwriting.merged(
        x.phrases for x in several if organization in (None, x.organization_id)
    )


def _kept(folder: Path) -> list[Details]:
    path = folder / _FILE
    return msgspec.json.decode(path.read_bytes(), type=list[Details]) if path.exists() else []
