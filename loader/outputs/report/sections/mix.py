"""Sales by channel, and the best-selling offerings."""

from collections import defaultdict

from loader.outputs.report import text
from loader.outputs.report.blocks import Cell, ChartCard, ReportSection, Series, TableCard
from loader.outputs.report.selections import Row, Selection, total

COLOURS = ["now", "amber", "blue", "coral", "violet"]
TOP_OFFERINGS = 8
SALES = "net_sales_amount"


def section(selection: Selection) -> ReportSection:
    cards: list[ChartCard | TableCard] = [_channels(selection), _offerings(selection)]
    return ReportSection("Channels and offerings", "Booked in the last 12 months.", cards=cards)


def _channels(selection: Selection) -> ChartCard:
    by_channel = defaultdict(list)
    for row in selection.rows["channels"]:
        by_channel[row["channel_key"]].append(row)
    ranked = sorted(
        by_channel.values(), key=lambda rows: (-total(rows, SALES), rows[0]["channel_key"])
    )
    whole = total(selection.rows["channels"], SALES)

    def series(name: str, rows: list[Row], colour: str) -> Series:
        amounts = [total(rows, SALES, month=month) for month in selection.months]
        return Series(f"{name} ({text.share(total(rows, SALES), whole)})", amounts, colour)

    shown = [
        series(rows[0]["channel_name"], rows, colour)
        for rows, colour in zip(ranked, COLOURS, strict=False)
    ]
    if rest := ranked[len(COLOURS) :]:
        name = rest[0][0]["channel_name"] if len(rest) == 1 else f"{len(rest)} others"
        shown.append(series(name, [row for rows in rest for row in rows], "before"))
    return ChartCard(
        title="Channel mix",
        note="Net sales, with each channel's share of the 12 months.",
        kind="stack",
        axis="Month of booking",
        labels=[text.month(month) for month in selection.months],
        series=shown,
        empty="No sales in the last 12 months.",
    )


def _offerings(selection: Selection) -> TableCard:
    offerings = selection.rows["offerings"]
    top, whole = offerings[:TOP_OFFERINGS], total(offerings, SALES)
    rows: list[list[Cell | str]] = [
        [
            Cell(row["offering_name"], bar=row[SALES] / top[0][SALES] if row[SALES] > 0 else None),
            text.count(row["guest_count"]),
            text.money(row[SALES]),
            text.share(row[SALES], whole),
        ]
        for row in top
    ]
    return TableCard(
        title="Top offerings",
        note=f"The top {len(top)} of {len(offerings):,}, each with its options." if top else "",
        headings=["Offering", "Guests", f"Net sales, {selection.unit}", "Share"],
        rows=rows,
        empty="No items sold in the last 12 months.",
    )
