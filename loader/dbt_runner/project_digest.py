"""A digest of everything outside the warehouse that can change what dbt builds."""

from __future__ import annotations

import hashlib
import os
import re
from collections.abc import Iterator
from importlib.metadata import version
from pathlib import Path

import yaml

from loader.base import files

# Each setting of dbt_project.yml that names folders, with dbt's default.
_FOLDERS = {
    **{f"{kind}-paths": f"{kind}s" for kind in ("model", "seed", "test", "macro", "snapshot")},
    "function-paths": "functions",
    "packages-install-path": "dbt_packages",
}
_FILES = ("dbt_project.yml", "selectors.yml", ".dbtignore", "profiles.yml", "~/.dbt/profiles.yml")
_PACKAGES = ("bridgehead", "dbt-core", "dbt-duckdb", "duckdb")
_NAMED_VARIABLE = re.compile(rb"""\benv_var\(\s*\\?["']+(\w+)\\?["']+\s*[,)]""")
# These macros read any variable that a model names, and use none for themselves.
_READS_OUR_CODE = "reach.sql"


def of(project: Path) -> str | None:
    """None if reading the files cannot tell, as when a variable's name is computed."""
    if any(re.fullmatch("DBT_(ENGINE_)?PROJECT_DIR", name) for name in os.environ):
        return None
    digest, variables = hashlib.sha256(), {name for name in os.environ if name.startswith("DBT_")}
    try:
        for path in sorted(_files(project)):
            content = path.read_bytes()
            digest.update(f"{path} {len(content)} ".encode(errors="replace") + content)
            named = _NAMED_VARIABLE.findall(content)
            variables.update(name.decode() for name in named)
            is_ours = path.parts[-2:] == ("incremental", _READS_OUR_CODE)
            if len(named) < content.count(b"env_var") and path.suffix != ".md" and not is_ours:
                return None
    except (OSError, ValueError, yaml.YAMLError):  # dbt will say what is wrong.
        return None
    values = [(name, os.environ.get(name)) for name in sorted(variables)]
    digest.update(ascii([values, *map(version, _PACKAGES)]).encode())
    return digest.hexdigest()


def of_each_file(project: Path) -> dict[str, str]:
    """The checksum of each file, by its path in the project. Empty if they cannot all be read."""
    project = project.resolve()
    try:
        own = (path for path in _files(project) if path.is_relative_to(project))
        return {path.relative_to(project).as_posix(): files.sha256(path) for path in own}
    except (OSError, ValueError, yaml.YAMLError):
        return {}


def _files(project: Path) -> Iterator[Path]:
    profiles = (os.environ.get(f"DBT_{engine}PROFILES_DIR") for engine in ("", "ENGINE_"))
    single = [*_FILES, *(f"{folder}/profiles.yml" for folder in profiles if folder)]
    yield from (path for name in single if (path := project / Path(name).expanduser()).is_file())
    for folder in _folders(project):
        # `dbt deps` installs a local package as a link.
        for parent, folders, names in os.walk(project / folder, followlinks=True):
            folders[:] = [name for name in folders if not name.startswith(".")]
            yield from (Path(parent, name) for name in names)


def _folders(project: Path) -> Iterator[str]:
    settings = yaml.safe_load((project / "dbt_project.yml").read_bytes())
    if not isinstance(settings, dict):
        raise ValueError("The project file has no settings.")
    for key, default in _FOLDERS.items():
        given = settings.get(key) or default
        for folder in map(str, given if isinstance(given, list) else [given]):
            if "{" in folder:
                raise ValueError("A folder's name is computed.")
            yield folder
