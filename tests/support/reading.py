"""Stages a file in a bare DuckDB, with no warehouse."""

import re
from functools import cache

import duckdb
import msgspec
import pytest

from loader.base.errors import LoaderError
from loader.base.layout import Layout
from loader.imports.staging import seed_tables, staged_file
from loader.landing import kinds


@cache
def connection():
    return duckdb.connect()


def kind_of(**types):
    columns = {name: {"type": type_, "about": ""} for name, type_ in types.items()}
    return msgspec.convert({"name": "sample", "about": "", "columns": columns}, kinds.Kind)


class Stager:
    def __init__(self, folder):
        self.folder = folder

    def __call__(self, kind, content, name="file.csv", **layout):
        path = self.folder / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        kind = kinds.named(kind) if isinstance(kind, str) else kind
        seed_tables.create(connection(), kind, "1")
        opened = staged_file.open_file(kind, path, Layout(**layout))
        return staged_file.stage(connection(), opened, self.folder)

    def refusal(self, *arguments, **options):
        with pytest.raises(LoaderError) as caught:
            self(*arguments, **options)
        return caught.value

    def rows(self, columns, part=""):
        query = f"select {columns} from {staged_file.table(part)} order by _row"
        return connection().execute(query).fetchall()

    def column(self, name):
        return [value for (value,) in self.rows(name)]


def mutated(text, chance):
    """With one word swapped for something awkward, or one stretch cut out."""
    if chance.random() < 0.3:
        start = chance.randrange(len(text))
        return text[:start] + text[start + chance.randrange(1, 30) :]
    word = chance.choice(list(re.finditer(r'"[^"]*"|[\w.-]+', text)))
    odd = ["", '""', "null", "[]", "{}", "[[1]]", "true", "-1", "1e99", "9" * 15, "9" * 40, "\0"]
    return text[: word.start()] + chance.choice(odd) + text[word.end() :]
