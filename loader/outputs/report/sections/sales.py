"""Sales by month of booking and by month of travel, and what was cancelled or removed."""

from loader.base.progress import counted
from loader.outputs.report import text
from loader.outputs.report.blocks import ChartCard, ReportSection, Series
from loader.outputs.report.selections import Row, Selection, total


def section(selection: Selection) -> ReportSection:
    booked, travelled = selection.rows["booked"], selection.rows["travelled"]
    when_booked = f"Booked {selection.period}, in {selection.unit}."
    if (undated := total(selection.rows["undated"], "booking_count")) and not selection.is_narrowed:
        when_booked += f" Not shown: {counted(int(undated), 'booking')} with no date."
    when_travelled = f"Travelled {selection.period}, in {selection.unit}."
    if amount := total(travelled, "sales_amount", month=None, years_back=0):
        when_travelled += f" Not shown: {text.money(amount)} booked then with no travel date."
    cards = [
        _by_month(selection, booked, "booking", when_booked),
        _by_month(selection, travelled, "travel", when_travelled),
    ]
    note = "A month that the period covers only in part has those same days in both years."
    return ReportSection("Sales", note, cards=cards)


def cancellations(selection: Selection) -> ChartCard:
    rows, series, worth = selection.rows["cancellations"], [], []
    for kind, colour in [("cancelled", "coral"), ("removed", "violet")]:
        amounts = [total(rows, "sales_amount", kind=kind, month=m) for m in selection.months]
        series.append(Series(kind.capitalize(), amounts, colour))
        items = counted(int(total(rows, "line_count", kind=kind)), "item")
        worth.append(f"{items} worth {text.money(total(rows, 'sales_amount', kind=kind))}")
    return ChartCard(
        title="Cancelled and removed items",
        note=f"Booked {selection.period}, in {selection.unit}. Cancelled: {worth[0]}. "
        f"Removed from a booking since nightly updates began: {worth[1]}.",
        kind="stack",
        axis="Month of booking",
        labels=[text.month(month) for month in selection.months],
        series=series,
        empty="No sales of this period were cancelled or removed.",
    )


def _by_month(selection: Selection, rows: list[Row], event: str, note: str) -> ChartCard:
    series = [
        Series(
            name,
            [total(rows, "sales_amount", month=m, years_back=back) for m in selection.months],
            colour,
        )
        for name, back, colour in [("Year before", 1, "before"), ("This period", 0, "now")]
    ]
    return ChartCard(
        title=f"Net sales by {event} month",
        note=note,
        kind="bars",
        axis=f"Month of {event}",
        labels=[text.month(month) for month in selection.months],
        series=series,
        empty=f"No sales have a {event} date in this period or the year before.",
    )
