"""Shows how a source's documents are understood: their keys, and never their values."""

from __future__ import annotations

from dataclasses import dataclass, field
from pathlib import Path

from loader.base import scratch
from loader.base.errors import LoaderError
from loader.base.settings import Settings, SourceSettings
from loader.pull import holding
from loader.pull.chain import Position
from loader.pull.documents.description import Unreadable
from loader.pull.sources import Entry, Source


@dataclass
class Key:
    # The kinds of value that it holds, such as text or null, and the facts that it gives.
    kinds: set[str] = field(default_factory=set)
    facts: set[str] = field(default_factory=set)


@dataclass
class Inspection:
    package_count: int = 0
    understood_count: int = 0
    # By document and path, over all the packages.
    keys: dict[str, dict[str, Key]] = field(default_factory=dict)
    # Each problem, with the number of packages that have it.
    problems: dict[str, int] = field(default_factory=dict)
    # By document and fact, the paths that a setting could name.
    choices: dict[str, dict[str, list[str]]] = field(default_factory=dict)


def inspect(name: str, chosen: SourceSettings, settings: Settings, folder: Path) -> Inspection:
    """Read the index and the manifest of every package, kept ones too. Nothing is loaded."""
    found, offer = Inspection(), holding.Offer(name, folder)
    with scratch.throwaway(folder) as downloads:
        source = Source(chosen, settings, downloads)
        offer.read(source, Position())
        if offer.unusable and not offer.entries:
            raise offer.unusable
        for entry in offer.entries:
            _add(found, entry, _refusal(source, entry))
            source.release(entry)
    if offer.unusable and not any(entry.error for entry in offer.entries):
        found.problems[offer.unusable.cause] = 0
    return found


def _refusal(source: Source, entry: Entry) -> LoaderError | None:
    try:
        if not entry.error:
            source.manifest(entry)
    except LoaderError as error:
        return error
    return entry.error


def _add(found: Inspection, entry: Entry, refusal: LoaderError | None) -> None:
    found.package_count += 1
    found.understood_count += not refusal
    for account, node, facts in entry.description.leaves(only_decisive=True):
        key = found.keys.setdefault(account.document, {}).setdefault(node.path, Key())
        key.kinds.add(node.kind)
        key.facts |= facts
    problems = refusal.problems if isinstance(refusal, Unreadable) else []
    causes = [problem.cause for problem in problems] or ([refusal.cause] if refusal else [])
    for cause in dict.fromkeys(causes):
        found.problems[cause] = found.problems.get(cause, 0) + 1
    for problem in problems:
        for document, path in problem.choices:
            paths = found.choices.setdefault(document, {}).setdefault(problem.fact, [])
            paths += [path] * (path not in paths)
