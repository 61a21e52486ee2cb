"""The reconciliation: each account by month, and the lines that are still open."""

from collections.abc import Collection

from loader.outputs.report import text
from loader.outputs.report.blocks import Cell, ReportSection, TableCard
from loader.outputs.report.selections import Row, Selection, total

# Many users leave `finance` out of the published copy, so these queries' marts may be absent.
OPTIONAL_QUERIES = {
    "reconciled": "finance.reconciliation_statements",
    "unreconciled": "finance.reconciliation_exceptions",
    "open_lines": "finance.reconciliation_exceptions",
}
TITLE = "Banks and gateways"


def section(selection: Selection) -> ReportSection | None:
    if selection.is_narrowed:  # Money in a bank belongs to no offering.
        return None
    if not OPTIONAL_QUERIES.keys() <= selection.rows.keys():
        return ReportSection(TITLE, "Not checked, since the finance marts are not published.")
    months, problems = selection.rows["reconciled"], selection.rows["unreconciled"]
    if not months and not problems:
        note = f"Not checked, since no bank or gateway file in {selection.unit} is imported."
        return ReportSection(TITLE, note)
    banks = {row["account_name"] for row in months if row["account_type"] == "bank"}
    banks |= {
        r["account_name"] for r in selection.rows["open_lines"] if r["item_type"] == "bank line"
    }
    cards = [_accounts(selection, banks), _problems(selection)]
    if problems:
        cards.append(_open_lines(selection, banks))
    return ReportSection(TITLE, "For every line, run: loader export reconciliation", cards=cards)


def _accounts(selection: Selection, banks: Collection[str]) -> TableCard:
    return TableCard(
        title="Accounts",
        note=f"Each account's last three months, in {selection.unit}. "
        "An account with no stated balance starts at zero.",
        headings=["Account", "Month", "State", "In", "Out", "Closing"],
        rows=[
            [
                _name(row["account_name"], banks if row["account_type"] == "bank" else ()),
                text.month(row["posting_month"]),
                _state(row),
                *(text.money(row[f"{part}_amount"]) for part in ("in", "out", "closing")),
            ]
            for row in selection.rows["reconciled"]
        ],
        empty="No bank or gateway file is imported for these months.",
        text_columns=3,
        is_wide=True,
    )


def _name(name: str | None, banks: Collection[str]) -> str:
    """The page may be shared, so it shows only enough of an account number to tell it apart."""
    if name is None or name not in banks:
        return (name or text.NOTHING).capitalize()
    # An account number can end in letters, such as its currency.
    if not name[-4:].isdigit() and sum(map(str.isdigit, name)) <= 4:
        return f"Bank {name.lower()}"
    others = [other for other in banks if other != name]
    sizes = (n for n in range(4, len(name)) if not any(o.endswith(name[-n:]) for o in others))
    size = next(sizes, len(name))
    return f"Bank {'…' * (size < len(name))}{name[-size:]}"


def _state(row: Row) -> Cell:
    if row["is_reconciled"]:
        return Cell("Reconciled", "good")
    if row["difference_amount"]:
        return Cell(
            f"Differs from the stated balance by {text.money(row['difference_amount'])}", "bad"
        )
    if row["open_to_date_count"]:
        return Cell(f"{text.count(row['open_to_date_count'])} open")
    return Cell(str(row["problem"]).capitalize())


def _problem(row: Row) -> str:
    return f"{row['item_type'][0].upper()}{row['item_type'][1:]}: {row['problem']}"


def _problems(selection: Selection) -> TableCard:
    return TableCard(
        title="What is open",
        note=f"As of the last import, in {selection.unit}, whatever the period.",
        headings=["Problem", "Lines", "Oldest, in days", "Money in", "Money out"],
        rows=[
            [
                _problem(row),
                text.count(row["item_count"]),
                text.count(row["age_days"]),
                text.money(row["in_amount"]),
                text.money(row["out_amount"]),
            ]
            for row in selection.rows["unreconciled"]
        ],
        empty="Every imported line is explained.",
        is_wide=True,
    )


def _open_lines(selection: Selection, banks: Collection[str]) -> TableCard:
    lines, has_text = selection.rows["open_lines"], selection.context.request.personal_data
    count = total(selection.rows["unreconciled"], "item_count")
    which = f"The {len(lines)} largest of {count:,}" if count > len(lines) else "All of them"
    return TableCard(
        title="Open lines",
        note=f"{which}, oldest first, in {selection.unit}. Money paid out is negative.",
        headings=["Problem", "Date", "Account", "Text" if has_text else "Reference", "Amount"],
        rows=[
            [
                _problem(row),
                text.day(row["item_date"]),
                _name(row["account_name"], banks),
                row["narrative"] or row["item_reference"] or "",
                text.money(row["open_amount"]),
            ]
            for row in lines
        ],
        empty="",
        text_columns=4,
        is_wide=True,
    )
