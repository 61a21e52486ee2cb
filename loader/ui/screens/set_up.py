"""Set up: accounts, the meanings of Zaui's words, rules and export settings. Each is a seed."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from difflib import SequenceMatcher
from typing import Any

from flask import Blueprint, abort, render_template, request
from flask.typing import ResponseReturnValue

from loader.base import dbt_sql
from loader.base.files import SHIPPED
from loader.imports import jobs
from loader.imports.readers import seeds
from loader.imports.staging import seed_tables
from loader.maintenance import project_edits
from loader.ui import pages, wording
from loader.ui.pages import Done
from loader.warehouse import database, organizations
from loader.warehouse.database import Connection

routes = Blueprint("set_up", __name__, url_prefix="/set-up")
Row = dict[str, Any]
_STATUS = {"active": "Sold", "cancelled": "Cancelled: earns only what was paid and not refunded"}
# For each check of `bi.data_quality`: the seed, the key of its row, and each meaning in words.
WORDS: dict[str, tuple[str, dict[str, str], dict[str, str]]] = {
    "booking_status": (
        "statuses",
        {"applies_to": "booking"},
        _STATUS
        | {
            "cancelled_billed": "Cancelled, but billed: earns its total",
            "unsold": "Never sold, as an expired hold: earns nothing",
        },
    ),
    "item_status": ("statuses", {"applies_to": "item"}, _STATUS | {"cancelled": "Cancelled"}),
    "transaction_status": (
        "statuses",
        {"applies_to": "transaction"},
        {"completed": "The money moved", "pending": "Not yet", "failed": "It failed or was voided"},
    ),
    "ledger_entry": ("ledger_entries", {}, {"in": "Money received", "out": "Money refunded"}),
    "payment_method": (
        "payment_methods",
        {},
        {
            "money": "Money, such as cash, a card or a transfer",
            "gift_certificate": "A gift certificate",
            "discount": "A discount",
            "on_account": "Billed to a reseller or a company",
            "pay_later": "A promise to pay, which settles nothing",
        },
    ),
}
# The roles whose details, such as each bank account or tax, people give accounts of their own.
_DETAILED = ("bank", "clearing", "gateway_balance", "tax_payable")


@routes.get("")
def accounts() -> str:
    roles, chart = pages.read(_roles)
    return render_template("accounts.html", roles=roles, chart=chart)


@routes.post("")
def save_accounts() -> ResponseReturnValue:
    """Only the fields that the person changed are saved, so nobody undoes another's edit."""
    roles, chart = pages.read(_roles)
    changed, organization = [], pages.organization()
    for row in roles:
        if (text := pages.typed(f"is:{row['key']}")) and text != pages.typed(f"was:{row['key']}"):
            code, name = _account(text, chart)
            changed.append(_account_row(row | {"account_code": code, "account_name": name}))

    def rows(connection: Connection) -> list[Row]:
        # An organization's own row for a role hides all the general ones, so those are copied.
        touched = {row["account_role"] for row in changed if organizations.known(connection)[1:]}
        kept = database.rows(connection, seed_tables.in_force("accounts", organization))
        return [_account_row(row) for row in kept if row["account_role"] in touched] + changed

    return _save({"accounts": changed}, rows)


@routes.get("/words")
def words() -> str:
    return render_template("words.html", words=pages.read(_words), meanings=WORDS)


@routes.post("/words")
def save_words() -> ResponseReturnValue:
    changed: dict[str, list[Row]] = {}
    for row in pages.read(_words):
        seed, key, meanings = WORDS[row["check_name"]]
        if (meaning := pages.typed(row["key"])) in meanings and row["word"]:
            word_column, meaning_column = _columns(seed)
            new = key | {word_column: row["word"], meaning_column: meaning}
            changed.setdefault(seed, []).append(new)
    return _save(changed)


@routes.get("/rules")
def rules() -> str:
    return render_template("rules.html", rules=_rules())


@routes.post("/rules")
def remove_rule() -> ResponseReturnValue:
    pages.visitor().require("commit_financial", "personal_data")
    found = [row for row in _rules() if pages.digest(row) == pages.typed("rule")]
    return _save({"bank_rules": found}, is_removal=True)


@routes.get("/exports")
def exports() -> str:
    found = project_edits.rows_of("export_settings", pages.organization())
    return render_template("export_settings.html", settings=found)


@routes.post("/exports")
def save_exports() -> ResponseReturnValue:
    found, changed = project_edits.rows_of("export_settings", pages.organization()), []
    for target, setting in ((row["target"], row["setting"]) for row in found):
        field = f"{target}:{setting}"
        if (value := pages.typed(f"is:{field}")) != pages.typed(f"was:{field}"):
            changed.append({"target": target, "setting": setting, "value": value})
    if account := pages.typed("account"):
        value, target = pages.typed("replacement", "Give its replacement."), pages.typed("target")
        changed.append({"target": target, "setting": f"account:{account}", "value": value})
    return _save({"export_settings": changed})


@routes.get("/approvals")
def approvals() -> str:
    edits = pages.read(_edits) if pages.visitor().may("history_read") else []
    return render_template("approvals.html", edits=edits)


@routes.post("/approvals")
def save_approvals() -> ResponseReturnValue:
    visitor, folder, is_allowed = pages.visitor(), pages.worker().folder, "alone" in request.form
    if not visitor.is_owner:
        abort(403, "For a team, this is set in loader.toml by whoever runs the workbench.")
    visitor.require("commit_financial")

    def work() -> Done:
        with jobs.opened(visitor.settings, folder) as connection:
            project_edits.set_self_approval(connection, is_allowed)
        return Done(f"You can {'now' if is_allowed else 'no longer'} approve your own imports.")

    return pages.run("Saving", work, needs_build=False)


