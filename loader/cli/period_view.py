"""Prints the findings of a month's check."""

import re

from loader.base.errors import printable
from loader.base.progress import counted
from loader.cli.common import print_json, show
from loader.maintenance.periods.findings import QUESTIONS, Finding, accounts_to_add
from loader.maintenance.periods.month import Month

_LABELS = {"blocker": "BLOCKER", "problem": "PROBLEM", "information": "note"}


def show_check(month: Month, found: list[Finding], as_json: bool) -> None:
    problems = [finding for finding in found if finding.stops_the_close]
    if as_json:
        about = {"organization_id": month.organization_id, "month": str(month)}
        results = {"findings": found, "accounts_to_add": accounts_to_add(found)}
        print_json({"ok": not problems, **about, "close_id": month.close_id, **results})
        return
    if month.close_id:
        print(f"{month} is closed. Its findings are in its pack: `loader period pack {month}`.")
        return
    show_findings(month, found, in_full=True)
    if blockers := sum(finding.severity == "blocker" for finding in found):
        print(f"{month} cannot be closed: {counted(blockers, 'blocker')} must be put right first.")
    elif problems:
        count = counted(len(problems), "problem")
        print(f"{month} has {count}. Put that right, or close it with --accept REASON.")
    else:
        print(f"Nothing stands in the way of closing {month}.")


def show_findings(month: Month, found: list[Finding], in_full: bool) -> None:
    """Print the findings that stop the close or, with `in_full`, all of them."""
    for name, question in QUESTIONS.items():
        own = [f for f in found if f.question == name and (in_full or f.stops_the_close)]
        if own or in_full:
            print(question if own else f"{question} Nothing was found.")
        for finding in own:
            label = _LABELS[finding.severity]
            print(printable(f"  {label:8} {_measured(month, finding)}: {finding.finding}"))
            if finding.advice:
                print(printable(f"{'':11}To do: {finding.advice}"))
    if lines := accounts_to_add(found):
        print("Add these lines to seeds/accounts.csv, with your own codes and names:")
        show(lines)


def _measured(month: Month, finding: Finding) -> str:
    """The subject, with its amount, its count and its age at the end of the month."""
    amount = "" if finding.amount is None else re.sub(r"0?0$", "", f"{finding.amount:,.4f}")
    parts = [finding.subject, f"{amount} {finding.currency_code or ''}".strip()]
    if finding.item_count:
        parts.append(counted(finding.item_count, "item"))
    if finding.oldest_date:
        days = counted((month.last - finding.oldest_date).days, "day")
        parts.append(f"since {finding.oldest_date} ({days})")
    return ", ".join(filter(None, parts))
