"""The reconciliation: each account by month, and the open exceptions by age."""

from loader.outputs.report import text
from loader.outputs.report.blocks import Cell, ReportSection, TableCard
from loader.outputs.report.selections import Row, Selection, total

# Many users leave `finance` out of the published copy, so these queries' marts may be absent.
OPTIONAL_QUERIES = {
    "reconciled": "finance.reconciliation_statements",
    "unreconciled": "finance.reconciliation_exceptions",
}
BANDS = {
    "1: up to 7 days": "Up to 7 days",
    "2: 8 to 30 days": "8 to 30",
    "3: 31 to 90 days": "31 to 90",
    "4: over 90 days": "Over 90",
}


def section(selection: Selection) -> ReportSection:
    if not selection.rows["reconciled"] and not selection.rows["unreconciled"]:
        return ReportSection(
            "Reconciliation", "There are no bank, gateway or supplier lines to show."
        )
    note = "To see every line, run: loader export reconciliation"
    return ReportSection("Reconciliation", note, cards=[_accounts(selection), _open(selection)])


def _accounts(selection: Selection) -> TableCard:
    return TableCard(
        title="Bank accounts and gateways",
        note=f"The last six months, in {selection.unit}. "
        "An account with no stated balance starts at zero.",
        headings=["Account", "Month", "State", "In", "Out", "Closing", "Unmatched"],
        rows=[
            [
                _name(row),
                text.month(row["posting_month"]),
                _state(row),
                *(text.money(row[f"{part}_amount"]) for part in ("in", "out", "closing", "open")),
            ]
            for row in selection.rows["reconciled"]
        ],
        empty="No bank or gateway file is imported.",
        text_columns=3,
        is_wide=True,
    )


def _name(row: Row) -> str:
    """The page may be shared, so it shows only the last digits of an account number."""
    name = row["account_name"]
    if row["account_type"] == "gateway":
        return str(name).capitalize()
    return f"Bank ...{name[-4:]}" if name[-4:].isdigit() else f"Bank {name.lower()}"


def _state(row: Row) -> Cell:
    if row["is_reconciled"]:
        return Cell("Reconciled", "good")
    if row["difference_amount"]:
        return Cell(
            f"Differs from the stated balance by {text.money(row['difference_amount'])}", "bad"
        )
    if row["open_to_date_count"]:
        return Cell(f"{text.count(row['open_to_date_count'])} unmatched")
    return Cell(str(row["problem"]).capitalize())


def _open(selection: Selection) -> TableCard:
    found = selection.rows["unreconciled"]
    rows: list[list[Cell | str]] = []
    for item_type, problem in dict.fromkeys((row["item_type"], row["problem"]) for row in found):
        alike = {"item_type": item_type, "problem": problem}
        counts = [total(found, "item_count", age_band=band, **alike) for band in BANDS]
        cells = [Cell(text.count(count), "" if count else "muted") for count in counts]
        label = f"{item_type[0].upper()}{item_type[1:]}: {problem}"
        rows.append([label, *cells, text.money(total(found, "open_amount", **alike))])
    return TableCard(
        title="Exceptions by age",
        note="These items need review. Money paid out is negative.",
        headings=["Problem", *BANDS.values(), f"Net, {selection.unit}"],
        rows=rows,
        empty="There are no open exceptions.",
        is_wide=True,
    )
