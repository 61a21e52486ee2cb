"""What is on the books, against the same point last year."""

from collections.abc import Sequence
from datetime import timedelta

from loader.outputs.report import text
from loader.outputs.report.blocks import ChartCard, ReportSection, Series
from loader.outputs.report.sections import headlines
from loader.outputs.report.selections import Row, Selection, months_from, total


def section(selection: Selection) -> ReportSection | None:
    if selection.is_narrowed:  # Pace is not kept by offering.
        return None
    rows, last = selection.rows["pace"], selection.organization["last_loaded_date"]
    months = months_from(last + timedelta(days=1), range(12))
    ahead = ChartCard(
        title="On the books for the months ahead",
        note=f"Net sales in {selection.unit}, as they stood on {selection.last_loaded}.",
        kind="bars",
        axis="Month of travel",
        labels=[text.month(month) for month in months],
        series=_both_years(rows, "month", months),
        empty="Nothing is on the books for the next 12 months.",
    )
    days = sorted({row["days_before"] for row in rows if not row["month"]}, reverse=True)
    behind = ChartCard(
        title="How recent departures filled",
        note=f"Travel from {text.days(last - timedelta(90), last - timedelta(1))}: "
        f"the net sales in {selection.unit} that were already booked so many days before.",
        kind="lines",
        axis="Days before travel",
        labels=[str(number) for number in days],
        series=_both_years(rows, "days_before", days),
        empty="No travel in the last 90 days.",
    )
    note = (
        f"As of {selection.last_loaded}, whatever the period. "
        "Last year means 364 days earlier, so that the weekdays match."
    )
    if any(row["is_estimated"] or row["is_last_year_estimated"] for row in rows):
        note += (
            f" Hatched, dashed and {text.ABOUT}figures are estimated:"
            " they cover dates for which there were no nightly updates."
        )
    return ReportSection("Booking pace", note, [headlines.ahead(selection)], [ahead, behind])


def _both_years(rows: list[Row], key: str, points: Sequence[object]) -> list[Series]:
    return [
        Series(
            name,
            [total(rows, amount, **{key: point}) for point in points],
            colour,
            [any(row[flag] for row in rows if row[key] == point) for point in points],
        )
        for name, colour, amount, flag in [
            ("Last year", "before", "last_year_net_sales_amount", "is_last_year_estimated"),
            ("This year", "now", "net_sales_amount", "is_estimated"),
        ]
    ]
