"""Reconcile: the open lines beside their suggestions, and each account's balance."""

from __future__ import annotations

import re
import threading
import time
from collections import Counter
from dataclasses import replace
from datetime import timedelta
from typing import Any

from flask import Blueprint, abort, current_app, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from loader.base.progress import counted
from loader.imports import jobs
from loader.imports.pipeline import Request
from loader.landing import kinds
from loader.maintenance import project_edits
from loader.ui import decisions, pages
from loader.ui.decisions import Decision, Row, Work
from loader.ui.pages import Done
from loader.warehouse.database import Connection

routes = Blueprint("reconcile", __name__, url_prefix="/reconcile")
# The decisions that a rule can make, each with its `posts_as` in the seed `bank_rules`.
RULES = {"ignore": "elsewhere", "charge": "bank_charges", "interest": "interest"}
SEARCHED_DAYS = 60
_CHANGED = "The suggestions have changed since this page was loaded. Look again."
# Checking that a line is still open and keeping its decision are one step.
_deciding = threading.Lock()


@routes.get("")
def show() -> str:
    work, made = _work()
    text, account = pages.typed("q").lower(), pages.typed("account")
    sees_text = pages.visitor().may("personal_data")

    def fits(line: Row) -> bool:
        words = f"{abs(line['amount'])} {line['item_reference'] or ''} {line['item_date']}"
        words += f" {line['narrative'] or ''}" if sees_text else ""
        return text.replace(",", "") in words.lower().replace(",", "")

    lines = [each for each in work.lines.values() if account in ("", each["account_name"])]
    still_open = [each for each in work.lines.values() if not _is_decided(made, each["item_key"])]
    return render_template(
        "reconcile.html",
        page=pages.page_of(list(filter(fits, lines)) if text else lines),
        made=made,
        taken=_taken(made),
        open_counts=Counter(each["account_name"] for each in still_open),
        accounts=sorted({each["account_name"] or "" for each in work.lines.values()} - {""}),
        safe=_safe(work, made),
    )


@routes.post("")
def decide() -> ResponseReturnValue:
    """A button's value is `ACTION:SUGGESTION:LINE`. With no line, it is for each ticked one."""
    action, _, rest = request.form.get("decide", "").partition(":")
    with _deciding:
        work, made = _work()
        if action == "safe":
            wanted = _safe(work, made)
            if pages.digest(wanted) != rest:
                raise pages.refusal(_CHANGED)
        else:
            wanted = [rest] if rest else request.form.getlist("ticked")
        if not wanted:
            raise pages.refusal("Tick one or more lines first.")
        action = "match" if action == "safe" else action
        _keep([_decision(work, made, action, *each.partition(":")[::2]) for each in wanted])
    if not rest or len(wanted) > 1:
        flash(f"Saved your decision on {counted(len(wanted), 'line')}.", "good")
    return redirect(pages.back())


@routes.get("/find")
def find() -> str:
    work, made = _work()
    line, text = _open_line(work, pages.typed("line")), pages.typed("q")
    chosen, days = request.args.getlist("record"), timedelta(SEARCHED_DAYS)
    first, last = pages.day("first"), pages.day("last")
    first, last = first or line["item_date"] - days, last or line["item_date"] + days
    with pages.marts() as connection:
        connection.execute(kinds.named("matches").macros[0])
        records = pages.rows(
            connection,
            "records",
            organization=pages.organization(),
            line=line["item_key"],
            settles_money=line["item_type"] in ("bank line", "gateway line"),
            amount=line["amount"],
            day=line["item_date"],
            first=first,
            last=last,
            text=text,
            chosen=chosen,
        )
    found = {"line": line, "records": records, "taken": _taken(made), "first": first, "last": last}
    return render_template("find.html", **found)


@routes.post("/find")
def match() -> ResponseReturnValue:
    """One line to one or more records. The import checks that each is there, and fits."""
    if not (records := tuple(dict.fromkeys(request.form.getlist("record")))):
        raise pages.refusal("Tick what this line settles.")
    with _deciding:
        work, made = _work()
        key = _undecided(work, made, pages.typed("line"))["item_key"]
        _keep([Decision(key, "match", records, pages.visitor().account)])
    flash(f"Matched the line to {counted(len(records), 'record')}.", "good")
    return redirect(url_for(".show"))


@routes.get("/rule")
def rule() -> str:
    pages.visitor().require("commit_financial", "personal_data")
    line = _open_line(_work()[0], pages.typed("line"))
    # Numbers and references differ from one line to the next.
    words = re.search(r"[^\W\d_]{2,}(?: [^\W\d_]+\b){0,2}", line["narrative"] or "")
    return render_template("rule.html", line=line, words=words[0] if words else "")


@routes.post("/rule")
def add_rule() -> ResponseReturnValue:
    """The line gets the decision at once, and the rule takes the others at the next build."""
    visitor, folder, organization = pages.visitor(), pages.worker().folder, pages.organization()
    visitor.require("commit_financial")
    words, action = pages.typed("words", "Give the words to look for."), pages.typed("action")
    largest, listing = pages.typed("largest").replace(",", ""), url_for(".show")
    if len(re.findall(r"\w", words)) < 3 or action not in RULES:
        raise pages.refusal("Give at least three letters, and say how such lines are booked.")
    if not re.fullmatch(r"([0-9]{1,12}(\.[0-9]{1,4})?)?", largest):
        raise pages.refusal("Write the largest amount as a number, such as 2500.00.")
    row = {"looks_at": "text", "words": words, "posts_as": RULES[action], "largest_amount": largest}
    project_edits.refuse_formulas(row)
    with _deciding:
        _keep([_decision(*_work(), action, "", pages.typed("line"))])

    def work() -> Done:
        with jobs.opened(visitor.settings, folder) as connection:
            project_edits.change(connection, "bank_rules", organization, put=[row])
        return Done(
            "The rule is saved. It takes other such lines once the figures are updated.", listing
        )

    return pages.run("Saving the rule", work)


