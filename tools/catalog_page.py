"""The manual's catalog page, from the declarations."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from pathlib import Path

from loader.imports.scaffolding import describing
from loader.landing import kinds

INTRODUCTION = Path(__file__).with_suffix(".md")


def text() -> str:
    every = kinds.every(own=None).values()
    overview = [describing.overview(k) | {"input": f"[{k.name}](#{k.name})"} for k in every]
    blocks = [INTRODUCTION.read_text("utf-8").strip(), "## Inputs", _table(overview)]
    for kind in every:
        blocks += [f"### {kind.name}", *describing.paragraphs(kind)]
        blocks.append(_table(describing.columns(kind.columns)))
        for name, part in kind.parts.items():
            blocks.append(f"`inputs.{kind.identifier(name)}`: {part.about}")
            blocks.append(_table(describing.columns(part.columns)))
    return "\n\n".join(blocks) + "\n"


def _table(rows: Sequence[Mapping[str, str]]) -> str:
    lines = [[name.capitalize() for name in rows[0]], ["---"] * len(rows[0])]
    lines += [[cell.replace("|", "\\|") for cell in row.values()] for row in rows]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)
