"""Sales by month of booking and by month of travel."""

from loader.base.progress import counted
from loader.outputs.report import text
from loader.outputs.report.blocks import ChartCard, ReportSection, Series
from loader.outputs.report.selections import Row, Selection, total


def section(selection: Selection) -> ReportSection:
    booked, travelled = selection.rows["booked"], selection.rows["travelled"]
    note = (
        f"In the whole warehouse: {counted(int(total(booked, 'booking_count')), 'booking')}, "
        f"with net sales of {text.money(total(booked, 'net_sales_amount'))} ({selection.unit})."
    )
    when_booked = f"Up to {selection.last_date.day} {selection.last_date:%B} in both years."
    if undated := int(total(booked, "undated_count")):
        when_booked += f" Not shown: {counted(undated, 'booking')} with no date."
    when_travelled = "Travel that has taken place."
    if amount := total(travelled, "undated_amount"):
        when_travelled += f" Not shown: {text.money(amount)} with no travel date."
    cards = [
        _by_month(selection, booked, "booking", when_booked),
        _by_month(selection, travelled, "travel", when_travelled),
    ]
    return ReportSection("Sales", note, cards=cards)


def _by_month(selection: Selection, rows: list[Row], event: str, note: str) -> ChartCard:
    series = [
        Series(
            name,
            [total(rows, "net_sales_amount", month=m, years_back=back) for m in selection.months],
            colour,
        )
        for name, back, colour in [("Year before", 1, "before"), ("Last 12 months", 0, "now")]
    ]
    return ChartCard(
        title=f"Net sales by {event} month",
        note=note,
        kind="bars",
        axis=f"Month of {event}",
        labels=[text.month(month) for month in selection.months],
        series=series,
        empty=f"No sales with a {event} date in these two years.",
    )
