"""The state of the pipeline: the age of the data, recent packages and data-quality findings."""

from loader.outputs.report import text
from loader.outputs.report.blocks import Cell, ReportSection, TableCard, Tile
from loader.outputs.report.selections import Row, Selection, total
from loader.pull import schedule

# Zaui exports only employees as agents, so every other agent is unresolved.
EXPECTED = ("unresolved", "agent")
CATEGORIES = {
    "amount": "Amounts differ: {}",
    "date": "Missing or implausible {}",
    "unmapped": "Not mapped in the seeds: {}",
    "unresolved": "Unknown {}",
}


def section(selection: Selection) -> ReportSection:
    note = "This covers the whole organization, in every currency."
    if selection.context.is_published_copy:
        note += " It is from the published copy. For later attempts to load, run loader status."
    packages, findings = selection.rows["packages"], selection.rows["findings"]
    tiles = [_freshness(selection), _failures(packages), _to_review(findings)]
    return ReportSection("Pipeline health", note, tiles, [_packages(packages), _findings(findings)])


def _freshness(selection: Selection) -> Tile:
    cursor, context = selection.organization["cursor_at"], selection.context
    age, detail = text.age(context.at - cursor), f"· loaded up to {text.instant(cursor)}"
    label, zone = "Age of the data at report time", selection.organization["time_zone"]
    if schedule.is_late(cursor, zone, context.at, context.late_after_hours):
        return Tile(label, age, "Late", "bad", detail)
    return Tile(label, age, "On time", "good", detail)


def _failures(packages: list[Row]) -> Tile:
    label = "Recent packages not loaded"
    failed = [row for row in packages if row["processing_result"] != "committed"]
    # A later bootstrap can carry the cursor past a package that never loaded.
    if any(row["is_past_cursor"] for row in failed):
        return Tile(label, text.count(len(failed)), "Needs attention", "bad", "· see loader status")
    return Tile(label, text.count(len(failed)), "None waiting", "good")


def _to_review(findings: list[Row]) -> Tile:
    label = "Findings to review"
    if number := total((row for row in findings if not _is_expected(row)), "finding_count"):
        return Tile(label, text.count(number), "Review", "bad", "· listed in bi.data_quality")
    return Tile(label, "0", "All clear", "good")


def _packages(packages: list[Row]) -> TableCard:
    rows: list[list[Cell | str]] = [
        [
            row["package_id"],
            text.instant(row["period_end"]),
            _result(row),
            text.count(row["loaded_count"]),
        ]
        for row in packages
    ]
    headings = ["Package", "Period end", "Result", "Records"]
    return TableCard("Recent packages", "", headings, rows, "No packages yet.", text_columns=3)


def _result(package: Row) -> Cell:
    result, code = package["processing_result"], package["last_error_code"]
    if result != "committed":
        return Cell(f"{result.capitalize()}{f': {code}' if code else ''}", "bad")
    words = "Bootstrap loaded" if package["export_type"] == "bootstrap" else "Loaded"
    if code:
        words += f" after {code}"
    if package["quarantined_count"]:
        words += f", {text.count(package['quarantined_count'])} quarantined"
    return Cell(words, "good")


def _findings(findings: list[Row]) -> TableCard:
    rows: list[list[Cell | str]] = []
    for row in sorted(findings, key=_is_expected):
        verdict = Cell("Expected", "muted") if _is_expected(row) else Cell("Review", "bad")
        check = CATEGORIES.get(row["category"], "{}").format(row["check_name"].replace("_", " "))
        rows.append([check, verdict, text.count(row["finding_count"])])
    note = "Rows with findings still count in the figures." if rows else ""
    if any(map(_is_expected, findings)):
        note += " Zaui exports only employees as agents, so unknown agents are normal."
    headings = ["Check", "Status", "Findings"]
    return TableCard("Data quality", note, headings, rows, "Every check passed.", text_columns=2)


def _is_expected(finding: Row) -> bool:
    return (finding["category"], finding["check_name"]) == EXPECTED
