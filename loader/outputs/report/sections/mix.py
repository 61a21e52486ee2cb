"""Every channel and offering, against the year before."""

from collections import defaultdict
from decimal import Decimal

from loader.outputs.report import text
from loader.outputs.report.blocks import (
    Cell,
    ChartCard,
    ReportSection,
    Series,
    TableCard,
    TableRow,
    Total,
    comparison,
)
from loader.outputs.report.sections import sales
from loader.outputs.report.selections import Row, Selection, total

COLOURS = ["now", "amber", "blue", "coral", "violet"]


def section(selection: Selection) -> ReportSection:
    channels = _ranked(selection.rows["booked"], "channel_key")
    offerings = _ranked(selection.rows["offerings"], "offering_key")
    cards: list[ChartCard | TableCard] = [
        _table(selection, "channel", channels, "A booking counts under its first item's channel."),
        _table(selection, "offering", offerings, "Each offering includes its options."),
        _channel_mix(selection, [rows for rows in channels if _sold(rows)]),
        sales.cancellations(selection),
    ]
    return ReportSection("Channels and offerings", cards=cards)


def _sold(rows: list[Row], years_back: int = 0, **equal: object) -> Decimal:
    return total(rows, "sales_amount", years_back=years_back, **equal)


def _ranked(rows: list[Row], key: str) -> list[list[Row]]:
    """The rows of each channel or offering, best first."""
    grouped = defaultdict(list)
    for row in rows:
        grouped[row[key]].append(row)
    return sorted(grouped.values(), key=lambda own: (-_sold(own), -_sold(own, 1), own[0][key]))


def _table(selection: Selection, noun: str, ranked: list[list[Row]], note: str) -> TableCard:
    every = [row for rows in ranked for row in rows]
    whole, best = _sold(every), _sold(ranked[0]) if ranked else 0

    def figures(rows: list[Row]) -> list[Cell | str]:
        now, before = _sold(rows), _sold(rows, 1)
        guests = text.count(total(rows, "guest_count", years_back=0))
        return [
            text.money(now),
            text.money(before),
            comparison(now, before),
            text.share(now, whole),
            guests,
        ]

    rows: list[TableRow] = [
        [
            Cell(own[0][f"{noun}_name"], bar=_sold(own) / best if _sold(own) > 0 else None),
            *figures(own),
        ]
        for own in ranked
    ]
    return TableCard(
        title=f"{noun.capitalize()}s",
        note=f"Booked {selection.period}, in {selection.unit}. {note}",
        headings=[noun.capitalize(), "Net sales", "Year before", "Change", "Share", "Guests"],
        rows=[*rows, Total(["Total", *figures(every)])] if rows else [],
        empty="Nothing was sold in this period or the year before.",
        is_wide=True,
    )


def _channel_mix(selection: Selection, ranked: list[list[Row]]) -> ChartCard:
    def series(name: str, rows: list[Row], colour: str) -> Series:
        return Series(name, [_sold(rows, month=month) for month in selection.months], colour)

    shown = [
        series(rows[0]["channel_name"], rows, colour)
        for rows, colour in zip(ranked, COLOURS, strict=False)
    ]
    if rest := ranked[len(COLOURS) :]:
        name = rest[0][0]["channel_name"] if len(rest) == 1 else f"{len(rest)} others"
        shown.append(series(name, [row for rows in rest for row in rows], "before"))
    return ChartCard(
        title="Channel mix",
        note=f"Net sales booked {selection.period}, in {selection.unit}.",
        kind="stack",
        axis="Month of booking",
        labels=[text.month(month) for month in selection.months],
        series=shown,
        empty="Nothing was sold in this period.",
    )
