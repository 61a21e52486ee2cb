"""The user's own files in the project folder, which a backup holds without their secrets."""

from __future__ import annotations

import re
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import tomli_w

from loader.base import settings
from loader.dbt_runner import folder, installing

# profiles.yml is left out, since it is where dbt keeps passwords.
PARTS = (
    *("loader.toml", "dbt_project.yml", "packages.yml", "selectors.yml"),
    *("seeds", "inputs", "models", "macros", "snapshots", "tests", "analyses"),
)
FOLDER = "project"
LOCATION = rf"^{FOLDER}/({'|'.join(map(re.escape, PARTS))})(/[^./\\:][^/\\:]*)*\Z"
# A file from the backup gets this ending where the project has an edited file of its name.
_ASIDE = ".from-backup"
_PLAIN_LOCATION = re.compile(r"(s3://|sftp://[^:/@]+@)[^?@]*")
_VARIABLE = re.compile(r"\$\{\w+\}")
_LOGIN = re.compile(rb"(?<=://)[^/@\s{}]+@")
_LOGIN_WITH_PASSWORD = re.compile(rb"(?<=://)[^/@:\s]*:[^/@\s]*@")


def read(project: Path) -> dict[str, bytes]:
    """The files by their names in the backup. Those that `loader init` writes are left out."""
    found = folder.read_files(project, PARTS) if _is_project(project) else {}
    for name, content in installing.starter_files().items():
        if found.get(name) == content and name.parts[0] != "seeds":
            del found[name]
    if settings.FILE in found:
        found[settings.FILE] = _without_secrets(found[settings.FILE])
    if (packages := Path("packages.yml")) in found:
        found[packages] = _LOGIN.sub(b"", found[packages])
    named = {f"{FOLDER}/{name.as_posix()}": content for name, content in found.items()}
    return {name: content for name, content in named.items() if re.match(LOCATION, name)}


def restore(saved: Path, project: Path) -> Iterator[str]:
    """Put the saved files into a new project, and yield warnings. No edited file is replaced."""
    found, starters = folder.read_files(saved, PARTS), installing.starter_files()
    if not found:
        return
    if all(_is_incidental(path) for path in project.iterdir()):
        installing.init(project)
    if not _is_project(project):
        yield (
            "The backup's seeds, settings and inputs were not restored, since this is no project "
            "folder. To get them, restore in an empty folder."
        )
        return
    for name, content in sorted(found.items()):
        path = project / name
        present = path.read_bytes() if path.exists() else None
        if present and name == settings.FILE:
            present = present if present == starters[name] else _without_secrets(present)
        if present not in (None, content, starters.get(name)):
            path = path.with_name(path.name + _ASIDE)
            yield f"{name.as_posix()} differs from the backup's, which is now in {path.name}."
        if present != content:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)


def _is_project(project: Path) -> bool:
    return folder.is_ours(project) or (project / settings.FILE).exists()


def _is_incidental(path: Path) -> bool:
    """Whether a folder that holds this may still count as empty."""
    is_data = path.resolve() == settings.data_dir().resolve()
    return is_data or path.name.startswith(".") or path.suffix in (".zip", ".age")


def _without_secrets(content: bytes) -> bytes:
    """Replace each address that may hold a token with a variable. Comments are dropped too."""
    if b"://" not in content:
        return content
    config: dict[str, Any] = tomllib.loads(content.decode("utf-8-sig"))
    for section in ("sources", "inboxes"):
        for name, own in config.get(section, {}).items():
            location = own.get("location", "")
            if "://" in location and not _PLAIN_LOCATION.fullmatch(location):
                del own["location"]
                own["location_env"] = re.sub(r"[^A-Z0-9]", "_", f"{name}_location".upper())
    for addresses in (
        config.get("alerts", {}).get("urls", []),
        *config.get("imports", {}).get("owners", {}).values(),
    ):
        addresses[:] = [each if _VARIABLE.fullmatch(each) else "${ALERT_URL}" for each in addresses]
    return _LOGIN_WITH_PASSWORD.sub(b"", tomli_w.dumps(config).encode())
