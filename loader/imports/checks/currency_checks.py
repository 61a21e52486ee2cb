"""Weighs a currency that was assumed, or given with --set, against whatever points to another."""

from collections.abc import Iterator

from loader.base.progress import counted
from loader.imports.checks.context import CheckContext
from loader.imports.staging import currencies, currency_names
from loader.landing import kinds

_ACCOUNT = kinds.SHIPPED / "shared/account_currencies.sql"
_IBAN_COUNTRIES = f"""
    select distinct left(bank_account(account_id), 2)
    from (select distinct account_id from accepted join {currencies.GAPS} using (_row))
    where regexp_full_match(bank_account(account_id), '[A-Z]{{2}}[0-9]{{2}}[A-Z0-9]{{11,30}}')
    order by 1
"""


def doubts(context: CheckContext) -> Iterator[tuple[str, str | None]]:
    """Each is a text, and advice if it holds the file. Without advice it is a warning."""
    if currencies.COLUMN not in context.kind.columns:
        return
    [(count, taken, given)] = context.fetch(
        f"select count({currencies.COLUMN}), min({currencies.COLUMN}), min(given) "
        f"from accepted join {currencies.GAPS} using (_row)"
    )
    if not count:
        return
    hints = context.fetch(f"from {currencies.HINTS}")
    if "account_id" in context.kind.columns and context.kind.posts:
        hints += context.fetch(_ACCOUNT.read_text("utf-8"))
        for (country,) in [] if given else context.fetch(_IBAN_COUNTRIES):
            if codes := currency_names.of_country(country):
                hints.append((f"The IBAN's country, {country},", codes, False))
    against = [
        (f"{place} points to another currency than {taken}.", tuple(codes), is_sure)
        for place, codes, is_sure in hints
        if taken not in codes
    ]
    for text, codes, is_sure in against:
        if is_sure or not given:
            raise currencies.question(text, codes)
    for text, codes, _ in against[:1]:
        advice = f"If the file really is in {taken}, add --accept-mismatch REASON."
        yield text, f"Add --set {currencies.COLUMN}={codes[0]}. {advice}"
    if not given:
        text = f"The file gives no currency for {counted(count, 'row')}, so {taken} was assumed."
        yield f"{text} If that is wrong, name it with --set {currencies.COLUMN}=CODE.", None
