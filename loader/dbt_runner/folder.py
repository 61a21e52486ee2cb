"""A user's project folder. Bridgehead's models are a dbt package in it; the rest is theirs."""

from pathlib import Path

from loader.base.files import SHIPPED

PACKAGE_PARTS = ("dbt_project.yml", "macros", "models", "tests/dbt")
# dbt takes these macros only from the root project, so they are copied among the user's own.
ROOT_MACROS = ("macros/generate_schema_name.sql", "macros/project")
# packages.yml points at the first, so that `dbt deps` for other packages keeps ours.
VENDORED, INSTALLED = Path(".bridgehead"), Path("dbt_packages/bridgehead")


def keep_current(project: Path) -> None:
    """After an upgrade, update the project's models, which must match the loader."""
    if is_ours(project) and (
        read_files(project / INSTALLED, PACKAGE_PARTS) != shipped(PACKAGE_PARTS)
        # Release 0.2.0 also copied macros into macros/materializations.
        or read_files(project, (*ROOT_MACROS, "macros/materializations")) != shipped(ROOT_MACROS)
    ):
        from loader.dbt_runner import installing

        installing.update(project)


def is_ours(project: Path) -> bool:
    found = read_files(project, ("dbt_project.yml", "packages.yml"))
    return len(found) == 2 and VENDORED.name.encode() in found[Path("packages.yml")]


def shipped(parts: tuple[str, ...]) -> dict[Path, bytes]:
    return read_files(SHIPPED, parts)


def read_files(root: Path, parts: tuple[str, ...]) -> dict[Path, bytes]:
    found = (path for part in parts for path in (root / part, *(root / part).rglob("*")))
    return {path.relative_to(root): path.read_bytes() for path in found if path.is_file()}
