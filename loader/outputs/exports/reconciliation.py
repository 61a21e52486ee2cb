"""The reconciliation as one workbook, whose first sheet can be imported again as decisions."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path

from loader.base.errors import Code, LoaderError
from loader.base.writers import drafts, xlsx_file
from loader.outputs.exports import exportable, single_mart
from loader.outputs.exports.request import ExportRequest, ExportResult, FileFormat

MARTS = {
    "Statements": "finance.reconciliation_statements",
    "Exceptions": "finance.reconciliation_exceptions",
    "Suggestions": "finance.reconciliation_suggestions",
    "Matches": "finance.reconciliation_matches",
}
ORDER = {
    "Statements": "organization_id, account_type, account_name, currency_code, posting_month",
    "Exceptions": "organization_id, age_days desc, item_key",
    "Suggestions": "organization_id, line_date, line_key, choice, record_key",
    "Matches": "organization_id, line_date, line_key, record_key",
}
HEADING = (
    "Lines to decide",
    "Under decision, pick 1, 2 or 3 to confirm that suggestion. Leave it empty to decide later.",
    "Or pick ignore if the line is booked elsewhere, charge or interest to post it as that, or "
    "unmatch to keep it open.",
    "To match another record, paste its item_key from the Exceptions sheet under record_key.",
    "To undo a match, add a row with unmatch and its line_key from the Matches sheet.",
    "Then save this file, and run: loader import matches FILE",
)
FORM = xlsx_file.Form(
    entries={
        "decision": ["1", "2", "3", "ignore", "charge", "interest", "unmatch"],
        "record_key": [],
        "note": [],
    },
    hidden=["keys_1", "keys_2", "keys_3"],
)


def export(request: ExportRequest) -> ExportResult:
    if request.format not in (None, FileFormat.XLSX):
        advice = "For another format, export one of its marts, such as reconciliation_exceptions."
        cause = "The reconciliation can be exported only as an Excel workbook."
        raise LoaderError(Code.USAGE_INVALID, cause, advice=advice)
    chosen, _ = single_mart.file_and_format(replace(request, format=FileFormat.XLSX))
    file = chosen or (request.output or request.default_folder) / "reconciliation.xlsx"
    with exportable.opened(request) as opened:
        if set(MARTS.values()) - set(opened.names):
            raise LoaderError(Code.BUILD_REQUIRED, "The reconciliation marts are not built.")
        marts = {title: opened.mart(name) for title, name in MARTS.items()}
        read = ", ".join(f"{title} as ({mart.query})" for title, mart in marts.items())
        decisions = Path(__file__).with_name("decisions.sql").read_text("utf-8")
        sheets = {"Decisions": f"with {read} from ({decisions})"}
        sheets |= {t: f"from ({mart.query}) order by {ORDER[t]}" for t, mart in marts.items()}
        with drafts.staged(file.parent, private=request.personal_data) as draft:
            counts = xlsx_file.write_sheets(
                opened.connection,
                sheets,
                draft / file.name,
                headings={"Decisions": HEADING},
                forms={"Decisions": FORM},
            )
    rows = {name: counts[title] for title, name in MARTS.items()}
    return ExportResult(file, rows, marts["Exceptions"].withheld)
