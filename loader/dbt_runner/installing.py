"""`loader init`: writes Bridgehead's dbt package and starter files into a project folder."""

from __future__ import annotations

import hashlib
import re
import shutil
from collections.abc import Iterable
from pathlib import Path

from loader.base import progress
from loader.base.errors import Code, LoaderError
from loader.dbt_runner import folder
from loader.dbt_runner.folder import INSTALLED, PACKAGE_PARTS, ROOT_MACROS, VENDORED

HERE = Path(__file__).parent
OWNED_PARTS = ("profiles.yml", "seeds", *ROOT_MACROS)
# The SHA-256 of each macro file that a release copied into users' projects. A file that still has
# one of these is unedited, and safe to replace. Add to this when you change a released root macro.
RELEASED_MACROS = {
    "macros/generate_schema_name.sql": {
        "23480abe0b80cc0d9127c0e1ac9113b0f72f62ff5431ea200c215f0be5ac82f0"  # 0.1.0 and 0.2.0
    },
    "macros/materializations/overrides.sql": {
        "ed226dfa002447c70be0455dda7daa10013dce69e6c5e4eb48f93ff733a2f553"  # 0.2.0
    },
    "macros/materializations/spark_overrides.sql": {
        "6d91e64f71eb5b6d897f553d2bca0401a3b45d212187757e5fed12d17b1420fb"  # 0.2.0
    },
}
_MACRO = re.compile(rb"{%-?\s*macro\s+(\w+)")


def init(project: Path) -> list[Path]:
    """Update the package and any unedited macros, and add the user's files that are missing.

    Returns the paths that were written.
    """
    if (project / "dbt_project.yml").exists() and not folder.is_ours(project):
        raise LoaderError(
            Code.USAGE_INVALID,
            f"{project} already holds another dbt project.",
            advice="Choose a new folder, then move your models into it.",
        )
    owned = starter_files()
    for name in _outdated_macros(project):
        (project / name).unlink()
        if name not in owned:
            progress.say(f"Removed {name.as_posix()}, which Bridgehead no longer needs.")
    added = _missing(project, owned)
    _write(project, {name: owned[name] for name in added})
    package = folder.shipped(PACKAGE_PARTS)
    for place in (VENDORED, INSTALLED):
        if folder.read_files(project / place, PACKAGE_PARTS) != package:
            # dbt's partial parsing fails for good when a model's description moves to another file.
            (project / "target/partial_parse.msgpack").unlink(missing_ok=True)
            shutil.rmtree(project / place, ignore_errors=True)
            _write(project / place, package)
            added.append(place)
    for name in map(Path, RELEASED_MACROS):
        if (project / name).exists() and name not in owned:
            progress.say(
                f"Bridgehead no longer needs {name.as_posix()}, but kept it because you have "
                "edited it. Move your own changes out of it, then delete it."
            )
    return added


def starter_files() -> dict[Path, bytes]:
    """The user's own files, as a new project has them."""
    owned = folder.read_files(HERE / "template", ("",)) | folder.shipped(OWNED_PARTS)
    owned[Path(".gitignore")] = owned.pop(Path("gitignore"))
    return owned


def update(project: Path) -> None:
    """Run `init` if the package or a macro is out of date, but not for a deleted seed alone."""
    if (
        folder.read_files(project / INSTALLED, PACKAGE_PARTS) != folder.shipped(PACKAGE_PARTS)
        or _outdated_macros(project)
        or _missing(project, folder.shipped(ROOT_MACROS))
    ):
        init(project)
        progress.say(f"Updated Bridgehead's models in {INSTALLED}.")


def _missing(project: Path, owned: dict[Path, bytes]) -> list[Path]:
    """Leaves out a file whose macros the user defines elsewhere, since dbt refuses duplicates."""
    defined = _macro_names(folder.read_files(project, ("macros",)).values())
    absent = {name: _macro_names([owned[name]]) for name in owned if not (project / name).exists()}
    return sorted(name for name, macros in absent.items() if not macros or macros - defined)


def _outdated_macros(project: Path) -> list[Path]:
    """The user's unedited copies of released macros that have since changed or been withdrawn."""
    names = tuple(RELEASED_MACROS)
    current = {name: _digest(content) for name, content in folder.shipped(names).items()}
    return [
        name
        for name, content in folder.read_files(project, names).items()
        if _digest(content) in RELEASED_MACROS[name.as_posix()] - {current.get(name)}
    ]


def _digest(content: bytes) -> str:
    """Ignores the style of line endings, which git changes on Windows."""
    return hashlib.sha256(content.replace(b"\r\n", b"\n")).hexdigest()


def _macro_names(files: Iterable[bytes]) -> set[bytes]:
    return {name for content in files for name in _MACRO.findall(content)}


def _write(root: Path, files: dict[Path, bytes]) -> None:
    for name, content in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_bytes(content)
