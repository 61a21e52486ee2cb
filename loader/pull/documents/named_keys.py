"""The keys and paths that `[manifest_keys]` in loader.toml gives, as patterns."""

import re

from loader.base.errors import Code, LoaderError
from loader.base.settings import ManifestKeys
from loader.pull.documents.vocabulary import FILE, PACKAGE

# Each fact can be named, and so can the containers that hold several.
_KEYS = sorted(
    {*PACKAGE.readers, *FILE.readers, "packages", "files", "exportPeriod", "metadata"}
    - {"manifestSize"}
)


def patterns(keys: ManifestKeys, document: str) -> dict[str, re.Pattern[str]]:
    """The settings for both documents, and over them those for this one."""
    tables = {name: table for name, table in keys.items() if isinstance(table, dict)}
    shared = {key: paths for key, paths in keys.items() if not isinstance(paths, dict)}
    given = [*shared, *(key for table in tables.values() for key in table)]
    unknown = [key for key in given if key not in _KEYS]
    if unknown := unknown or [name for name in tables if name not in ("index", "manifest")]:
        raise LoaderError(
            Code.USAGE_INVALID,
            f"[manifest_keys] has no key {unknown[0]}.",
            advice=f"Use one of: {', '.join(_KEYS)}. They can stand under [manifest_keys], "
            "[manifest_keys.index] or [manifest_keys.manifest].",
            file="loader.toml",
        )
    return {key: _pattern(paths) for key, paths in (shared | tables.get(document, {})).items()}


def _pattern(paths: str | list[str]) -> re.Pattern[str]:
    """Matches the end of a path whose keys are joined by NUL. A `*` stands for any one key."""
    alternatives = [
        re.escape(re.sub(r"\[[*0-9]*\]", ".*", path).removeprefix("$."))
        .replace(r"\*", "[^\0]*")
        .replace(r"\.", r"(?:\.|\0+)")
        for path in ([paths] if isinstance(paths, str) else paths)
    ]
    return re.compile(f"\0(?:{'|'.join(alternatives)})\\Z")
