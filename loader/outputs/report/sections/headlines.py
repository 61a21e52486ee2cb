"""The period's headline figures, against the same dates a year earlier."""

from collections.abc import Callable
from dataclasses import replace
from decimal import Decimal

from loader.outputs.report import text
from loader.outputs.report.blocks import ReportSection, Tile, Tone, comparison
from loader.outputs.report.selections import Row, Selection, total

NO_COMPARISON = "No figure for the year before"


def section(selection: Selection) -> ReportSection:
    booked = selection.rows["booked"]
    tiles = [
        _compared(f"Net sales, {selection.unit}", *_years(booked, "sales_amount"), text.money),
        _compared("Bookings", *_years(booked, "booking_count"), text.count),
        _compared("Guests", *_years(booked, "guest_count"), text.count),
        _cancelled(booked),
    ]
    note = (
        f"Bookings in {selection.unit}, before tax and less cancellations up to "
        f"{selection.last_loaded}. The year before has the same dates, with the cancellations "
        "that were known on the same day of that year."
    )
    return ReportSection(f"Booked {selection.period}", note, tiles)


def ahead(selection: Selection) -> Tile:
    rows = [row for row in selection.rows["pace"] if row["month"]]
    now, before = total(rows, "net_sales_amount"), total(rows, "last_year_net_sales_amount")
    tile = _compared(f"Booked for the months ahead, {selection.unit}", now, before, text.money)
    if before > 0 and any(row["is_last_year_estimated"] for row in rows):
        return replace(tile, detail=f"from {text.ABOUT}{text.money(before)}, estimated")
    return tile


def _years(rows: list[Row], column: str) -> tuple[Decimal, Decimal]:
    return total(rows, column, years_back=0), total(rows, column, years_back=1)


def _compared(label: str, now: Decimal, before: Decimal, spell: Callable[[Decimal], str]) -> Tile:
    if before <= 0:
        return Tile(label, spell(now), detail=NO_COMPARISON)
    change = comparison(now, before)
    return Tile(label, spell(now), change.text, change.tone, f"from {spell(before)}")


def _cancelled(booked: list[Row]) -> Tile:
    lost, lost_before = _years(booked, "cancelled_count")
    made, made_before = _years(booked, "booking_count")
    label, rate = "Bookings cancelled", text.share(lost, made)
    if not made_before:
        return Tile(label, rate, detail=NO_COMPARISON)
    before = f"from {text.share(lost_before, made_before)}"
    if not made:
        return Tile(label, rate, detail=before)
    points = 100 * (lost / made - lost_before / made_before)
    tone: Tone = "muted" if not text.tenths(points) else "bad" if points > 0 else "good"
    return Tile(label, rate, text.change(points, " points"), tone, before)
