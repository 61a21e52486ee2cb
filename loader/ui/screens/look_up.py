"""Look up: from the trial balance or from sales down to bookings, and from a booking onwards."""

from __future__ import annotations

from datetime import date, timedelta
from typing import Any

from flask import Blueprint, abort, redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from loader.base import sql
from loader.base.months import days_of
from loader.maintenance.periods import lines
from loader.maintenance.periods.month import Month
from loader.ui import pages
from loader.ui.worker import not_built
from loader.warehouse.database import Connection

routes = Blueprint("look_up", __name__, url_prefix="/look-up")


@routes.get("")
def show() -> str:
    with pages.marts() as connection:
        own = {"organization": pages.organization()}
        months = [row for row in pages.rows(connection, "months", **own) if row["posting_month"]]
        first = days_of(asked)[0] if (asked := pages.typed("month")) else _usual(months)
        accounts = pages.rows(connection, "trial_balance", **own, month=first)
    return render_template("trial_balance.html", months=months, month=first, accounts=accounts)


@routes.get("/account")
def account() -> str:
    """A balance by month, one of those months by day, or one of its days line by line."""
    first, last = days_of(pages.typed("month"))
    month = Month(pages.organization(), first, last, None, None, 0)
    code, day, within = pages.typed("account"), pages.day("day"), pages.typed("within")
    with pages.marts() as connection:
        [(name, is_retained)] = connection.execute(
            "select max(account_name), bool_or(is_retained_earnings) from finance.trial_balance "
            f"where account_code = ? and {month.rows}",
            [code],
        ).fetchall()
        journal = "finance.journal_lines" if day else "finance.journal_summary"
        if not is_retained:
            # No other account shows another's lines, and this filter saves reading them.
            own = f"account_code = {sql.text(code)} or account_code is null"
            journal = f"(from {journal} where {own})"
        connection.execute(
            f"create or replace temp view placed as from {lines.placed(journal, month)}"
        )
        if day:
            page = pages.paged(connection, "account_lines", account=code, day=day)
        else:
            start = days_of(within)[0] if within else None
            page = pages.paged(connection, "account_periods", account=code, within=start)
    found = {"month": first, "code": code, "name": name, "day": day, "within": within}
    return render_template("account.html", **found, page=page)


@routes.get("/sales")
def sales() -> str:
    """Net sales by day of booking, as the marts of sales, offerings and channels count them."""
    by = by if (by := pages.typed("by")) in ("offering", "channel", "booking") else "month"
    chosen = {name: pages.typed(name) or None for name in ("offering", "channel")}
    if by in chosen or all(chosen.values()):
        chosen = dict.fromkeys(chosen)  # A figure is of one offering or of one channel.
    with pages.marts() as connection:
        own = {"organization": pages.organization()}
        if not (months := pages.rows(connection, "months", **own)):
            raise not_built()
        last = pages.day("last") or months[0]["as_of_date"]
        first = pages.day("first") or (last.replace(day=1) - timedelta(330)).replace(day=1)
        [names] = pages.rows(connection, "sales_names", **own, **chosen)
        asked = {"first": first, "last": last, "by": by, **own, **chosen}
        is_by_line = bool(by == "offering" or chosen["offering"])
        page = pages.paged(connection, "sales", **asked, is_by_line=is_by_line)
    return render_template("sales.html", page=page, names=names, **asked, days_of=days_of)


@routes.get("/search")
def search() -> ResponseReturnValue:
    text = pages.typed("q")
    with pages.marts() as connection:
        found = pages.rows(connection, "bookings", organization=pages.organization(), text=text)
    if len(found) == 1 or sum(row["is_exact"] for row in found) == 1:
        return redirect(url_for(".booking", id=found[0]["booking_id"]))
    return render_template("bookings.html", found=found, text=text)


@routes.get("/booking")
def booking() -> str:
    own = {"organization": pages.organization(), "booking": pages.typed("id")}
    with pages.marts() as connection:
        if not (found := pages.rows(connection, "booking", **own)):
            abort(404, "No booking has that ID.")
        parts = {
            name: pages.rows(connection, f"booking_{name}", **own)
            for name in ("versions", "items", "payments", "lines", "journal")
        }
        customer = _customer(connection, found[0]) if pages.visitor().may("personal_data") else None
    return render_template("booking.html", booking=found[0], customer=customer, **parts)


@routes.get("/exceptions")
def exceptions() -> str:
    page = pages.page_of(pages.read(_exceptions))
    return render_template("exceptions.html", page=page, is_cut=page.count == pages.MOST_LISTED)


def _usual(months: list[dict[str, Any]]) -> date | None:
    """The last month that is over, or else the latest."""
    over = [each for each in months if each["month_end_date"] < each["as_of_date"]]
    return next((each["posting_month"] for each in over or months), None)


def _customer(connection: Connection, booking: dict[str, Any]) -> str | None:
    query = "select max(customer_name) from bi.dim_customers where customer_key = ?"
    name: str | None = connection.execute(query, [booking["customer_key"]]).fetchall()[0][0]
    return name


def _exceptions(connection: Connection, organization: str) -> list[dict[str, Any]]:
    return pages.rows(connection, "exceptions", organization=organization, limit=pages.MOST_LISTED)
