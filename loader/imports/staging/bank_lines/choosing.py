"""Chooses among the readings under which a statement's balance runs, or asks which is meant."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cached_property
from itertools import product

from loader.imports.questions import Question, Unanswered
from loader.imports.readers.base import mismatch
from loader.imports.staging.bank_lines import proof
from loader.imports.staging.bank_lines.books import STATED, Book, Line
from loader.imports.staging.bank_lines.proof import Proof, Reading
from loader.imports.staging.bank_lines.words import Tally, Words

UNITS = 10_000
_QUESTIONS = {
    "positive_is": ("Is a positive amount money in, or money out as on some cards?", "in", "out"),
    "balance_is": ("Is the balance what the account holds, or what is owed?", "held", "owed"),
    "fee_is": ("Is the fee included in the amount, or an extra on top?", "included", "extra"),
    "doubtful_rows": ("Are such rows entries, or to be left out?", "entries", "left-out"),
}
_MARKS = "If a column marks money in and out, name it with --column direction=HEADER"


def ask(column: str, doubt: str) -> Unanswered:
    text, *choices = _QUESTIONS[column]
    return Unanswered(Question(f"{doubt}. {text}", f"values.{column}", tuple(choices)))


@dataclass
class Chooser:
    books: list[Book]
    words: Words
    # What a person or the layout has said, by the name of its column.
    answers: dict[str, str]
    # Marks, or columns for money in and out, give each row's direction.
    is_marked: bool
    # The file's own header or format says so, and not only a mapping by position or a proposal.
    is_named: bool
    # The file's format has signs, so amounts that are all positive are no cause for doubt.
    has_signs: bool
    questions: list[Question] = field(default_factory=list)

    @cached_property
    def is_unsigned(self) -> bool:
        lines = (each for book in self.books for each in book.lines if each.role not in STATED)
        return not (self.is_marked or self.has_signs or any(each.amount < 0 for each in lines))

    def readings(self) -> Iterator[Reading]:
        """The plainest first. None of them leaves a booked row out."""
        said = None if self.is_marked else self.answers.get("positive_is")
        signs = [0] if self.is_unsigned else {"in": [1], "out": [-1]}.get(said or "", [1, -1])
        owed = {"held": [False], "owed": [True]}.get(self.answers.get("balance_is", ""))
        has_fees = any(each.fee for book in self.books for each in book.lines)
        for each in product(signs, owed or [False, True], [False, True][: 1 + has_fees]):
            yield Reading(*each)

    def running(self) -> list[Proof]:
        """The readings under which the balance runs.

        Those that skip rows, or test only the end of each day, are tried only if no other runs.
        """
        plain = list(self.readings())
        bent = [each._replace(skips=True) for each in plain]
        bent += [each._replace(by_day=True) for each in plain]
        for readings in (plain, bent):
            tried = (proof.attempt(self.books, each) for each in readings)
            if found := [each for each in tried if not each.breaks]:
                return found
        return []

    def choose(self, proofs: list[Proof]) -> Proof:
        for narrow in (self._by_rows, self._by_fee):
            proofs = narrow(proofs)
        chosen = self._unsigned(proofs) if self.is_unsigned else self._signed(proofs)
        if self.questions:
            raise Unanswered(*self.questions)
        return chosen

    def _ask(self, column: str, doubt: str) -> None:
        self.questions += ask(column, doubt).questions

    def _by_rows(self, proofs: list[Proof]) -> list[Proof]:
        skipping = [each for each in proofs if each.skipped]
        if len(skipping) in (0, len(proofs)):
            return proofs
        if not (answer := self.answers.get("doubtful_rows")):
            doubt = "may move no money, or may only show the balance at the end of its day"
            self._ask("doubtful_rows", f"Line {skipping[0].skipped[0].line} {doubt}")
        return [each for each in proofs if bool(each.skipped) == (answer == "left-out")]

    def _by_fee(self, proofs: list[Proof]) -> list[Proof]:
        if len({each.reading.adds_fee for each in proofs}) == 1:
            return proofs
        if not (answer := self.answers.get("fee_is")):
            self._ask("fee_is", "The file has fees, and no balance shows how they were charged")
        return [each for each in proofs if each.reading.adds_fee == (answer == "extra")]

    def _signed(self, proofs: list[Proof]) -> Proof:
        """Turning both the amounts and the balance round always runs too, so words must decide."""
        written = next((each for each in proofs if each.reading.sign == 1), None)
        turned = next((each for each in proofs if each.reading.sign == -1), None)
        if not written or not turned:
            return proofs[0]
        column = "balance_is" if self.is_marked else "positive_is"
        if written.reading.is_owed and written.ties:
            for each in (written, turned):
                if self._tally(each).is_borne_out:
                    return each
            if self.is_marked and not self.is_named and not self._tally(turned).doubt:
                return turned
            self._ask(column, "The balance falls with what would be money in")
        elif (not self.is_marked or (written.ties and not self.is_named)) and (
            doubt := self._tally(written).doubt
        ):
            self._ask(column, doubt)
        return written

    def _unsigned(self, proofs: list[Proof]) -> Proof:
        """The balance gives a sign to each row that lies between two balances."""
        chosen, said = proofs[0], self.answers.get("positive_is")
        signs = set(chosen.shown.values()) - {0}
        if said == "out" and signs and proofs[-1].reading.is_owed != chosen.reading.is_owed:
            chosen, signs = proofs[-1], {-each for each in signs}
            if signs != {-1}:
                self._ask("balance_is", "The balance falls with some amounts")
        untested = [x for x in chosen.untested if x.amount and x.role in (None, "memo")]
        is_told = "balance_is" in self.answers and signs
        if signs - {-1 if said == "out" else 1}:
            if not is_told and said != "out" and (doubt := self._tally(chosen).doubt):
                self._ask("balance_is", doubt)
            return self._from_opening(chosen, untested)
        if said:
            chosen.shown |= {each.row: -1 for each in untested if said == "out"}
        elif len(untested) > (not signs) and not self._say_money_in(untested):
            self._ask("positive_is", f"No amount is negative. {_MARKS}. If not, all go one way")
        elif not is_told and (doubt := self._tally(chosen).doubt):
            self._ask("positive_is", doubt)
        return chosen

    def _from_opening(self, chosen: Proof, untested: list[Line]) -> Proof:
        """Only the balance before the oldest row can show which way that row went."""
        untested = [each for each in untested if not each.role]
        if not untested:
            return chosen
        if len(self.books) == 1 and (given := self.answers.get("balance_before")):
            found = proof.attempt(self.books, chosen.reading, int(Decimal(given) * UNITS))
            if not found.breaks and not any(x.amount and not x.role for x in found.untested):
                return found
        oldest = untested[0]
        cause = f"The amounts have no signs, and no balance shows that of line {oldest.line}."
        if len(untested) > 1 or oldest.balance is None or len(self.books) > 1:
            advice = "Download each account with signed amounts, or with an opening balance."
            raise mismatch(f"{cause} {_MARKS}.", advice)
        step = -1 if chosen.reading.is_owed else 1
        fee = chosen.reading.adds_fee * oldest.fee
        before = (oldest.balance - step * (sign * oldest.amount - fee) for sign in (1, -1))
        choices = tuple(f"{Decimal(each) / UNITS:.4f}".removesuffix("00") for each in before)
        text = f"{cause} What was the balance before that line?"
        self.questions.append(Question(text, "values.balance_before", choices))
        return chosen

    def _say_money_in(self, lines: list[Line]) -> bool:
        return self.words.say_money_in({each.row for each in lines})

    def _tally(self, found: Proof) -> Tally:
        left_out = {each.row for book in self.books for each in book.lines if each.role}
        return self.words.tally(found, left_out)
