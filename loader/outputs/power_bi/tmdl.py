"""Writes the semantic model as TMDL, with the M that reads each Parquet file."""

import os
import re
from collections.abc import Iterable
from pathlib import Path

from loader.outputs.power_bi import column_types, dax
from loader.outputs.power_bi.metadata import Measure
from loader.outputs.power_bi.model import ModelColumn, ModelTable, Relationship, SemanticModel

_PARAMETER = 'meta [IsParameterQuery=true, Type="Text", IsParameterQueryRequired=true]'


def files(model: SemanticModel, data_folder: Path) -> dict[str, str]:
    """Each file's text, by its path in the model's `definition` folder."""
    database = ["database Bridgehead", "\tcompatibilityLevel: 1601", "\tcompatibilityMode: powerBI"]
    settings = [
        "model Model",
        "\tculture: en-US",
        "\tdefaultPowerBIDataSourceVersion: powerBI_V3",
        "\tdiscourageImplicitMeasures",
    ]
    parameter = [
        "/// The folder of the Parquet files, with a slash or backslash at its end.",
        f"expression DataFolder = {m_text(f'{data_folder}{os.sep}')} {_PARAMETER}",
    ]
    return {
        "database.tmdl": _blocks([database]),
        "model.tmdl": _blocks(
            [
                settings,
                ["annotation __PBI_TimeIntelligenceEnabled = 0"],
                [f"ref table {_name(table)}" for table in model.tables],
            ]
        ),
        "expressions.tmdl": _blocks([parameter]),
        "relationships.tmdl": _blocks(map(_relationship, model.relationships)),
    } | {f"tables/{name}.tmdl": _table(model, table) for name, table in model.tables.items()}


def m_text(value: str) -> str:
    value = value.replace("#(", "#(#)(").replace('"', '""')
    return '"' + "".join(c if c.isprintable() else f"#({ord(c):08X})" for c in value) + '"'


def _table(model: SemanticModel, table: ModelTable) -> str:
    head = [*_described(table.description), f"table {_name(table.name)}"]
    if table.hints.date_key:
        head.append("\tdataCategory: Time")
    members = [
        *(_measure(model, table, measure) for measure in table.hints.measures),
        *(_column(table, column) for column in table.columns.values()),
        _partition(table),
    ]
    return _blocks([head, *([f"\t{line}" for line in member] for member in members)])


def _measure(model: SemanticModel, table: ModelTable, measure: Measure) -> list[str]:
    usual_format = "#,##0.00" if measure.currency else "#,##0"
    return [
        *_described(measure.description),
        f"measure {_name(measure.name)} =",
        *(f"\t\t{line}" for line in dax.formula(model, table.name, measure).splitlines()),
        f"\tformatString: {_value(measure.format or usual_format)}",
    ]


def _column(table: ModelTable, column: ModelColumn) -> list[str]:
    shown_as, sort_by = column.hints.format or column.type.format, column.hints.sort_by
    properties = [
        f"dataType: {column.type.tmdl}",
        "isKey" if column.name == table.hints.date_key else None,
        "isHidden" if column.is_hidden else None,
        shown_as and f"formatString: {_value(shown_as)}",
        "summarizeBy: none",
        f"sourceColumn: {_value(column.name)}",
        sort_by and f"sortByColumn: {_name(sort_by)}",
        "annotation UnderlyingDateTimeDataType = Date"
        if column.type is column_types.DATE
        else None,
    ]
    lines = [f"\t{line}" for line in properties if line]
    return [*_described(column.description), f"column {_name(column.name)}", *lines]


def _partition(table: ModelTable) -> list[str]:
    types = ",\n".join(
        f"        {{{m_text(name)}, {column.type.m}}}" for name, column in table.columns.items()
    )
    file = m_text(f"{table.name}.parquet")
    source = (
        f"let\n    Source = Parquet.Document(File.Contents(DataFolder & {file})),\n"
        f"    Typed = Table.TransformColumnTypes(Source, {{\n{types}\n    }})\nin\n    Typed"
    )
    head = [f"partition {_name(table.name)} = m", "\tmode: import", "\tsource ="]
    return head + [f"\t\t\t{line}" for line in source.splitlines()]


def _relationship(link: Relationship) -> list[str]:
    return [
        f"relationship {_name(f'{link.table}__{link.column}')}",
        *([] if link.is_active else ["\tisActive: false"]),
        f"\tfromColumn: {_name(link.table)}.{_name(link.column)}",
        f"\ttoColumn: {_name(link.to_table)}.{_name(link.to_column)}",
    ]


def _blocks(blocks: Iterable[list[str]]) -> str:
    return "\n\n".join("\n".join(block) for block in blocks) + "\n"


def _described(text: str) -> list[str]:
    return [f"/// {line}".rstrip() for line in text.strip().splitlines()]


def _name(name: str) -> str:
    if re.fullmatch(r"[A-Za-z_][A-Za-z0-9_]*", name):
        return name
    return "'" + " ".join(name.splitlines()).replace("'", "''") + "'"


def _value(text: str) -> str:
    text = " ".join(text.splitlines())
    return '"' + text.replace('"', '""') + '"' if '"' in text or text != text.strip() else text
