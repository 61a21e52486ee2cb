"""A user's project folder. Bridgehead's models are a dbt package in it; the rest is theirs."""

from __future__ import annotations

import re
import shutil
from pathlib import Path

from loader import progress
from loader.errors import Code, LoaderError

HERE = Path(__file__).parent
# A wheel carries the dbt project beside this file. In a checkout, it is the checkout.
SHIPPED = HERE / "dbt" if (HERE / "dbt").is_dir() else HERE.parents[1]
PACKAGE_PARTS = ("dbt_project.yml", "macros", "models", "tests/dbt")
OWNED_PARTS = ("profiles.yml", "seeds", "macros/generate_schema_name.sql")
OVERRIDES = Path("macros/materializations/overrides.sql")
SPARK_OVERRIDES = Path("macros/materializations/spark_overrides.sql")
_SPARK = rb"\s*adapter\s*=\s*.spark"
# packages.yml points at the first, so that `dbt deps` for other packages keeps ours.
VENDORED, INSTALLED = Path(".bridgehead"), Path("dbt_packages/bridgehead")


def init(project: Path) -> list[Path]:
    """Bring the package up to date, and add those of the user's files that are missing."""
    if (project / "dbt_project.yml").exists() and not _is_ours(project):
        raise LoaderError(
            Code.USAGE_INVALID,
            f"{project} already holds another dbt project.",
            advice="Choose a new folder, then move your models into it.",
        )
    owned = _files(HERE / "template", ("",)) | _files(SHIPPED, OWNED_PARTS)
    owned[Path(".gitignore")] = owned.pop(Path("gitignore"))
    for file, adapter in ((OVERRIDES, b"(?!%s)" % _SPARK), (SPARK_OVERRIDES, _SPARK)):
        if not _has_materializations(project, adapter):
            owned[file] = (SHIPPED / file).read_bytes()
    added = [name for name in sorted(owned) if not (project / name).exists()]
    _write(project, {name: owned[name] for name in added})
    package = _files(SHIPPED, PACKAGE_PARTS)
    for place in (VENDORED, INSTALLED):
        if _files(project / place, PACKAGE_PARTS) != package:
            shutil.rmtree(project / place, ignore_errors=True)
            _write(project / place, package)
            added.append(place)
    return added


def keep_current(project: Path) -> None:
    """After an upgrade, the models must match the loader that feeds them."""
    is_project = (project / "dbt_project.yml").exists() and _is_ours(project)
    if is_project and _files(project / INSTALLED, PACKAGE_PARTS) != _files(SHIPPED, PACKAGE_PARTS):
        init(project)
        progress.say(f"Updated Bridgehead's models in {INSTALLED}.")


def _is_ours(project: Path) -> bool:
    packages = project / "packages.yml"
    return packages.exists() and VENDORED.name.encode() in packages.read_bytes()


def _has_materializations(project: Path, adapter: bytes) -> bool:
    """dbt refuses a project that overrides one of its materializations twice."""
    override = re.compile(rb"materialization\s+(view|table|incremental)\s*," + adapter)
    return any(map(override.search, _files(project, ("macros",)).values()))


def _files(root: Path, parts: tuple[str, ...]) -> dict[Path, bytes]:
    found = (path for part in parts for path in (root / part, *(root / part).rglob("*")))
    return {path.relative_to(root): path.read_bytes() for path in found if path.is_file()}


def _write(root: Path, files: dict[Path, bytes]) -> None:
    for name, content in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_bytes(content)
