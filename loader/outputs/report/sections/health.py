"""What concerns a whole organization: how fresh its data is, and what the checks on it found."""

from collections.abc import Iterator
from datetime import timedelta

from loader.outputs.report import text
from loader.outputs.report.blocks import Banner, Cell, ReportSection, TableCard, TableRow, Tone
from loader.outputs.report.request import Trouble
from loader.outputs.report.selections import Row, Selection
from loader.pull import schedule

# Zaui exports only employees as agents, so every other agent is unresolved.
EXPECTED = ("unresolved", "agent")
CATEGORIES = {
    "amount": "Amounts differ: {}",
    "date": "Missing or implausible {}",
    "unmapped": "No meaning is set up for a {}",
    "unresolved": "Unknown {}",
}


def banner(selection: Selection) -> Banner:
    context, zone = selection.context, selection.organization["time_zone"]
    cursor = selection.organization["cursor_at"]
    late_at = schedule.next_due(cursor, zone) + timedelta(hours=context.late_after_hours)
    lines = [_worded(trouble, zone) for trouble in _troubles(selection)]
    title, tone = f"Bookings up to {selection.last_loaded}", _tone(bool(lines), selection)
    if context.at > late_at:
        title, tone = f"{title}: the data is {text.age(context.at - cursor)} old", "bad"
    if context.troubles is None:
        lines.append("Whether a later update failed could not be checked.")
    if tone == "good":
        lines.append("The data was up to date, and the last update had succeeded.")
    written = f"This page was written on {text.instant(context.at, zone)}, {zone or 'UTC'} time."
    return Banner(title, [*lines, written], tone, cursor, late_at)


def section(selection: Selection) -> ReportSection:
    note = "These cover the whole organization, in every currency and period."
    return ReportSection(
        "Checks on the data", note, cards=[_updates(selection), _findings(selection)]
    )


def _tone(has_troubles: bool, selection: Selection) -> Tone:
    return "bad" if has_troubles else "" if selection.context.troubles is None else "good"


def _troubles(selection: Selection) -> Iterator[Trouble]:
    known, own = selection.context.troubles, (None, selection.organization["organization_id"])
    yield from (trouble for trouble in known or [] if trouble.organization_id in own)
    # Without the warehouse, the published history of packages is all that there is to go by.
    for row in selection.rows["packages"] if known is None else []:
        if row["processing_result"] != "committed" and row["is_past_cursor"]:
            yield Trouble("A night's bookings could not be loaded", code=row["last_error_code"])


def _worded(trouble: Trouble, zone: str | None) -> str:
    when = f" on {text.instant(trouble.at, zone)}" if trouble.at else ""
    return f"{trouble.sentence}{when}{f' ({trouble.code})' if trouble.code else ''}."


def _updates(selection: Selection) -> TableCard:
    zone = selection.organization["time_zone"]
    rows: list[TableRow] = [
        [text.instant(row["period_end"], zone), _result(row), text.count(row["loaded_count"])]
        for row in selection.rows["packages"]
    ]
    headings = ["Changes up to", "Result", "Records"]
    return TableCard("Recent updates from Zaui", "", headings, rows, "None yet.", text_columns=2)


def _result(package: Row) -> Cell:
    result, code = package["processing_result"], package["last_error_code"]
    if result != "committed":
        return Cell(f"{result.capitalize()}{f' ({code})' if code else ''}", "bad")
    words = "All bookings loaded" if package["export_type"] == "bootstrap" else "Loaded"
    words += " at a later try" if code else ""
    if package["quarantined_count"]:
        return Cell(f"{words}, but {text.count(package['quarantined_count'])} set aside", "bad")
    return Cell(words, "good")


def _findings(selection: Selection) -> TableCard:
    findings = selection.rows["findings"]
    rows: list[TableRow] = []
    for row in sorted(findings, key=_is_expected):
        verdict = Cell("Expected", "muted") if _is_expected(row) else Cell("Review", "bad")
        check = CATEGORIES.get(row["category"], "{}").format(row["check_name"].replace("_", " "))
        rows.append([check, verdict, row["example"], text.count(row["finding_count"])])
    note = "These still count in the figures. For all of them, run: loader export data_quality."
    if any(map(_is_expected, findings)):
        note += " Zaui names only your employees, so unknown agents are normal."
    headings = ["Check", "Status", "For example", "Found"]
    empty = "No booking has amounts that differ, an implausible date or an unknown word."
    return TableCard("Bookings to review", note if rows else "", headings, rows, empty, 3)


def _is_expected(finding: Row) -> bool:
    return (finding["category"], finding["check_name"]) == EXPECTED
