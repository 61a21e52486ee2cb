"""Works out which account a file belongs to, since answers are remembered per account."""

from dataclasses import dataclass, field
from pathlib import Path

from loader.base import sql
from loader.imports.assisting.sample import Sample
from loader.imports.checks.context import CheckContext
from loader.imports.questions import Question, Unanswered
from loader.imports.records.answers import Answers
from loader.imports.staging.currencies import COLUMN as CURRENCY

_DOUBT = Path(__file__).with_name("other_account.sql")


@dataclass
class Accounts:
    context: CheckContext
    # False for inboxes and uploads, where a file that names no account goes to the default one.
    may_assume: bool
    name: str = ""
    # The account or currency that was taken from an earlier file. `confirm` tests it.
    assumed: dict[str, str] = field(default_factory=dict)

    def of(self, first: Sample, alike: list[Answers]) -> str:
        """The account that the command or the file names, or else the only one of this layout."""
        column = self.context.kind.account_column
        if not column:
            return ""
        at = first.match.positions.get(column)
        in_file = first.values(at) if at is not None else []
        self.name = min(in_file, default=first.layout.values.get(column, ""))
        named = [*{each.account: 0 for each in alike if column in each.layout.values}]
        if self.name or not named or not self.may_assume or self._is_default(first, column):
            return self.name
        # Many suppliers send the same layout, so a supplier is never assumed.
        if named[1:] or self.context.kind.columns[column].found_in:
            text = f"The file names no {column}. Which is it?"
            raise Unanswered(Question(text, f"values.{column}", (*named,), takes_any=True))
        self.name = self.assumed[column] = named[0]
        return self.name

    def values(self, own: Answers) -> dict[str, str]:
        """The account and currency to reuse from an earlier file.

        Several real accounts may share the default account. So its currency is only assumed, and
        is not reused at all once that account holds more than one.
        """
        kind, known = self.context.kind, own.layout.values
        found = {name: known[name] for name in known if name in (kind.account_column, CURRENCY)}
        if own.account or not (kind.account_column and CURRENCY in found):
            return found
        default = kind.columns[kind.account_column].default or "null"
        held = f"from held_self where {sql.name(kind.account_column)} = {default}"
        if self.context.fetch(f"select distinct {CURRENCY} {held}")[1:]:
            return {}
        self.assumed[CURRENCY] = found[CURRENCY]
        return found

    def confirm(self, is_held: bool, recalled: dict[str, str]) -> None:
        """Ask after all, unless the checked rows carry on from those of the assumed account."""
        kind = self.context.kind
        doubted = [name for name in self.assumed if name in recalled]
        if not (doubted and kind.date_column and kind.amount_column and kind.account_column):
            return
        balance = "balance_amount" if "balance_amount" in kind.columns else "cast(null as decimal)"
        columns = (
            f"{sql.name(kind.date_column)} as dated, {sql.name(kind.amount_column)} as amount, "
            f"{balance} as balance"
        )
        own = f"held_self semi join accepted using ({sql.name(kind.account_column)})"
        self.context.fetch(
            f"create or replace temp view new_rows as select {columns} from accepted;"
            f"create or replace temp view old_rows as select {columns} from {own}"
        )
        if is_held or self.context.fetch(_DOUBT.read_text("utf-8")):
            column = doubted[0]
            text = (
                f"The file names no {column}, and its rows do not carry on from those of the "
                "last file of this layout. Which is it?"
            )
            raise Unanswered(Question(text, f"values.{column}", (recalled[column],), True))

    def _is_default(self, first: Sample, column: str) -> bool:
        """Whether files with this header have gone to the default account before."""
        default = self.context.kind.columns[column].default
        header = ", ".join(map(sql.text, first.table.header))
        runs = f"select run_id from ops.import_runs where header = [{header}]"
        query = f"from held_self where {sql.name(column)} = {default} and _run_id in ({runs})"
        return bool(default and self.context.fetch(f"{query} limit 1"))
