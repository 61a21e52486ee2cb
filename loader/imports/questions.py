"""What the loader asks when a file could mean two things. Each answer is a setting of a mapping."""

import re
import shlex
from dataclasses import dataclass, field
from typing import Any

import msgspec

from loader.base.errors import Code, LoaderError, printable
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

    def answer_in(self, layout: Layout) -> str | None:
        setting, _, column = self.setting.partition(".")
        answer: str | None = (
            getattr(layout, setting).get(column) if column else getattr(layout, setting)
        )
        return answer

    @property
    def options(self) -> list[str]:
        """What to add to `loader import`, for each answer."""
        return [_option(self.setting, answer) for answer in self.choices or ["VALUE"]]

    def as_json(self) -> dict[str, Any]:
        said = {"question": self.text, "setting": self.setting, "choices": self.choices}
        return said | {"options": self.options, **self.where}


class Unanswered(LoaderError):
    """The file is held until these are answered. `--accept-mismatch` does not admit it."""

    def __init__(self, *questions: Question) -> None:
        self.questions, (first, *others) = questions, questions
        cause = f"The file has {len(questions)} open questions." if others else first.text
        advice = "Add one option for each." if others else f"Add {' or '.join(first.options)}."
        super().__init__(first.code, cause, advice=advice)
        self.at(**{} if others else first.where)

    def as_json(self) -> dict[str, Any]:
        return super().as_json() | {"questions": [each.as_json() for each in self.questions]}

    def __str__(self) -> str:
        first, *rest = super().__str__().split("\n")
        listed = []
        for number, each in enumerate(self.questions if self.questions[1:] else (), 1):
            place = ", ".join(f"{key} {value}" for key, value in each.where.items())
            listed += [f"  {number}. {each.text}{place and f' See {place}.'}"]
            listed += [f"     {' or '.join(each.options)}"]
        return "\n".join([first, *map(printable, listed), *rest])


def options(layout: Layout) -> str:
    """The options of `loader import` that give these answers."""
    found = []
    for name, value in msgspec.structs.asdict(layout).items():
        if name in _OPTIONS:
            found += [_option(f"{name}.{column}", answer) for column, answer in value.items()]
        elif value:
            found.append(_option(name, value))
    return " ".join(found)


def _option(setting: str, answer: str) -> str:
    name, _, column = setting.partition(".")
    flag = _OPTIONS.get(name, f"--{name.replace('_', '-')}")
    value = f"{column}={answer}" if column else answer
    # Double quotes work in the shells of Windows too.
    is_plain = re.fullmatch(r"[\w=.-]*[ &,][\w=.& ,-]*", value)
    return f'{flag} "{value}"' if is_plain else f"{flag} {shlex.quote(value)}"


def ask_if_found(kind: Kind, check: Check, found: list[tuple[Any, ...]]) -> None:
    """Raise the question of a declaration's check, given the rows that its query returned."""
    if check.asks and found:
        text, *offered = found[0]
        declared = kind.columns[check.asks].choices
        choices = tuple(dict.fromkeys([*(offered[0] if offered else []), *declared]))
        raise Unanswered(Question(text, f"values.{check.asks}", choices, takes_any=not declared))
