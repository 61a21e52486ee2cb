"""Proposes which of a table's columns are ours, from their headers and from their values.

A proposal is taken without asking only on two kinds of evidence at once. It must be the only
column whose values fit, and the balance, the header's words or a file with no header must agree.
"""

import re
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from itertools import combinations

from loader.imports.assisting import running_balance
from loader.imports.assisting.running_balance import BALANCE, MONEY_IN, MONEY_OUT
from loader.imports.assisting.sample import Sample
from loader.imports.questions import Question
from loader.imports.readers import headers
from loader.imports.staging import dates, numbers
from loader.landing.declaration import snake_case
from loader.landing.kinds import Field

MAX_CHOICES = 4
# How alike a header and one of our names are, from 0 to 1.
_ALIKE, _CONTAINS = 0.6, 0.9
_SIDES = (MONEY_IN, MONEY_OUT, "debit_amount", "credit_amount")


@dataclass
class Proposal:
    # Values for a mapping's `columns`, which need no question.
    settled: dict[str, str] = field(default_factory=dict)
    questions: list[Question] = field(default_factory=list)


def of(sample: Sample) -> Proposal:
    """A shipped layout, a document and a mapping with SQL say for themselves what is what."""
    layout = sample.layout
    mapped = {name for name, header in layout.columns.items() if header != headers.NONE}
    is_declared = sample.opened.reading.layout or layout.sql or layout.header
    if is_declared or not sample.table.header_is or mapped - sample.match.positions.keys():
        return Proposal()
    return _Proposer(sample).proposal()


