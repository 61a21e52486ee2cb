"""Close: a month's checks, closing and reopening it, and its pack."""

from __future__ import annotations

from pathlib import Path
from typing import Any

from flask import Blueprint, render_template, url_for
from flask.typing import ResponseReturnValue

from loader.base.months import days_of
from loader.base.settings import Settings
from loader.maintenance.periods import building, closing, findings, jobs, packs
from loader.maintenance.periods.findings import Finding
from loader.maintenance.periods.month import named
from loader.ui import pages
from loader.ui.pages import Done
from loader.warehouse.database import Connection

routes = Blueprint("close", __name__, url_prefix="/close")
# For each check: the screen where it is mended, and the words of the link.
MENDED_AT = {
    "account_balance": ("look_up.show", "See the trial balance"),
    "cancelled_booking": ("look_up.exceptions", "See the bookings"),
    "chart_differs": ("set_up.accounts", "Choose the account"),
    "foreign_opening": ("history.show", "Reverse the opening balances, and import them again"),
    "held_packages": ("today.show", "See what stopped the fetch"),
    "journal_against_zaui": ("look_up.exceptions", "See the bookings"),
    "ledger_against_bookings": ("look_up.show", "See the trial balance"),
    "missing_rate": ("imports.show", "Import exchange rates"),
    "no_account": ("set_up.accounts", "Choose the account"),
    "not_over": ("today.show", "Fetch from Zaui"),
    "open_items": ("reconcile.show", "Reconcile"),
    "quarantined_rows": ("history.show", "Correct the rows"),
    "staged_import": ("history.show", "Approve or decline it"),
    "statement": ("reconcile.balances", "See the balance, or state it"),
    "suspense": ("look_up.exceptions", "See the causes"),
    "unknown_class": ("imports.show", "Import the chart of accounts"),
    "unmapped_word": ("set_up.words", "Give it a meaning"),
    "waiting": ("imports.show", "Import the statement"),
}


@routes.get("")
def show() -> str:
    state = pages.read(_state, pages.worker().folder, pages.typed("month"))
    return render_template("close.html", **state, questions=findings.QUESTIONS, mended_at=MENDED_AT)


@routes.post("")
def close() -> ResponseReturnValue:
    where, accept, seen = _month(), pages.typed("accept") or None, pages.typed("seen")
    reason, same_month = pages.typed("reason") or None, url_for(".show", month=where[-1])
    pages.visitor().require("commit_financial")

    def review(found: list[Finding]) -> None:
        if _problems(found) != seen:
            raise pages.refusal("The checks have changed since you saw them. Look again.")

    def work() -> Done:
        with jobs.built(*where) as (connection, own):
            close_id, _ = jobs.close(connection, where[1], own, accept, reason, review)
            packs.write(connection, own, close_id, where[1], None)
        return Done(f"{own.first:%B %Y} is closed.", same_month)

    return pages.run("Closing the month", work)


@routes.post("/reopen")
def reopen() -> ResponseReturnValue:
    where, reason = _month(), pages.typed("reason", needed="Say why, for the audit log.")
    pages.visitor().require("commit_financial")

    def work() -> Done:
        with jobs.reopened(*where, reason) as (_, own):
            return Done(f"{own.first:%B %Y} and all later months are open.")

    return pages.run("Reopening the month", work)


@routes.post("/pack")
def pack() -> ResponseReturnValue:
    where, worker, wanted = _month(), pages.worker(), pages.typed("close")

    def work() -> Done:
        with jobs.as_closed(*where, int(wanted) if wanted.isdecimal() else None) as found:
            connection, own, chosen = found
            file = jobs.pack(connection, where[1], own, chosen, worker.new_folder())
        return Done("The pack is ready." if chosen else "The draft is ready.", file=file)

    return pages.run("Writing the pack", work, needs_build=False)


def _month() -> tuple[Settings, Path, str, str]:
    month = f"{days_of(pages.typed('month'))[0]:%Y-%m}"
    return pages.visitor().settings, pages.worker().folder, pages.organization(), month


def _problems(found: list[Finding]) -> str:
    return pages.digest([finding for finding in found if finding.stops_the_close])


def _state(connection: Connection, organization: str, folder: Path, asked: str) -> dict[str, Any]:
    [books] = [b for b in closing.standing(connection) if b["organization_id"] == organization]
    first = closing.next_month(books) or books["closed_through"]
    month = named(connection, organization, asked or f"{first:%Y-%m}")
    found = [] if month.close_id else findings.of(connection, folder, month)
    query = (
        "select posting_month from finance.periods where organization_id = ? and posting_month <= ?"
    )
    months = connection.execute(query, [organization, books["as_of_date"]]).fetchall()
    return {
        "month": month,
        "months": sorted({month.first, *(first for (first,) in months)}, reverse=True),
        "books": books,
        "found": found,
        "seen": _problems(found),
        "is_stale": not month.close_id and building.why_stale(connection),
        "reopened": [n for n in packs.stored_closes(connection, month) if n != month.close_id],
    }
