"""Says why a package's documents cannot be read, and which settings might mend that."""

from collections.abc import Callable
from typing import Any

from loader.base.errors import Code
from loader.pull.documents import values
from loader.pull.documents.candidates import leaves, unused
from loader.pull.documents.description import Description, Gap, Unreadable
from loader.pull.documents.outline import ADDRESS, Account, file_identity
from loader.pull.documents.statements import INVALID
from loader.pull.documents.tree import Node
from loader.pull.documents.vocabulary import FILE, PACKAGE

_SHOWN_KEYS = 40
_EXPECTED: dict[Callable[[str], Any], str] = {
    values.label: "a short name",
    values.export_type: "bootstrap or daily",
    values.version: "a version number",
    values.instant: "a timestamp with its UTC offset",
    values.count: "a whole number",
    values.sha256: "a SHA-256 checksum",
    values.package_link: "a link to the ZIP",
}


def explain(description: Description, gaps: list[Gap]) -> Unreadable:
    """A refusal that lists every gap at once, and the keys that were there."""
    causes = list(dict.fromkeys(map(cause, gaps)))
    keys: dict[str, dict[str, None]] = {}
    for account, node, _ in leaves(description) if any(not gap.said for gap in gaps) else ():
        keys.setdefault(account.document, {})[node.path] = None
    for document, paths in keys.items():
        more = " and more" if len(paths) > _SHOWN_KEYS else ""
        shown = ", ".join(list(paths)[:_SHOWN_KEYS])
        causes.append(f"The {document} has these keys: {shown}{more}.")
    lines = dict.fromkeys(
        " or ".join(
            f'{gap.fact} = "{path}" under [manifest_keys.{document}]'
            for document, path in choices(description, gap)[:3]
        )
        for gap in {(gap.fact, gap.file is None): gap for gap in gaps}.values()
    )
    advice = "`loader inspect` shows what was found where. If Zaui left a fact out, tell them."
    if settings := "; and ".join(filter(None, lines)):
        advice = f"If the key means that, add to loader.toml: {settings}. {advice}"
    refusal = Unreadable(Code.MANIFEST_INVALID, " ".join(causes), advice=advice)
    refusal.gaps = gaps
    return refusal


def cause(gap: Gap) -> str:
    whose = "the package's" if gap.file is None else "a file's"
    fact = f"{whose} {'exportPeriod.end' if gap.fact == 'end' else gap.fact}"
    if gap.file == []:
        return "No manifest was found that lists the package's files by name."
    if not gap.said:
        return f"{fact[0].upper()}{fact[1:]} was not found."
    places = [f"{s.node.path} in the {account.document}" for account, s in gap.said]
    for place, (_, statement) in zip(places, gap.said, strict=True):
        if statement.value is INVALID:
            return f"The value of {place} is not {_EXPECTED.get(_reader(gap), 'text')}."
    if _is_disagreement(gap):
        return f"The documents disagree on {fact}: {' and '.join(places)}."
    return f"There are two readings of {fact}, which differ: {' and '.join(places)}."


def choices(description: Description, gap: Gap) -> list[tuple[str, str]]:
    """The documents and paths that a setting could name. Only a person can choose one."""
    if gap.said:
        found = [] if _is_disagreement(gap) else [(by, s.node) for by, s in gap.said]
    else:
        read = {"url": values.zip_link, "name": values.csv_name}.get(gap.fact) or _reader(gap)
        found = [(by, node) for by, node in unused(description, read) if _is_near(by, node, gap)]
    return list(dict.fromkeys((account.document, node.path) for account, node in found))


def _reader(gap: Gap) -> Callable[[str], Any]:
    return (PACKAGE if gap.file is None else FILE).readers[gap.fact]


def _is_disagreement(gap: Gap) -> bool:
    """Whether each document makes one statement, so that there is nothing to choose within one."""
    return len({id(account) for account, _ in gap.said}) == len(gap.said)


def _is_near(account: Account, node: Node, gap: Gap) -> bool:
    """Whether a value stands where it could be about the file, or the package, that has the gap."""
    above = set(node.lineage())
    if gap.file is None:
        # The manifest inside a ZIP cannot know that ZIP's address.
        can_know = bool(account.base) or gap.fact not in ADDRESS
        return can_know and above.isdisjoint(mention.node for mention in account.files)
    keys = {file_identity(each.key) for each in above if each.key}
    near = (m.node in above or file_identity(m.name or "") in keys for _, m in gap.file)
    return not gap.file or any(near)
