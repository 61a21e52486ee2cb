"""A project folder driven as a user drives it: the `loader` command, real dbt, real DuckDB."""

import contextlib
import json
import os
import shutil
import subprocess
import sys
import threading
from dataclasses import dataclass
from pathlib import Path

import duckdb
from typer.testing import CliRunner

from loader.base import sql
from loader.cli import application
from loader.dbt_runner import dbt
from loader.landing.datasets import DATASETS

ROOT = Path(__file__).parents[2]
BIN = Path(sys.executable).parent


_readers = threading.local()


@contextlib.contextmanager
def _reading(file):
    """Attaches the file to a running DuckDB, since starting a new one takes far longer."""
    if not hasattr(_readers, "duckdb"):
        _readers.duckdb = duckdb.connect(config={"enable_external_file_cache": False})
        _readers.duckdb.execute("set global TimeZone = 'UTC'")
    name = sql.name(file.stem)
    _readers.duckdb.execute(f"attach {sql.text(str(file))} as {name} (read_only)")
    try:
        with _readers.duckdb.cursor() as connection:
            yield connection.execute(f"use {name}")
    finally:
        _readers.duckdb.execute(f"detach {name}")


@dataclass
class Result:
    status: int
    stdout: str
    stderr: str

    @property
    def output(self):
        return self.stdout + self.stderr

    @property
    def json(self):
        return json.loads(self.stdout)

    def ok(self):
        assert self.status == 0, self.output[-3000:]
        return self


class Product:
    def __init__(self, folder):
        self.folder, self.data = folder, folder / "data"
        folder.mkdir(parents=True, exist_ok=True)

    def copy(self, folder):
        shutil.copytree(self.folder, folder)
        return Product(folder)

    def configure(self, toml):
        (self.folder / "loader.toml").write_text(toml)

    def loader(self, *arguments, env=None, input=None):
        """In this process, which is quick. Use `run` or `start` where the process matters."""
        with contextlib.chdir(self.folder):
            done = CliRunner().invoke(
                application(str(arguments[0])), list(map(str, arguments)), env=env, input=input
            )
        return Result(done.exit_code, done.stdout, done.stderr)

    def start(self, program, *arguments, env=None, **options):
        return subprocess.Popen(
            [str(BIN / program), *map(str, arguments)],
            cwd=self.folder,
            env=os.environ | (env or {}),
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            **options,
        )

    def run(self, program, *arguments, env=None, **options):
        process = self.start(program, *arguments, env=env, **options)
        stdout, stderr = process.communicate(timeout=500)
        return Result(process.returncode, stdout, stderr)

    def pull(self, feed, *options):
        """Publish the whole feed and pull it, expecting success."""
        return self.loader("pull", "--source", feed.publish(), *options).ok()

    def dbt(self, *arguments, env=None):
        """Started as `loader run` starts it. Everything that dbt prints is in `stdout`."""
        arguments = ["--no-use-colors", *map(str, arguments)]
        with dbt._process(self.folder, os.environ | (env or {})) as command:
            return Result(*command(arguments, {}), "")

    def build(self, *options, env=None):
        return self.dbt("build", *options, env=env).ok()

    def select_by_default(self, model):
        """Make a plain `dbt build`, as `loader run` starts it, build only this model or seed."""
        selector = {"name": "only", "default": True, "definition": model}
        (self.folder / "selectors.yml").write_text(json.dumps({"selectors": [selector]}))

    def ignore_models_after_core(self):
        """For tests that make dbt parse the whole project again, which is then far quicker."""
        ignored = self.folder / "dbt_packages/bridgehead/.dbtignore"
        ignored.write_text("models/inputs/\nmodels/intermediate/\nmodels/marts/\n")

    def statuses(self):
        """Each node's status in the last dbt command, by name."""
        results = json.loads((self.folder / "target/run_results.json").read_text())["results"]
        return {result["unique_id"].split(".")[2]: result["status"] for result in results}

    def query(self, sql, *parameters, file="warehouse.duckdb"):
        with _reading(self.data / file) as connection:
            return connection.execute(sql, parameters).fetchall()

    def execute(self, sql):
        with duckdb.connect(str(self.data / "warehouse.duckdb")) as connection:
            connection.execute(sql)

    def tables(self, *schemas, file="warehouse.duckdb"):
        """Every row of every table in the schemas, for comparing whole states."""
        with _reading(self.data / file) as connection:
            names = connection.execute(
                "select table_schema || '.' || table_name from information_schema.tables "
                "where list_contains(?, table_schema)",
                [list(schemas)],
            ).fetchall()
            assert names, f"no tables in {schemas}"
            return {
                name: connection.execute(f"from {name} order by all").fetchall()
                for (name,) in names
            }

    def marts(self):
        """The schemas whose rows depend on the packages alone."""
        query = (
            "select distinct table_schema from information_schema.tables where table_schema in ?"
        )
        return [name for (name,) in self.query(query, ["bi", "finance", "d365"])]

    def leftovers(self):
        """Whatever is in the data folder that does not belong there between commands."""
        kept = {"warehouse.duckdb", "published", "marts.duckdb", "status.json", "alerts.json"}
        kept |= {"writer.lock", "writer.turn.lock", "alerts.lock", ".marts.duckdb.spare"}
        found = [path for path in self.data.rglob("*") if "held" not in path.parts[-2:]]
        return [path.name for path in found if path.name not in kept]

    def landed(self):
        """What a refused package must leave as it was."""
        counts = " + ".join(f"(select count(*) from raw.{name})" for name in DATASETS)
        return self.query(f"select {counts}, (select count(*) from ops.packages)")[0]
