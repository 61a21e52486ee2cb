"""Writes the dbt files and the page that follow from the declarations: `make generate`."""

import json
from pathlib import Path

import duckdb

from loader.imports.scaffolding import dbt_files
from loader.imports.scaffolding.dbt_files import Yaml
from loader.landing import kinds
from loader.landing.datasets import DATASETS
from loader.landing.declaration import Column, Dataset, snake_case
from loader.outputs.lake import parquet_files
from loader.warehouse import database
from tools import catalog_page

ROOT = Path(__file__).parents[1]
NOTICE = "Generated from loader/landing/datasets.toml by `make generate`."
STAGING = """\
-- One row per row of {name}.csv in any package, typed.
-- {notice}
select
    {columns}
from {{{{ source('databridge', '{name}') }}}} as sent
inner join {{{{ ref('stg_packages') }}}} as packages on sent._load_id = packages.load_id
"""
LAKE_COLUMNS = """\
{#
The `ops` tables that a lake carries, with their types in Spark.
What an older loader lacks is read as empty.
Generated from loader/warehouse/migrations/ by `make generate`.
#}
{% macro ops_columns() %}
    {{ return(COLUMNS) }}
{% endmacro %}
"""


def files() -> dict[Path, str]:
    staging, core = ROOT / "models/staging/databridge", ROOT / "models/core"
    written = {staging / "_sources.yml": _dump({"sources": [_source()]})}
    for dataset in DATASETS.values():
        name = _model(dataset)
        written[staging / f"stg_{name}.sql"] = _staging_sql(dataset)
        written[staging / f"stg_{name}.yml"] = _dump({"models": [_staging_model(dataset)]})
        written[core / f"{name}.yml"] = _dump({"models": [_core_model(dataset)]})
    for kind in kinds.every(own=None).values():
        notice = f"Generated from loader/landing/catalog/{kind.name}.toml by `make generate`."
        for name, text in dbt_files.files(kind, notice).items():
            written[ROOT / "models/inputs" / name] = text
    written[ROOT / "macros/spark/ops_columns.sql"] = _lake_columns()
    return written | {ROOT / "docs/catalog.md": catalog_page.text()}


def _lake_columns() -> str:
    with duckdb.connect() as connection:
        database.migrate(connection)
        columns = json.dumps(parquet_files.ops_columns(connection), indent=4)
    return LAKE_COLUMNS.replace("COLUMNS", columns.replace("\n", "\n    "))


def _model(dataset: Dataset) -> str:
    return dataset.model or dataset.name


def _own_columns(dataset: Dataset) -> dict[str, Column]:
    """`organization_id` comes from the package log. The loader checked that the file agrees."""
    return {name: column for name, column in dataset.columns.items() if name != "organizationId"}


def _staging_sql(dataset: Dataset) -> str:
    plain, cast = ["packages.organization_id"], []
    for header, column in _own_columns(dataset).items():
        kind, value = column.logical_type.sql_type, f"sent.{header}"
        argument = f"'{value}'"
        if column.logical_type.allows_zero_date:
            argument = f"unless_zero_date({argument})"
            value = f"{{{{ {argument} }}}}"
        if kind in ("instant", "time"):
            value = f"{{{{ as_{kind}({argument}) }}}}"
        elif kind != "string":
            value = f"cast({value} as {kind})"
        is_renamed = value != f"sent.{snake_case(header)}"
        cast.append(f"{value} as {snake_case(header)}" if is_renamed else value)
    provenance = ["sent._load_id", "packages.package_id as _package_id", "sent._row"]
    columns = ",\n    ".join(plain + cast + provenance)
    return STAGING.format(name=dataset.name, notice=NOTICE, columns=columns)


def _shared(name: str, block: str) -> Yaml:
    return {"name": name, "description": f'{{{{ doc("{block}") }}}}'}


def _source() -> Yaml:
    return {
        "name": "databridge",
        "schema": "raw",
        "description": "Every row of every committed package, as the text that was sent.",
        "loader": "loader pull",
        "config": {
            # A quiet night sends no rows and is still fresh, so the oldest cursor decides.
            "loaded_at_query": "select min(cursor_at) from ops.cursors",
            "freshness": {
                "warn_after": {"count": 36, "period": "hour"},
                "error_after": {"count": 3, "period": "day"},
            },
        },
        "tables": [
            {
                "name": dataset.name,
                "description": f"`{dataset.name}.csv`. {dataset.about}",
                "data_tests": [
                    {"matches_package_log": {"name": f"raw_{dataset.name}_matches_package_log"}}
                ],
                "columns": [
                    *(dbt_files.column(*column) for column in dataset.columns.items()),
                    _shared("_load_id", "load_id"),
                    _shared("_row", "file_row"),
                ],
            }
            for dataset in DATASETS.values()
        ],
    }


def _model_columns(dataset: Dataset, tested: bool) -> list[Yaml]:
    columns = [_shared("organization_id", "organization_id")]
    for header, column in _own_columns(dataset).items():
        columns.append(dbt_files.column(snake_case(header), column))
        if tested and column.refers_to:
            referred = DATASETS[column.refers_to]
            arguments = {"to": f"ref('{_model(referred)}')", "field": snake_case(referred.key[0])}
            name = f"{_model(dataset)}_find_their_{_model(referred)}"
            test = {"name": name, "arguments": arguments, "config": {"severity": "warn"}}
            columns[-1]["data_tests"] = [{"refers_to": test}]
    provenance = {"_load_id": "load_id", "_package_id": "package_id", "_row": "file_row"}
    return columns + [_shared(name, block) for name, block in provenance.items()]


def _staging_model(dataset: Dataset) -> Yaml:
    return {
        "name": f"stg_{_model(dataset)}",
        "description": f"Every version of every row of `{dataset.name}.csv`, typed and renamed.",
        "columns": _model_columns(dataset, tested=False),
    }


def _core_model(dataset: Dataset) -> Yaml:
    name = _model(dataset)
    if dataset.parent:
        grain = "One row per row of each booking's latest set."
        arguments = {"staged": f"ref('stg_{name}')", "dataset": dataset.name}
        test: Yaml = {
            "holds_latest_sets": {"name": f"{name}_holds_latest_sets", "arguments": arguments}
        }
    else:
        key = list(dict.fromkeys(["organization_id", *map(snake_case, dataset.key)]))
        grain = f"One row per {' and '.join(f'`{part}`' for part in key)}, as last sent."
        test = {"one_row_per": {"name": f"{name}_has_one_row_per_key", "arguments": {"key": key}}}
    return {
        "name": name,
        "description": f"{dataset.about} {grain}",
        "data_tests": [test],
        "columns": _model_columns(dataset, tested=True),
    }


def _dump(document: Yaml) -> str:
    return dbt_files.dumped(document, NOTICE)


if __name__ == "__main__":
    for path, content in files().items():
        path.write_text(content, "utf-8", newline="\n")
