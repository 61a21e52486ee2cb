"""Works out the exported Power BI measures, for the few DAX functions that they use.

It reads the project's own TMDL and Parquet files. It is our reading of DAX, not Microsoft's engine.
"""

import ast
import re
from dataclasses import dataclass, replace

import duckdb

MODEL = "Bridgehead.SemanticModel/definition"
AGGREGATES = {
    "SUM": "sum({})",
    "AVERAGE": "avg({})",
    "MEDIAN": "median({})",
    "COUNT": "nullif(count({}), 0)",
    "DISTINCTCOUNT": "nullif(count(distinct [{}]), 0)",
}


def measures(folder):
    """Each measure's table and formula, by its name."""
    pattern = r"\tmeasure '?(.*?)'? =\n((?:\t\t\t.*\n)+)"
    return {
        name: (path.stem, " ".join(formula.split()))
        for path in (folder / MODEL).glob("tables/*")
        for name, formula in re.findall(pattern, path.read_text("utf-8"))
    }


@dataclass(frozen=True)
class View:
    """A filter context: pairs of a table and a condition, and the active relationships."""

    filters: tuple
    links: frozenset


class Engine:
    def __init__(self, folder):
        self.measures, self.connection = measures(folder), duckdb.connect(config={"threads": 1})
        for path in (folder / "data").iterdir():
            self.connection.execute(f"create table {path.stem} as from '{path}'")
        text = (folder / MODEL / "relationships.tmdl").read_text()
        pattern = r"(?<!false)\n\tfromColumn: (\w+)\.(\w+)\n\ttoColumn: (\w+)\.(\w+)"
        self.links = frozenset(re.findall(pattern, text))

    def value(self, measure, **filters):
        return self._measure(measure, View(tuple(filters.items()), self.links))

    def _measure(self, name, view):
        text = re.sub(r"'?(\w+)'?\[(\w+)]", r"\1.\2", self.measures[name][1])
        text = re.sub(r"\[(.*?)]", r"MEASURE('\1')", text).replace(" = ", " == ")
        return self._evaluate(ast.parse(text, mode="eval").body, view)

    def _rows(self, table, view):
        tests = [test for name, test in view.filters if name == table]
        for many, column, one, key in view.links:
            if many == table and (rows := self._rows(one, view)) != one:
                tests.append(f"{column} in (select {key} from {rows})")
        return f"(from {table} where {' and '.join(tests)})" if tests else table

    def _select(self, value, table, view):
        return self.connection.execute(f"select {value} from {self._rows(table, view)}").fetchone()[
            0
        ]

    def _evaluate(self, node, view):
        if isinstance(node, ast.Constant):
            return node.value
        if isinstance(node, ast.Compare):
            left, right = (self._evaluate(x, view) for x in (node.left, *node.comparators))
            return (left or 0) == (right or 0)
        if isinstance(node, ast.BinOp):
            left, right = (self._evaluate(x, view) for x in (node.left, node.right))
            sign = {ast.Add: 1, ast.Sub: -1}[type(node.op)]
            return None if left is right is None else (left or 0) + sign * (right or 0)
        name, (first, *rest) = node.func.id, node.args
        if name in AGGREGATES:
            return self._select(AGGREGATES[name].format(first.attr), first.value.id, view)
        if name == "COUNTROWS":
            return self._select("nullif(count(*), 0)", first.id, view)
        if name == "MEASURE":
            return self._measure(first.value, view)
        if name == "IF":
            return self._evaluate(rest[0], view) if self._evaluate(first, view) else None
        if name == "DIVIDE":
            above, below = (self._evaluate(x, view) for x in node.args)
            return above / below if below and above is not None else None
        if name == "SUMX":
            [column] = first.args
            table, values = column.value.id, []
            for each in self._select(f"list(distinct {column.attr})", table, view) or []:
                row = (*view.filters, (table, f"{column.attr} = '{each}'"))
                values.append(self._evaluate(rest[0], replace(view, filters=row)))
            return sum(values) if values else None
        assert name == "CALCULATE", name
        for modifier in rest:
            view = self._modified(modifier.func.id, modifier.args, view)
        return self._evaluate(first, view)

    def _modified(self, name, arguments, view):
        if name == "USERELATIONSHIP":
            link = tuple(part for column in arguments for part in (column.value.id, column.attr))
            kept = {old for old in view.links if old[::2] != link[::2]}
            return replace(view, links=frozenset({*kept, link}))
        [first] = arguments
        if name == "KEEPFILTERS":
            test = ast.unparse(first).replace("()", "").partition(".")[2]
            return replace(view, filters=(*view.filters, (first.left.value.id, test)))
        table, column = first.value.id, first.attr
        if name == "LASTDATE":
            test = f"{column} = (select max({column}) from {self._rows(table, view)})"
            return replace(view, filters=(*view.filters, (table, test)))
        assert name == "SAMEPERIODLASTYEAR", name
        test = f"{column} + interval 1 year in (select {column} from {self._rows(table, view)})"
        kept = [each for each in view.filters if each[0] != table]
        return replace(view, filters=(*kept, (table, test)))
