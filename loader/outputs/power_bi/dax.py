"""Builds a measure's formula: its DAX, blank across currencies, with the relationships it needs."""

import re

from loader.outputs.power_bi.metadata import Measure
from loader.outputs.power_bi.model import SemanticModel

# Finds table[column]. Strings, comments and bare [measures] match too, so that they are skipped.
_TOKEN = re.compile(
    r""""[^"]*"|(?://|--).*|/\*[\s\S]*?\*/|('(?:[^']|'')+'|\w+)?\[((?:[^]]|]])+)]"""
)


def formula(model: SemanticModel, table: str, measure: Measure) -> str:
    text = measure.dax.strip()
    if measure.currency:
        # DISTINCTCOUNT counts a blank, so an unknown currency counts as a currency of its own.
        text = _call("IF", f"DISTINCTCOUNT({_column(table, measure.currency)}) = 1", text)
    roles = [
        f"USERELATIONSHIP({_column(table, link.column)}, {_column(link.to_table, link.to_column)})"
        for column in (measure.by, measure.currency)
        if (link := model.relationship(table, column)) and not link.is_active
    ]
    return _call("CALCULATE", text, *roles) if roles else text


def columns_named(text: str) -> list[tuple[str, str]]:
    return [
        (table[1:-1].replace("''", "'") if table[0] == "'" else table, column.replace("]]", "]"))
        for table, column in _TOKEN.findall(text)
        if table
    ]


def _call(function: str, *arguments: str) -> str:
    # A comment at the end of an argument would swallow its comma.
    parts = [f"{part}\n" if re.search(r"(//|--).*$", part) else part for part in arguments]
    lines = ",\n".join(parts).splitlines()
    return "\n".join([f"{function}(", *(f"    {line}" for line in lines), ")"])


def _column(table: str, column: str) -> str:
    return "'" + table.replace("'", "''") + "'[" + column.replace("]", "]]") + "]"
