"""What is owed, by age, with the largest debts of each age."""

from loader.base.progress import counted
from loader.outputs.report import text
from loader.outputs.report.blocks import Cell, ReportSection, TableCard, TableRow, Total
from loader.outputs.report.selections import Row, Selection, total

# The oldest come first, since those are the ones to chase.
BANDS = {
    "5: over 90 days": "Over 90 days overdue",
    "4: 61 to 90 days": "61 to 90 days overdue",
    "3: 31 to 60 days": "31 to 60 days overdue",
    "2: 1 to 30 days": "1 to 30 days overdue",
    "1: not yet due": "Not yet due",
    "6: in credit": "Refunds that you owe",
}


def section(selection: Selection) -> ReportSection:
    is_named = selection.context.request.personal_data
    texts = ["Booking", *["Customer"] * is_named, "Travel date"]
    rows: list[TableRow] = []
    for band, title in BANDS.items():
        count = int(total(selection.rows["debts"], "booking_count", age_band=band))
        owed = total(selection.rows["debts"], "balance_due_amount", age_band=band)
        largest = [row for row in selection.rows["largest_debts"] if row["age_band"] == band]
        blanks = [""] * len(texts)
        if count:
            rows.append(Total([f"{title}: {counted(count, 'booking')}", *blanks, text.money(owed)]))
        rows += [_debt(row, is_named) for row in largest]
        if others := count - len(largest):
            rest = text.money(owed - total(largest, "balance_due_amount"))
            rows.append([Cell(f"{others:,} more", "muted"), *blanks, Cell(rest, "muted")])
    today = text.day(selection.organization["as_of_date"])
    card = TableCard(
        title="The largest debts, by age",
        note=f"On {today}, in {selection.unit} with tax, whenever they were "
        "booked. A balance is due on the day of travel.",
        headings=[*texts, "Days overdue", "Balance"],
        rows=rows,
        empty="No balance is due, and no refund is owed.",
        text_columns=len(texts),
        is_wide=True,
    )
    note = "For the whole list, run: loader export balances_due" if rows else ""
    return ReportSection("What is owed", note, cards=[card])


def _debt(row: Row, is_named: bool) -> list[Cell | str]:
    reference = row["booking_reference"] or f"ID {row['booking_id']}"
    days = row["days_overdue"]
    return [
        reference + (" (cancelled)" if row["balance_state"] == "cancelled" else ""),
        *[row["customer_name"] or text.NOTHING] * is_named,
        text.day(row["travel_date"]),
        text.count(days) if days and days > 0 and row["balance_due_amount"] > 0 else "",
        text.money(row["balance_due_amount"]),
    ]
