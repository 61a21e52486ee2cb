"""The tiles, charts and tables that make up a section. assets/blocks.html renders them."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Literal

Tone = Literal["", "good", "bad", "muted"]


@dataclass(frozen=True)
class Tile:
    label: str
    value: str
    change: str = ""
    tone: Tone = ""
    detail: str = ""


@dataclass(frozen=True)
class Series:
    name: str
    amounts: Sequence[Decimal]
    # The name of a colour variable in report.css.
    colour: str
    estimated: Sequence[bool] = ()


@dataclass(frozen=True)
class ChartCard:
    """A chart of money. The page holds its figures as a table, and the browser draws from that."""

    title: str
    note: str
    kind: Literal["bars", "stack", "lines"]
    axis: str
    labels: Sequence[str]
    series: Sequence[Series]
    empty: str

    @property
    def is_empty(self) -> bool:
        return not any(amount for series in self.series for amount in series.amounts)


@dataclass(frozen=True)
class Cell:
    text: str
    tone: Tone = ""
    # From 0 to 1: the length of a bar under the text.
    bar: Decimal | None = None


@dataclass(frozen=True)
class TableCard:
    title: str
    note: str
    headings: Sequence[str]
    rows: Sequence[Sequence[Cell | str]]
    empty: str
    # The columns after these hold numbers.
    text_columns: int = 1
    is_wide: bool = False


@dataclass(frozen=True)
class ReportSection:
    title: str
    note: str = ""
    tiles: Sequence[Tile] = ()
    cards: Sequence[ChartCard | TableCard] = ()
