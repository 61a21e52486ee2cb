"""Runs one `loader import`, and at a terminal asks whatever its files leave open.

The warehouse is closed while a question waits, so that nobody holds up a night by walking away.
"""

from __future__ import annotations

import sys
from dataclasses import dataclass, field
from itertools import groupby
from pathlib import Path

import typer

from loader.base import settings
from loader.base.errors import Code, LoaderError, printable
from loader.base.layout import Layout
from loader.base.progress import say
from loader.base.settings import Settings
from loader.cli import import_views
from loader.imports import jobs, questions
from loader.imports.assisting import recognition
from loader.imports.assisting.sample import short
from loader.imports.pipeline import Outcome, Person, Request
from loader.imports.questions import Question, Unanswered
from loader.landing import kinds
from loader.landing.kinds import Kind


def has_terminal() -> bool:
    return sys.stdin.isatty() and sys.stderr.isatty()


class _Paused(Exception):
    def __init__(self, outcome: Outcome, held: Unanswered) -> None:
        self.outcome, self.held = outcome, held


@dataclass
class Command:
    config: Settings
    organization: str | None
    person: Person
    as_json: bool
    outcomes: list[Outcome] = field(default_factory=list)

    def sort_by_kind(self, names: list[str], given: Layout) -> list[tuple[Kind, list[Path]]]:
        """Group consecutive files of the same input. The first name may be the input itself."""
        first = names[0]
        is_kind = first.lower().replace("_", "-") in kinds.paths() or not (
            Path(first).is_file() or Path(first).suffix
        )
        kind, files = kinds.named(first) if is_kind else None, [*map(Path, names[is_kind:])]
        for path in files:
            if not path.is_file():
                raise LoaderError(Code.USAGE_INVALID, "There is no such file.", file=str(path))
        if not files:
            raise LoaderError(Code.USAGE_INVALID, "Name the files to import, after the input.")
        if kind:
            return [(kind, files)]
        found = recognition.of_files(files, given, self.config, settings.data_dir())
        chosen = dict(zip(files, map(self._chosen, files, found), strict=True))
        return [(kinds.named(name), [*paths]) for name, paths in groupby(files, chosen.__getitem__)]

    def run(self, request: Request, files: list[Path]) -> None:
        """Import the files. After each answer, start that file again, or the whole dry run."""
        is_one_by_one = self.person.is_present and not request.dry_run
        for batch in [[path] for path in files] if is_one_by_one else [files]:
            shown = len(self.outcomes)
            while paused := self._attempt(request, batch, len(self.outcomes) - shown):
                checksum = str(paused.outcome.run.sha256)
                said = self.person.said.get(checksum, Layout())
                self.person.said[checksum] = said.under(_ask(paused.outcome, paused.held))

    def _attempt(self, request: Request, files: list[Path], skipped: int) -> _Paused | None:
        def show(outcome: Outcome) -> None:
            nonlocal skipped
            if self.person.is_present and isinstance(outcome.error, Unanswered):
                raise _Paused(outcome, outcome.error)
            if (skipped := skipped - 1) < 0:
                self.outcomes.append(outcome)
                import_views.show_outcome(outcome, request.dry_run, self.as_json)

        try:
            jobs.run(request, files, self.organization, self.config, settings.data_dir(), show)
        except _Paused as paused:
            return paused
        return None

    def _chosen(self, path: Path, likely: recognition.Likely) -> str:
        if likely.is_certain:
            say(f"{path.name} is read as {likely.names[0]}.")
            return likely.names[0]
        if likely.names and self.person.is_present:
            say(f"Which input is {path.name}?")
            return _prompt(Question("", "kind", likely.names, takes_any=True))
        cause, advice = "The file looks like no input.", "Name one from `loader catalog`."
        if likely.names:
            cause = f"The file's input is not certain. It may be: {', '.join(likely.names)}."
            advice = f"Name the input, as in `loader import {likely.names[0]} FILE`."
        raise LoaderError(Code.USAGE_INVALID, cause, advice=advice, file=path.name)


def _ask(outcome: Outcome, held: Unanswered) -> Layout:
    """Ask the questions. Stop after an unexpected answer, which may change the later ones."""
    say(f"{outcome.path.name} needs an answer before it can go in.")
    if outcome.sample and any(each.setting.startswith("columns.") for each in held.questions):
        _show("Its columns are:", outcome.sample.described())
    likeliest = " ".join(each.options[0] for each in held.questions if each.choices)
    rows = [{name: short(value) for name, value in row.items()} for row in outcome.first_rows]
    _show(f"With {likeliest or 'no answer'}, its first rows would be:", rows)
    answers = Layout()
    for question in held.questions:
        say(question.text)
        answer = _prompt(question)
        answers = answers.under(question.answered(answer))
        if question.choices and answer != question.choices[0]:
            break
    say(f"That is the same as adding {questions.options(answers)}.")
    return answers


def _prompt(question: Question) -> str:
    """Ask until the answer is valid. Only a column has a default, since its values are shown."""
    choices, is_column = question.choices, question.setting.startswith("columns.")
    listed = ", ".join(choices) + ", or another" * question.takes_any
    label = "  Its number, or none" if is_column else f"  One of {listed}" if choices else "  Value"
    while True:
        answer = str(typer.prompt(printable(label), choices[0] if is_column else None, err=True))
        known = {choice.lower(): choice for choice in choices}.get(answer.strip().lower())
        if known or (question.takes_any and answer.strip()):
            return known or answer.strip()


def _show(title: str, rows: list[dict[str, str]]) -> None:
    if rows:
        say(title)
        import_views.table(rows, "", sys.stderr)
        say("")
