"""Shows how a source's documents are understood: their keys, and never their values."""

from dataclasses import dataclass, field
from pathlib import Path

from loader.base import scratch
from loader.base.errors import LoaderError
from loader.base.settings import Settings, SourceSettings
from loader.pull.chain import Position
from loader.pull.documents import candidates, refusal
from loader.pull.documents.description import Unreadable
from loader.pull.held.holding import Holding
from loader.pull.sources import Offer, Source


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
    found = Inspection()
    with scratch.throwaway(folder) as downloads:
        source = Source(chosen, settings, downloads)
        source.read_index()
        offers = Holding(name, source, folder).offers(Position())
        if source.error and not offers:
            raise source.error
        for offer in offers:
            _add(found, offer, _refusal(source, offer))
            source.release(offer)
    if source.error:
        found.problems[source.error.cause] = 0
    return found


def _refusal(source: Source, offer: Offer) -> LoaderError | None:
    try:
        if not offer.error:
            source.manifest(offer)
    except LoaderError as error:
        return error
    return offer.error


def _add(found: Inspection, offer: Offer, error: LoaderError | None) -> None:
    found.package_count += 1
    found.understood_count += not error
    for account, node, facts in candidates.leaves(offer.description, only_decisive=True):
        key = found.keys.setdefault(account.document, {}).setdefault(node.path, Key())
        key.kinds.add(node.kind)
        key.facts |= facts
    gaps = error.gaps if isinstance(error, Unreadable) else []
    for cause in dict.fromkeys(map(refusal.cause, gaps)) or ([error.cause] if error else []):
        found.problems[cause] = found.problems.get(cause, 0) + 1
    for gap in gaps:
        for document, path in refusal.choices(offer.description, gap):
            paths = found.choices.setdefault(document, {}).setdefault(gap.fact, [])
            if path not in paths:
                paths.append(path)
