"""What the loader asks when a file could mean two things. Each answer is a setting of a mapping."""

import shlex
from dataclasses import dataclass, field
from typing import Any

import msgspec

from loader.base.errors import Code, LoaderError
from loader.base.layout import Layout
from loader.landing.kinds import Check, Kind

_OPTIONS = {"columns": "--column", "values": "--set"}


@dataclass(frozen=True)
class Question:
    # Whole sentences, which quote no value from the file.
    text: str
    # A setting of a mapping, such as `date_order`, `columns.amount` or `values.currency_code`.
    setting: str
    # The answers, likeliest first.
    choices: tuple[str, ...]
    # Whether an answer that is not among the choices can be given.
    takes_any: bool = False
    code: Code = Code.IMPORT_SCHEMA_MISMATCH
    where: dict[str, str | int] = field(default_factory=dict)

    def answered(self, answer: str) -> Layout:
        setting, _, column = self.setting.partition(".")
        given: dict[str, Any] = {setting: {column: answer} if column else answer}
        return msgspec.convert(given, Layout)

    def option(self, answer: str) -> str:
        """What to add to `loader import` for this answer."""
        setting, _, column = self.setting.partition(".")
        name = _OPTIONS.get(setting, f"--{setting.replace('_', '-')}")
        return f"{name} {shlex.quote(f'{column}={answer}' if column else answer)}"


class Unanswered(LoaderError):
    """The file is held until these are answered. `--accept-mismatch` does not admit it."""

    def __init__(self, *questions: Question) -> None:
        self.questions = questions
        options = (" or ".join(map(each.option, each.choices or ["VALUE"])) for each in questions)
        cause = " ".join(each.text for each in questions)
        super().__init__(questions[0].code, cause, advice=f"Add {'; and '.join(options)}.")
        self.at(**questions[0].where)


def ask_if_found(kind: Kind, check: Check, found: list[tuple[Any, ...]]) -> None:
    """Raise the question of a declaration's check, given the rows that its query returned."""
    if check.asks and found:
        text, *offered = found[0]
        declared = kind.columns[check.asks].choices
        choices = tuple(dict.fromkeys([*(offered[0] if offered else []), *declared]))
        raise Unanswered(Question(text, f"values.{check.asks}", choices, takes_any=not declared))