@routes.get("/done")
def settled() -> str:
    made, sees_text = _work()[1], pages.visitor().may("personal_data")
    with pages.marts() as connection:
        asked = {"organization": pages.organization(), "text": pages.typed("q")}
        page = pages.paged(connection, "settled_lines", **asked, sees_text=sees_text)
    return render_template("settled.html", page=page, made=made)


@routes.get("/overdue")
def overdue() -> str:
    with pages.marts() as connection:
        page = pages.paged(connection, "overdue", organization=pages.organization())
    return render_template("overdue.html", page=page)


@routes.get("/balances")
def balances() -> str:
    found = pages.read(_statements)
    accounts = sorted({(r["account_type"], r["account_name"], r["currency_code"]) for r in found})
    return render_template("balances.html", page=pages.page_of(found), accounts=accounts)


@routes.post("/balances")
def state_balance() -> ResponseReturnValue:
    config, folder = pages.visitor().settings, pages.worker().folder
    organization = pages.organization()
    account_type, currency, account = [*pages.typed("account").split(":", 2), "", ""][:3]
    row = {
        "account_type": account_type,
        "account_id": account,
        "currency_code": currency,
        "balance_date": str(pages.day("day") or ""),
        "amount": pages.typed("amount", "Give the balance.").replace("\N{MINUS SIGN}", "-"),
    }

    def work() -> Done:
        asked = Request(kinds.named("stated-balances"))
        outcome = jobs.run_rows(asked, [row], organization, config, folder)
        if outcome.error:
            raise outcome.error
        for _, reason in outcome.set_aside:
            raise pages.refusal(f"The balance was not taken. {reason}")
        is_staged = outcome.run.status == "staged"
        return Done("The balance waits for approval." if is_staged else "The balance is saved.")

    return pages.run("Saving the balance", work)


def _work() -> tuple[Work, dict[str, Decision]]:
    """The last reading, and every decision that it does not show as built."""
    work = pages.read(decisions.read, pages.worker().folder, patience=0.1)
    later = {key: each for key, each in _recent().items() if each.made_at >= work.read_at}
    return work, work.unbuilt | later


def _recent() -> dict[str, Decision]:
    """The decisions made since the workbench started, which the last reading may lack."""
    made: dict[str, dict[str, Decision]] = current_app.extensions.setdefault("decisions", {})
    return dict(made.setdefault(pages.organization(), {}))


def _keep(made: list[Decision]) -> None:
    pages.visitor().require("validate", "upload")
    decisions.keep(pages.worker().folder, pages.organization(), made)
    # They are timed once they are on disk, where any later reading finds them.
    kept = {each.line_key: replace(each, made_at=time.time()) for each in made}
    current_app.extensions["decisions"][pages.organization()] = _recent() | kept
    pages.worker().ask_for_build()


def _decision(work: Work, made: dict[str, Decision], action: str, shown: str, key: str) -> Decision:
    account = pages.visitor().account
    if action == "unmatch":
        if not key.startswith(f"{pages.organization()}|"):
            abort(404, "There is no such line.")
        return Decision(key, action, (), account)
    line = _undecided(work, made, key)
    if action == "match":
        for candidate in line["candidates"]:
            if candidate["id"] == shown:
                return Decision(key, action, tuple(candidate["records"]), account)
        raise pages.refusal(_CHANGED if shown else "A ticked line has no suggestion to confirm.")
    if action not in RULES or (action != "ignore" and line["item_type"] != "bank line"):
        raise pages.refusal("Only a bank line can be a charge or interest.")
    return Decision(key, action, (), account)


def _taken(made: dict[str, Decision]) -> set[str]:
    return {record for each in made.values() for record in each.records}


def _is_decided(made: dict[str, Decision], key: str) -> bool:
    return key in made and made[key].action != "unmatch"


def _undecided(work: Work, made: dict[str, Decision], key: str) -> Row:
    if _is_decided(made, key):
        raise pages.refusal(f"{made[key].account} has just decided that line. Nothing was changed.")
    return _open_line(work, key)


def _open_line(work: Work, key: str) -> Row:
    if key not in work.lines:
        raise pages.refusal("That line is no longer open. Nothing was changed.")
    return work.lines[key]


def _safe(work: Work, made: dict[str, Decision]) -> list[str]:
    """Each as `SUGGESTION:LINE`. Lines that pay a record together are confirmed only together."""
    firsts = {k: line["candidates"][0] for k, line in work.lines.items() if k in work.safe}
    taken = _taken(made) | {
        record for key in made.keys() & firsts for record in firsts[key]["records"]
    }
    return [
        f"{first['id']}:{k}" for k, first in firsts.items() if taken.isdisjoint(first["records"])
    ]


def _statements(connection: Connection, organization: str) -> list[dict[str, Any]]:
    return pages.rows(connection, "accounts", organization=organization)
