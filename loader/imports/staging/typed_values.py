"""Brings each number, date and boolean of a staged table to one form, or refuses the file.

SQL finds the values that are not in that form yet. Python then reads each distinct one once.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import chain, compress
from pathlib import Path

from loader.base import sql
from loader.base.layout import Layout
from loader.base.writers import queries
from loader.imports.readers.base import IncomingFile, invalid
from loader.imports.staging import currencies, dates, locales, numbers, spool
from loader.landing.faults import shape
from loader.landing.kinds import Field
from loader.landing.logical_types import TYPES
from loader.warehouse.database import Connection

# This prefix marks a value that could not be read, so that it fails the check of its type.
_UNREAD = "?"
_BOOLEANS = dict.fromkeys(["true", "t", "yes", "y", "1"], "true")
_BOOLEANS |= dict.fromkeys(["false", "f", "no", "n", "0"], "false")
_READS: dict[str, Callable[[str], str]] = {
    "boolean": lambda text: _BOOLEANS.get(text.lower(), _UNREAD + text),
    "time": lambda text: dates.time_of_day(text) or _UNREAD + text,
}
_WHOLE, _FRACTION = r"-?[1-9]\d*", r"\.\d*[1-9]"
_NORMAL = {
    "integer": rf"0|{_WHOLE}",
    "money": rf"({_WHOLE}|0)\.\d\d(\d*[1-9])?|-0\.(\d[1-9]|[1-9]0|\d\d+[1-9])",
    "precise": rf"0|{_WHOLE}|({_WHOLE}|-?0){_FRACTION}",
    "boolean": "true|false",
    "time": r"\d\d:\d\d:\d\d",
    "timestamp": rf".{{10}}T\d\d:\d\d:\d\d({_FRACTION})?Z",
}
_NORMAL["percent"] = _NORMAL["precise"]
_SHORTENED = r"\d([.,]\d+)?E\+\d\d"


def as_text(field: Field, expression: str) -> str:
    """SQL that writes a typed value as text, in the form in which an import stores it."""
    text, type_ = f"cast({expression} as varchar)", field.logical_type.sql_type
    if field.type == "timestamp":
        return queries.as_text(f"cast({expression} as timestamptz)", queries.INSTANT)
    if type_ == "string":
        # A keyword must equal itself, however its accents and spaces were typed.
        word = f"nfc_normalize(replace({text}, chr(160), ' '))"
        return {"enum": f"lower({word})", "code": f"upper({word})"}.get(field.type, text)
    text = f"cast(cast({expression} as {type_}) as varchar)"
    if field.type == "money":
        return trimmed_money(text)
    return f"rtrim(rtrim({text}, '0'), '.')" if type_.startswith("decimal") else text


def trimmed_money(text: str) -> str:
    """From four decimal places to as few as two."""
    return f"regexp_replace({text}, '00?$', '')"


@dataclass
class ValueNormalizer:
    connection: Connection
    source: IncomingFile
    layout: Layout
    table: str
    fields: dict[str, Field]
    work: Path

    def normalize(self) -> None:
        unnormalized = self._with({name: f"not {self._is_normal(name)}" for name in self.fields})
        invalid_columns = self._with({name: self._is_invalid(name) for name in unnormalized})
        figures = self._types(numbers.TYPES)
        # Even 1.234 depends on the decimal mark, since it could mean 1,234.
        invalid_columns |= self._with({name: f"{sql.name(name)} like '%.___'" for name in figures})
        if invalid_columns & set(figures):
            setting = self.layout.decimal
            mark = locales.decimal_mark(self.connection, self.table, figures, setting, self.source)
            invalid_columns |= set(figures) if mark == "," else set()
            for name in (name for name in figures if name in invalid_columns):
                self._numbers(name, mark)
        self._dates([name for name in self._types(dates.TYPES) if name in invalid_columns])
        for name in (name for name in invalid_columns if self.fields[name].type in _READS):
            self._read(name, _READS[self.fields[name].type])
        self._refuse_invalid(invalid_columns)
        for name in (
            name for name in unnormalized | invalid_columns if self.fields[name].type in _NORMAL
        ):
            spelled = as_text(self.fields[name], sql.name(name))
            self._set(name, spelled, f"not {self._is_normal(name)}")

    def _numbers(self, name: str, mark: str) -> None:
        value, type_, other = sql.name(name), self.fields[name].type, numbers.OTHER[mark]
        sides = self._sides(name)
        # SQL converts the common forms, so that little of a large file goes through Python.
        fraction = "" if type_ == "integer" else rf"([{mark}]\d+)?"
        common = _matches(value, rf"-?(\d+|[1-9]\d{{0,2}}([{other}]\d{{3}})+){fraction}")
        native = _matches(value, rf"{numbers.EXACT}-?\d+" + fraction.replace(",", "."))
        found = (
            (text, *(numbers.read(text, mark, type_, sides) or (_UNREAD + text, None)))
            for _, _, text in self._distinct(name, f"not ({common} or {native})")
        )
        plain = f"replace(replace({value}, '{other}', ''), '{mark}', '.')"
        plain = f"if(starts_with({value}, '{numbers.EXACT}'), {value}[2:], {plain})"
        if spool.lookup(self.connection, found, self.work):
            currencies.take_from_cells(self.connection, self.table, self.fields, name)
            plain = f"if({common} or {native}, {plain}, {_looked_up(value)})"
        self._set(name, plain, "true" if mark == "," else f"not {self._is_normal(name)}")

    def _sides(self, name: str) -> dict[str, str]:
        """A ledger's credit is negative and a bank's is positive, so CR is read only in ledgers."""
        if not (self.source.kind.posts and "debit_amount" in self.fields):
            return {}
        known = {"amount": {"dr": "", "cr": "-"}, "debit_amount": {"dr": ""}}
        return (known | {"credit_amount": {"cr": ""}}).get(name, {})

    def _dates(self, names: list[str]) -> None:
        for name in names:
            # ISO times are mostly distinct, and would be slow in Python.
            value, check = sql.name(name), str(TYPES["timestamp"].check)
            is_bare = check.replace("{}", f"{value} || 'Z'")
            if self.fields[name].type == "date":
                self._set(name, f"{value}[:10]", f"{is_bare} or {check.replace('{}', value)}")
            else:
                self._set(name, f"{value} || 'Z'", is_bare)
        values = chain.from_iterable(self._distinct(name, self._is_invalid(name)) for name in names)
        order = locales.date_order(values, self.layout.date_order, self.source)
        for name in names:

            def read(text: str, type_: str = self.fields[name].type) -> str | None:
                found = dates.readings(text, type_)
                unread = None if text == "-" else _UNREAD + text
                return found.get(dates.ANY) or found.get(order, unread)

            self._read(name, read)

    def _read(self, name: str, read: Callable[[str], str | None]) -> None:
        found = (
            (text, read(text), None) for _, _, text in self._distinct(name, self._is_invalid(name))
        )
        if spool.lookup(self.connection, found, self.work):
            self._set(name, _looked_up(sql.name(name)), self._is_invalid(name))

    def _refuse_invalid(self, names: set[str]) -> None:
        faults = []
        for name in names:
            [(line, text, count)] = self.connection.execute(
                f"select min(_line), arg_min({sql.name(name)}, _line), count(*) "
                f"from {self.table} where {self._is_invalid(name)}"
            ).fetchall()
            faults += [(line, name, text, count)] if count else []
        if faults:
            line, name, text, count = min(faults)
            cause, advice = _explained(self.fields[name], text.removeprefix(_UNREAD))
            cause += f" The column has {count:,} such values." if count > 1 else ""
            raise invalid(cause, line, name, advice)

    def _is_invalid(self, name: str) -> str:
        value, field = sql.name(name), self.fields[name]
        if check := field.logical_type.check:
            return f"not ({check.replace('{}', value)})"
        return f"(contains({value}, 'E+') and {_matches(value, _SHORTENED)})"

    def _is_normal(self, name: str) -> str:
        pattern = _NORMAL.get(self.fields[name].type)
        form = _matches(sql.name(name), pattern) if pattern else "true"
        return f"({form} and not {self._is_invalid(name)})"

    def _types(self, wanted: tuple[str, ...]) -> dict[str, str]:
        return {name: field.type for name, field in self.fields.items() if field.type in wanted}

    def _with(self, tests: dict[str, str]) -> set[str]:
        """The columns that have a value for which their test is true."""
        if not tests:
            return set()
        asked = ", ".join(f"bool_or({test})" for test in tests.values())
        [found] = self.connection.execute(f"select {asked} from {self.table}").fetchall()
        return set(compress(tests, found))

    def _distinct(self, name: str, test: str) -> Iterator[locales.Place]:
        value = sql.name(name)
        self.connection.execute(
            f"select min(_line), {value} from {self.table} where {test} group by 2"
        )
        while found := self.connection.fetchmany(10_000):
            yield from ((line, name, text) for line, text in found)

    def _set(self, name: str, value: str, test: str) -> None:
        self.connection.execute(f"update {self.table} set {sql.name(name)} = {value} where {test}")


def _matches(value: str, pattern: str) -> str:
    return f"regexp_full_match({value}, {sql.text(pattern.replace('(', '(?:'))})"


def _looked_up(value: str) -> str:
    return f"(select _plain from {spool.LOOKUP} where _sent = {value})"


def _explained(field: Field, text: str) -> tuple[str, str | None]:
    if not field.logical_type.check:
        cause = "A spreadsheet has shortened a long number, as in 1.23457E+11, and lost digits."
        return cause, "Export it again, and open it with that column formatted as text."
    advice = None
    if field.type in numbers.TYPES:
        text = text.removeprefix(numbers.EXACT)
        advice = "Correct the file, and import it again. No figure is ever rounded for you."
        if numbers.SIDE.search(text):
            advice = "CR and DR are ambiguous in this column. Give a signed number."
    elif field.type in dates.TYPES and text.partition(".")[0].isdigit():
        advice = "Format the column as dates in the spreadsheet, or write them as YYYY-MM-DD."
    return f"Expected {field.logical_type.expected}, but found {shape(text)}.", advice
