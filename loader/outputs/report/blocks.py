"""The tiles, charts and tables that make up a section. assets/blocks.html renders them."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal
from typing import Literal

from loader.outputs.report import text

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
class Total:
    """A row in bold, which sums the rows under it or the whole table."""

    cells: Sequence[Cell | str]


TableRow = Sequence[Cell | str] | Total


@dataclass(frozen=True)
class TableCard:
    title: str
    note: str
    headings: Sequence[str]
    rows: Sequence[TableRow]
    empty: str
    # The columns after these hold numbers.
    text_columns: int = 1
    # It takes the page's width. On a phone, each of its rows becomes a block with labels.
    is_wide: bool = False


@dataclass(frozen=True)
class ReportSection:
    title: str
    note: str = ""
    tiles: Sequence[Tile] = ()
    cards: Sequence[ChartCard | TableCard] = ()


@dataclass(frozen=True)
class Banner:
    """How fresh an organization's data is, and what has gone wrong."""

    title: str
    lines: Sequence[str]
    tone: Tone
    # For report.js, which shows when the page itself has grown old.
    data_ends_at: datetime
    late_at: datetime


def comparison(now: Decimal, before: Decimal) -> Cell:
    """The change against a year before, where more is better."""
    if before <= 0:
        return Cell(text.NOTHING, "muted")
    size = 100 * (now - before) / before
    tone: Tone = "muted" if not text.tenths(size) else "good" if size > 0 else "bad"
    return Cell(text.change(size, "%"), tone)
