"""Reads a file until nothing is open, or until every open question is known.

A question that an earlier file of the same layout and account has answered is not asked again.
Any other gets its likeliest answer for now, so that the questions behind it come up too.
"""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

import msgspec

from loader.base.errors import LoaderError
from loader.base.layout import Layout
from loader.imports import questions
from loader.imports.assisting import proposals, sample
from loader.imports.assisting.accounts import Accounts
from loader.imports.assisting.sample import Sample
from loader.imports.questions import Question, Unanswered
from loader.imports.records.answers import Answers
from loader.imports.staging import currencies
from loader.imports.staging.staged_file import Opened, open_file
from loader.landing.kinds import Kind

# These must be known before a header can be read, and so before the layout is.
_BEFORE_HEADER = ("encoding", "sheet", "first_row")
_KEPT = (*_BEFORE_HEADER, "date_order", "decimal")
_CURRENCY = f"values.{currencies.COLUMN}"


@dataclass
class Interview:
    kind: Kind
    path: Path
    given: Layout
    # Newest first.
    earlier: list[Answers]
    accounts: Accounts
    sample: Sample | None = None
    # What to remember, once the file is read with nothing open.
    answers: Answers | None = None
    _own: Answers | None = None
    _recalled: Layout = field(default_factory=Layout)
    _proposed: Layout = field(default_factory=Layout)
    _open: list[Question] = field(default_factory=list)

    def conduct(self, attempt: Callable[[Opened], bool]) -> None:
        """`attempt` stages and checks the file, and says whether a check holds it."""
        met: set[str] = set()
        while True:
            try:
                opened = self._opened()
                self.accounts.confirm(attempt(opened), self._recalled.values)
                break
            except Unanswered as held:
                new = [question for question in held.questions if question.setting not in met]
                if not new and not self._open:
                    raise
                if not new:
                    break
                met |= {question.setting for question in new}
                for question in new:
                    self._answer(question)
            except LoaderError:
                # A trial answer may be the cause, so the questions come first.
                if not self._open:
                    raise
                break
        if self._open:
            raise Unanswered(*self._open)
        self._conclude(opened)

    def _opened(self) -> Opened:
        """Open the file again for as long as its first rows add to what is known."""
        while True:
            before = self.given
            self.sample = first = sample.of(open_file(self.kind, self.path, before))
            self._recall(first)
            if self.given == before:
                if first.fault:
                    raise first.fault.at(sheet=first.opened.reading.sheet)
                proposal = proposals.of(first)
                self._proposed = self._proposed.under(Layout(columns=proposal.settled))
                self.given = before.under(Layout(columns=proposal.settled))
                if proposal.questions:
                    raise Unanswered(*proposal.questions)
            if self.given == before:
                return first.opened

    def _recall(self, first: Sample) -> None:
        """Take the columns, account and currency. Other answers wait until they are asked for."""
        alike = [each for each in self.earlier if each.signature == first.signature]
        account = self.accounts.of(first, alike)
        self._own = next((each for each in alike if each.account == account), None)
        if not self._own:
            return
        known, taken = self._own.layout, {str(at + 1) for at in self._given_positions(first)}
        columns = {name: place for name, place in known.columns.items() if place not in taken}
        is_mapped = self.given.sql or self.given.rows or self.given.header
        self._use(
            Layout(
                columns=_without({} if is_mapped else columns, self.given.columns),
                values=_without(self.accounts.values(self._own), self.given.values),
            )
        )

    def _given_positions(self, first: Sample) -> list[int]:
        return [at for name, at in first.match.positions.items() if name in self.given.columns]

    def _answer(self, question: Question) -> None:
        # A question about something that is already recalled casts doubt on it.
        # The currency is recalled at the start, or not at all.
        is_new = not question.answer_in(self._recalled) and question.setting != _CURRENCY
        answer = question.answer_in(self._own.layout) if self._own and is_new else None
        if not answer and question.setting in _BEFORE_HEADER:
            answer = self._try_earlier(question)
        if answer:
            self._use(question.answered(answer))
        else:
            self._open.append(question)
            self.given = self.given.under(question.answered((*question.choices, "?")[0]))

    def _try_earlier(self, question: Question) -> str | None:
        """An earlier answer counts if the file, read with it, has that answer's own layout."""
        for each in self.earlier:
            if answer := question.answer_in(each.layout):
                trial = Layout(first_row=each.layout.first_row).under(question.answered(answer))
                with suppress(LoaderError):
                    first = sample.of(open_file(self.kind, self.path, self.given.under(trial)))
                    if first.signature == each.signature:
                        return answer
        return None

    def _use(self, recalled: Layout) -> None:
        self._recalled, self.given = self._recalled.under(recalled), self.given.under(recalled)

    def _conclude(self, opened: Opened) -> None:
        """Say what was not asked, and work out what the next file can reuse."""
        assert self.sample
        if options := questions.options(self._proposed):
            opened.source.warnings.append(f"Its values show how to read it: {options}.")
        if options := questions.options(self._recalled):
            run_id = self._own and self._own.run_id
            whose = f"run {run_id}" if run_id else "an earlier file"
            opened.source.warnings.append(f"It was read with the answers of {whose}: {options}.")
        settings = {name: getattr(self.given, name) for name in _KEPT}
        values = {}
        if account_column := self.kind.account_column:
            # Values are remembered only per account. Files of other inputs may come from anyone.
            asked = [check.asks for check in (*self.kind.tidying, *self.kind.checks)]
            lasting = {account_column, currencies.COLUMN, *asked, *self.kind.remembered}
            values = {name: value for name, value in self.given.values.items() if name in lasting}
            settings |= opened.source.proved
        # `--strays none` vouches for one file only, so it is not remembered.
        settings["strays"] = "mend" if self.given.strays == "mend" else None
        columns = {} if self.given.sql or self.given.rows else self.given.columns
        now = msgspec.convert(settings | {"columns": columns, "values": values}, Layout)
        before = msgspec.structs.replace(self._own.layout, columns={}) if self._own else Layout()
        self.answers = Answers(self.sample.signature, self.accounts.name, before.under(now))


def _without(recalled: dict[str, str], given: dict[str, str]) -> dict[str, str]:
    return {name: value for name, value in recalled.items() if name not in given}
