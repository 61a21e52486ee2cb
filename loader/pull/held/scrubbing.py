"""Takes the links and tokens out of an index entry or a manifest, so that it can be kept."""

import json
import re

from loader.pull.documents import candidates, values
from loader.pull.documents.description import Description
from loader.pull.documents.outline import Account
from loader.pull.documents.tree import Node, Scalar
from loader.pull.documents.vocabulary import LABELS, words_of

_SECRET_KEY = re.compile("token|secret|sig|auth|pass|credential|key|session", re.IGNORECASE)
_FACTS = (values.count, values.instant, values.version, values.export_type, values.sha256)


def without_secrets(account: Account, description: Description) -> str:
    """The document with this package alone, and only the values that could be one of its facts.

    A link can hold a token, so each is replaced. The keys all stay, for `[manifest_keys]` to name.
    """
    stated = {node: facts for by, node, facts in candidates.leaves(description) if by is account}
    is_id_open = not description.is_certain("packageId")

    def value_of(node: Node) -> Scalar:
        text, facts = node.value, stated.get(node)
        if not isinstance(text, str):
            return text
        if "url" in (facts or ()) or values.zip_link(text):
            return "held.zip"
        if "manifestUrl" in (facts or ()) or values.json_link(text):
            return "held.json"
        if facts:
            return text
        # A label, such as the value of `rel`, says what its neighbours are.
        is_wanted = is_id_open or words_of(node.key or "-") & LABELS
        is_word = is_wanted and re.fullmatch(r"[\w:.-]{1,80}", text)
        is_fact = any(read(text) is not None for read in (*_FACTS, values.csv_name))
        is_secret = any(_SECRET_KEY.search(step.key or "") for step in node.lineage())
        return text if (is_word or is_fact) and not is_secret else None

    def as_json(node: Node) -> str:
        """Written by hand, so that a repeated key stays repeated."""
        if node.is_leaf:
            return json.dumps(value_of(node))
        parts = ", ".join(
            ("" if child.key is None else f"{json.dumps(child.key)}: ") + as_json(child)
            for child in node.children
            if child not in account.others or child in above
        )
        return f"[{parts}]" if node.kind == "list" else f"{{{parts}}}"

    above = list(account.node.lineage())
    return as_json(above[-1])
