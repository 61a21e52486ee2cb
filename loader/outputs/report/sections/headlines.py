"""The headline figures of the last twelve months, compared with the same dates a year earlier."""

from collections.abc import Callable
from decimal import Decimal

from loader.outputs.report import text
from loader.outputs.report.blocks import ReportSection, Tile, Tone
from loader.outputs.report.selections import Row, Selection, total

NO_COMPARISON = "No figure for the year before"


def section(selection: Selection) -> ReportSection:
    booked = selection.rows["booked"]
    tiles = [
        _compared(f"Net sales, {selection.unit}", *_years(booked, "net_sales_amount"), text.money),
        _compared("Bookings", *_years(booked, "booking_count"), text.count),
        _compared("Guests", *_years(booked, "guest_count"), text.count),
        _cancelled(booked),
        _ahead(selection),
    ]
    note = (
        f"Booked from {text.day(selection.months[0])} to {text.day(selection.last_date)}, "
        "compared with the same dates a year earlier. Sales are before tax."
    )
    return ReportSection("Last 12 months", note, tiles)


def _years(rows: list[Row], column: str) -> tuple[Decimal, Decimal]:
    return total(rows, column, years_back=0), total(rows, column, years_back=1)


def _compared(label: str, now: Decimal, before: Decimal, spell: Callable[[Decimal], str]) -> Tile:
    if before <= 0:
        return Tile(label, spell(now), detail=NO_COMPARISON)
    change, tone = _movement(100 * (now - before) / before, "%", up="good", down="bad")
    return Tile(label, spell(now), change, tone, f"from {spell(before)}")


def _cancelled(booked: list[Row]) -> Tile:
    lost, lost_before = _years(booked, "cancelled_booking_count")
    made, made_before = _years(booked, "booking_count")
    label, rate = "Bookings cancelled", text.share(lost, made)
    if not made_before:
        return Tile(label, rate, detail=NO_COMPARISON)
    before = f"from {text.share(lost_before, made_before)}"
    if not made:
        return Tile(label, rate, detail=before)
    points = 100 * (lost / made - lost_before / made_before)
    return Tile(label, rate, *_movement(points, " pts", up="bad", down="good"), before)


def _ahead(selection: Selection) -> Tile:
    rows = [row for row in selection.rows["pace"] if row["month"]]
    now, before = total(rows, "net_sales_amount"), total(rows, "last_year_net_sales_amount")
    tile = _compared(f"Booked for future travel, {selection.unit}", now, before, text.money)
    if before > 0 and any(row["is_last_year_estimated"] for row in rows):
        detail = f"from {text.ABOUT}{text.money(before)}, estimated"
        return Tile(tile.label, tile.value, tile.change, tile.tone, detail)
    return tile


def _movement(change: Decimal, unit: str, up: Tone, down: Tone) -> tuple[str, Tone]:
    size = text.tenths(abs(change))
    if not size:
        return "No change", "muted"
    return (f"▲ {size:,}{unit}", up) if change > 0 else (f"▼ {size:,}{unit}", down)