def _save(
    changed: Mapping[str, list[Row]],
    completed: Callable[[Connection], list[Row]] | None = None,
    is_removal: bool = False,
) -> ResponseReturnValue:
    visitor, folder, organization = pages.visitor(), pages.worker().folder, pages.organization()
    visitor.require("commit_financial")
    if not any(changed.values()):
        raise pages.refusal("Nothing was changed.")

    def work() -> Done:
        with jobs.opened(visitor.settings, folder) as connection:
            for seed, rows in changed.items():
                rows = completed(connection) if completed else rows
                put, remove = ([], rows) if is_removal else (rows, [])
                project_edits.change(connection, seed, organization, put, remove)
        return Done("Saved. The figures follow in a moment.")

    return pages.run("Saving", work)


def _roles(connection: Connection, organization: str) -> tuple[list[Row], dict[str, Row]]:
    """Each row of the seed, and each role that has posted with none. The chart is by code."""
    imported = f"from {dbt_sql.model('input_chart_of_accounts')} where organization_id = ?"
    found = database.rows(connection, f"{imported} order by account_code", organization)
    chart = {row["account_code"]: row for row in found}
    connection.execute(
        f"create temp table seeded as {seed_tables.in_force('accounts', organization)}"
    )
    roles = pages.rows(connection, "roles", organization=organization, detailed=list(_DETAILED))
    classes = (
        "select account_code, account_class from finance.ledger_accounts where organization_id = ?"
    )
    for code, account_class in connection.execute(classes, [organization]).fetchall():
        chart.get(code, {})["class"] = account_class
    usual = {role: code for _, role, _, code, _ in seeds.read(SHIPPED / "seeds/accounts.csv")[1]}
    for row in roles:
        row["key"] = pages.digest([row["account_role"], row["detail"]])
        row["fits"] = row["account_code"] in chart or bool(row["account_code"] and not chart)
        row["suggested"] = None if row["is_inherited"] else _suggested(row, chart, usual)
    return roles, chart


def _suggested(row: Row, chart: dict[str, Row], usual: dict[str, str]) -> Row | None:
    """The account that is named most like it, in the same statement as the role's usual one."""
    # In the shipped seed, revenue and expenses start at 4000.
    is_profit_and_loss = usual.get(row["account_role"], "") >= "4000"
    classes = ("revenue", "expense") if is_profit_and_loss else ("asset", "liability", "equity")
    fitting = {code: a["account_name"] for code, a in chart.items() if a.get("class") in classes}
    # An account that was picked from the chart has its name. A shipped code may be a coincidence.
    if row["account_name"] and fitting.get(row["account_code"]) == row["account_name"]:
        return None
    if row["account_role"] == "bank":  # The clearing account of bank transfers is named like it.
        fitting = {code: name for code, name in fitting.items() if "clearing" not in name.lower()}
    best = _nearest([row["account_name"] or "", wording.name(row["account_role"])], fitting)
    return chart[best] if best else None


def _account(text: str, chart: dict[str, Row]) -> tuple[str, str]:
    """The code and name of what a person typed or picked: a code, a name, or both."""
    for code, row in chart.items():
        if text.lower() in map(
            str.lower, (code, row["account_name"], f"{code} {row['account_name']}")
        ):
            return code, row["account_name"]
    code, _, name = text.partition(" ")
    if chart or not name.strip():
        raise pages.refusal(
            "One of the accounts is not in the chart. Pick each from the list."
            if chart
            else "Give each account as its code and its name, such as 4000 Tour Revenue."
        )
    return code, name.strip()


def _account_row(row: Row) -> Row:
    columns = ("account_role", "detail", "account_code", "account_name")
    return {column: row[column] or "" for column in columns}


def _words(connection: Connection, organization: str) -> list[Row]:
    found = pages.rows(connection, "words", organization=organization)
    for row in found:
        seed, key, _ = WORDS[row["check_name"]]
        word_column, meaning_column = _columns(seed)
        known = {
            each[word_column]: each[meaning_column].lower()
            for each in project_edits.rows_of(seed, organization)
            if key.items() <= each.items()
        }
        row["key"] = pages.digest([row["check_name"], row["word"]])
        row["like"] = _nearest([row["word"] or ""], {word: word for word in known})
        row["suggested"] = known.get(row["like"])
    return found


def _columns(seed: str) -> tuple[str, str]:
    """The names of the seed's columns for the word and for its meaning."""
    meanings = {"statuses": "meaning", "ledger_entries": "direction"}
    return project_edits.KEYS[seed][-1], meanings.get(seed, "method_type")


def _nearest(names: Iterable[str], among: Mapping[str, str]) -> str | None:
    """The key of the text that reads most like one of the names, if any is near enough."""
    best, found = 0.62, None
    for name in filter(None, map(str.lower, names)):
        matcher = SequenceMatcher(b=name)
        for key, text in among.items():
            matcher.set_seq1(other := text.lower())
            is_within = f" {other} " in f" {name} " or f" {name} " in f" {other} "
            if is_within or matcher.quick_ratio() > best:
                score = max(matcher.ratio(), 0.65 + matcher.ratio() / 4 if is_within else 0)
                best, found = (score, key) if score > best else (best, found)
    return found


def _rules() -> list[Row]:
    found = project_edits.rows_of("bank_rules", pages.organization())
    return [row for row in found if row["looks_at"].lower() == "text"][::-1]


def _edits(connection: Connection, organization: str) -> list[Row]:
    return pages.rows(connection, "edits", organization=organization)
