"""Cancelled and removed items, and the balances that are still due."""

from loader.base.progress import counted
from loader.outputs.report import text
from loader.outputs.report.blocks import Cell, ChartCard, ReportSection, Series, TableCard, Tone
from loader.outputs.report.selections import Selection, total

STATES = {
    "travelled": "Travelled, not fully paid",
    "upcoming": "Travel still ahead",
    "undated": "No travel date",
    "cancelled": "Cancelled, still owing",
    "refund owed": "Refund owed to the customer",
}


def section(selection: Selection) -> ReportSection:
    return ReportSection(
        "Cancellations and balances", cards=[_cancellations(selection), _balances(selection)]
    )


def _cancellations(selection: Selection) -> ChartCard:
    rows = selection.rows["cancellations"]
    cancelled, removed = (
        f"{counted(int(total(rows, f'{kind}_line_count')), 'line')} worth "
        + text.money(total(rows, f"{kind}_sales_amount"))
        for kind in ("cancelled", "removed")
    )
    series = [
        Series(name, [total(rows, column, month=month) for month in selection.months], colour)
        for name, column, colour in [
            ("Cancelled", "cancelled_sales_amount", "coral"),
            ("Removed", "removed_sales_amount", "violet"),
        ]
    ]
    return ChartCard(
        title="Cancelled and removed items",
        note=f"Cancelled but still listed on the booking: {cancelled}. "
        f"Removed from the booking since nightly loads began: {removed}.",
        kind="stack",
        axis="Month of booking",
        labels=[text.month(month) for month in selection.months],
        series=series,
        empty="No sales were cancelled or removed in the last 12 months.",
    )


def _balances(selection: Selection) -> TableCard:
    owed = selection.rows["balances"]
    largest = max((abs(row["balance_due_amount"]) for row in owed), default=0)
    rows: list[list[Cell | str]] = []
    for state in dict.fromkeys([*STATES, *sorted(row["balance_state"] for row in owed)]):
        count = total(owed, "booking_count", balance_state=state)
        amount = total(owed, "balance_due_amount", balance_state=state)
        tone: Tone = "" if count else "muted"
        name = Cell(STATES.get(state, state), tone, abs(amount) / (largest or 1))
        rows.append([name, Cell(text.count(count), tone), Cell(text.money(amount), tone)])
    return TableCard(
        title="Balances due",
        note="All bookings, with tax. Each one is listed in bi.balances_due.",
        headings=["State", "Bookings", f"Balance, {selection.unit}"],
        rows=rows if owed else [],
        empty="No balance is due, and no refund is owed.",
    )