class _Proposer:
    def __init__(self, sample: Sample) -> None:
        self.sample, self.kind, self.found = sample, sample.opened.source.kind, Proposal()
        self.header = sample.table.header
        self.free = [at for at in range(len(self.header)) if at not in sample.match.used]
        self.present = {*sample.match.positions, *sample.layout.values}
        # If most names are unknown, the header is another language's, and only values can help.
        self.is_foreign = len(self.free) > len(sample.match.used)

    def proposal(self) -> Proposal:
        self._drop_false_dates()
        is_proved = self._take_running_balance()
        lacking = self._lacking()
        is_doubtful = self.sample.table.header_is == "doubtful" and not self.sample.layout.first_row
        if lacking and is_doubtful and not self.sample.match.used:
            text = "The first row names none of the input's columns. Is it a header, or data?"
            return Proposal(questions=[Question(text, "first_row", ("header", "data"))])
        for column in lacking:
            candidates = self._candidates(column)
            if self._is_settled(column, candidates, is_proved):
                self._settle(column, *candidates[:1])
            elif candidates:
                self._ask(column, candidates)
            elif self._varies_by_row(column):
                # Nothing that a person could answer would make this file the input.
                return Proposal()
            else:
                self._ask_for_value(column)
        self._take_text()
        return self.found

    def _varies_by_row(self, column: str) -> bool:
        is_dated = column == self.kind.date_column and column not in self.kind.fill_down
        return is_dated or self.kind.columns[column].type in numbers.TYPES

    def _drop_false_dates(self) -> None:
        """`Valuta` is a date in German and a currency in Dutch."""
        for column, at in self.sample.match.positions.items():
            declared, values = self.kind.columns[column], self.sample.values(at)
            is_optional = column != self.kind.date_column and not declared.required
            is_coded = bool(values) and all(map(numbers.currency_of, values))
            if declared.type in dates.TYPES and is_optional and is_coded:
                self.found.settled[column] = headers.NONE

    def _take_running_balance(self) -> bool:
        found = running_balance.find(self.sample, self.free)
        found = {name: at for name, at in found.items() if name not in self.present}
        if not found or found.keys() & self.sample.layout.columns.keys():
            return False
        # Banks put money out first. If it came second, this may be a card's balance of debt.
        is_doubtful = found.get(MONEY_IN, len(self.header)) < found.get(MONEY_OUT, -1)
        if is_doubtful:
            self._settle(BALANCE, *([found[BALANCE]] if BALANCE in found else []))
            self._ask(MONEY_IN, [found[MONEY_IN], found[MONEY_OUT]])
            self._ask(MONEY_OUT, [found[MONEY_OUT]])
        else:
            for column, at in found.items():
                self._settle(column, at)
        return True

    def _lacking(self) -> list[str]:
        """The columns to find. Of several that would do, two half-empty columns choose the pair."""
        columns = self.kind.columns
        chosen = {name for name, each in columns.items() if each.required and not each.default}
        unmet = [group for group in self.kind.one_of if not self.present & set(group)]
        sides = [name for group in unmet for name in group if name in _SIDES]
        is_paired = len(sides) == 1 or self._has_pair(sides)
        for group in unmet:
            left = [name for name in group if name not in self.sample.layout.columns] or [*group]
            chosen.add(min(left, key=lambda name: (name in _SIDES) != is_paired))

        def order(name: str) -> tuple[bool, bool, int]:
            """The more a type rules out, the earlier it is placed. Banks put money out first."""
            return not _is_narrow(columns[name]), name == MONEY_IN, list(columns).index(name)

        return sorted(chosen - self.present, key=order)

    def _has_pair(self, sides: list[str]) -> bool:
        """Whether the amounts stand in two columns, of which each row fills one."""
        if any(self._likeness(side, at) >= _CONTAINS for side in sides for at in self.free):
            return True
        filled = [
            {line for line, cell in enumerate(self.sample.cells(at)) if re.search("[1-9]", cell)}
            for at in self.free
            if self.sample.holds_fractions(at) or self.sample.is_unused_side(at)
        ]
        return any(not one & other for one, other in combinations(filled, 2) if one or other)

    def _candidates(self, column: str) -> list[int]:
        declared = self.kind.columns[column]
        if column in self.sample.layout.columns:
            return []
        fitting = [
            at
            for at in self.free
            if self.sample.could_be(at, declared)
            or (column in _SIDES and self.sample.is_unused_side(at))
        ]
        if not (self.is_foreign or _is_narrow(declared)):
            fitting = [at for at in fitting if self._likeness(column, at) >= _ALIKE]

        def rank(at: int) -> tuple[float, bool]:
            likeness = self._likeness(column, at)
            is_worded = any(" " in value for value in self.sample.values(at))
            looks = {"money": self.sample.holds_fractions(at), "text": self.sample.holds_words(at)}
            looks["money"] |= self.sample.is_unused_side(at)
            looks["date"] = self.sample.is_in_date_order(at)
            return -likeness * (likeness >= _ALIKE), not looks.get(declared.type, not is_worded)

        return sorted(fitting, key=rank)

    def _likeness(self, column: str, at: int) -> float:
        words, key = set(_words(self.header[at])), headers.key(self.header[at])
        return max(
            _CONTAINS
            if words >= set(_words(name)) and len(name) > 3
            else min(SequenceMatcher(None, key, headers.key(name)).ratio(), _CONTAINS - 0.01)
            for name in (column, *self.kind.columns[column].aliases)
        )

    def _is_settled(self, column: str, candidates: list[int], is_proved: bool) -> bool:
        if column in _SIDES:
            named = [at for at in candidates if self._likeness(column, at) >= _CONTAINS]
            return len(named) == 1 and not headers.SCALE.search(self.header[named[0]])
        if column not in (self.kind.date_column, self.kind.amount_column) or not candidates:
            return False
        best, *others = candidates
        if column == self.kind.amount_column:
            if headers.SCALE.search(self.header[best]) or not self.sample.holds_fractions(best):
                return False
            others = [at for at in others if self.sample.holds_fractions(at)]
        elif self.sample.is_in_date_order(best):
            # A statement is listed by the day of booking, and its other dates stray from that.
            others = [at for at in others if self.sample.is_in_date_order(at)]
        if any(self.sample.cells(at) != self.sample.cells(best) for at in others):
            return False
        is_named = self._likeness(column, best) >= _CONTAINS
        return is_proved or is_named or self.sample.table.header_is == "absent"

    def _take_text(self) -> None:
        """Matching needs a line's words, so columns of unknown text become its narrative."""
        joined = [name for name, each in self.kind.columns.items() if each.if_several == "join"]
        if joined and joined[-1] not in {*self.present, *self.sample.layout.columns}:
            own = [at for name, at in self.sample.match.positions.items() if name in joined]
            # A column of short codes says nothing about the payer.
            has_text = any(value[5:] for at in own for value in self.sample.values(at))
            is_needed = self.is_foreign or not has_text
            self._settle(joined[-1], *filter(self.sample.holds_words, self.free * is_needed))

    def _settle(self, column: str, *places: int) -> None:
        if places:
            self.found.settled[column] = " & ".join(str(at + 1) for at in places)
            self._take(column, *places)

    def _take(self, column: str, *places: int) -> None:
        self.present.add(column)
        self.free = [at for at in self.free if at not in places]

    def _ask(self, column: str, candidates: list[int]) -> None:
        text = f"The header lacks {column}. Which column is it? {self.kind.columns[column].about}"
        if self.sample.table.header_is == "absent":
            text = f"The file has no header. Which column is {column}?"
        choices = tuple(str(at + 1) for at in candidates[:MAX_CHOICES])
        self.found.questions.append(Question(text, f"columns.{column}", choices, takes_any=True))
        self._take(column, candidates[0])

    def _ask_for_value(self, column: str) -> None:
        declared = self.kind.columns[column]
        text = f"The header lacks {column}. What is it for every row? {declared.about}"
        choices = declared.choices if len(declared.choices) <= MAX_CHOICES else ()
        self.found.questions.append(Question(text, f"values.{column}", choices, takes_any=True))


def _is_narrow(declared: Field) -> bool:
    return declared.type in (*dates.TYPES, *numbers.TYPES) or bool(
        declared.choices or declared.pattern
    )


def _words(name: str) -> list[str]:
    return re.findall(r"[^\W_]+", snake_case(name))
