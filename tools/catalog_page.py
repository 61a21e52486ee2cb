"""The manual's catalog page, from the declarations."""

import tomllib
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from loader.imports.scaffolding import describing
from loader.landing import kinds
from loader.landing.kinds import Kind

INTRODUCTION = Path(__file__).with_suffix(".md")
USUAL = f"""\
Each input has a model with its name, such as `inputs.bank_statement`, which your own models can
read. No mart reads it unless its section says what it feeds. A file can have up to
{kinds.USUAL_LIMIT_MB} MB, unless the section gives another limit."""


def text() -> str:
    every = kinds.every(own=None).values()
    overview = [describing.overview(k) | {"input": f"[{k.name}](#{k.name})"} for k in every]
    blocks = [INTRODUCTION.read_text("utf-8").strip(), "## Inputs", USUAL, _table(overview)]
    for kind in every:
        blocks += [f"### {kind.name}", *filter(None, _section(kind))]
    return "\n\n".join(blocks) + "\n"


def _section(kind: Kind) -> Iterator[str]:
    if like := tomllib.loads(kinds.paths()[kind.name].read_text("utf-8")).get("like"):
        yield f"{kind.about} In all else it is like [{like}](#{like})."
        return
    yield from describing.paragraphs(kind, says_usual=False)
    yield _table(describing.columns(kind.columns))
    for name, part in kind.parts.items():
        yield f"`inputs.{kind.identifier(name)}`: {part.about}"
        yield _table(describing.columns(part.columns))


def _table(rows: Sequence[Mapping[str, str]]) -> str:
    lines = [[name.capitalize() for name in rows[0]], ["---"] * len(rows[0])]
    lines += [[cell.replace("|", "\\|") for cell in row.values()] for row in rows]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)
