"""Gives dbt the rows of Bridgehead's seeds, however a spreadsheet saved them.

dbt imports every installed module whose name starts with `dbt_`, before it parses a project. No
macro or adapter plugin runs that early, and none can read a file on every target. dbt has no hook
for reading seeds, so this module wraps the two functions that do it. Seeds that are not
Bridgehead's are read by dbt as usual. The reading itself is in loader/imports/readers/seeds.py.
"""

from __future__ import annotations

import gc
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from dbt.parser import read_files
from dbt_common.clients import agate_helper
from dbt_common.exceptions import DbtRuntimeError

# The macros that insert the rows. A project without them is not Bridgehead's.
MACROS = "macros/project/seeds.sql"

_load_source_file: Any = read_files.load_seed_source_file
_from_csv: Any = agate_helper.from_csv


def load_seed_source_file(match: Any, project_name: str) -> Any:
    """dbt's own error for a seed that is not UTF-8 is a traceback that names no file."""
    try:
        return _load_source_file(match, project_name)
    except UnicodeDecodeError:
        if not _in_our_project(Path(match.absolute_path)):
            raise
        from loader.imports.readers import seeds

        raise DbtRuntimeError(str(seeds.not_utf8(Path(match.absolute_path)))) from None


def from_csv(abspath: str, text_columns: Any, delimiter: str = ",") -> Any:
    """Let dbt read a tidy copy, so that it treats values such as `null` as it does in any seed."""
    path = Path(abspath)
    if not _in_our_project(path):
        return _from_csv(abspath, text_columns, delimiter)

    from loader.base.errors import LoaderError
    from loader.imports.readers import seeds

    if not seeds.is_ours(path):
        return _from_csv(abspath, text_columns, delimiter)
    with TemporaryDirectory() as folder:
        copy = Path(folder, path.name)
        try:
            columns = seeds.write_tidy_copy(path, copy, text_columns, delimiter)
        except LoaderError as error:
            raise DbtRuntimeError(str(error)) from None
        table = _from_csv(str(copy), columns)
    table.is_tidied = True
    return table


def _in_our_project(seed: Path) -> bool:
    projects = (folder for folder in seed.parents if (folder / "dbt_project.yml").exists())
    return (next(projects, seed.parent) / MACROS).exists()


read_files.load_seed_source_file = load_seed_source_file
agate_helper.from_csv = from_csv

# Reading the parsed project makes many objects and no garbage, so collect less often.
gc.set_threshold(max(gc.get_threshold()[0], 100_000))
