"""Installs the wheel in a new environment, and uses it as someone with no checkout would."""

import os
import sys
import tempfile
import venv
from pathlib import Path

from tools import processes

ROOT = Path(__file__).parents[1]
OWN_MODEL = "select count(*) as bookings from {{ ref('fct_bookings') }}\n"
OWN_PYTHON_MODEL = 'def model(dbt, session):\n    return dbt.ref("mine")\n'
COUNT = (
    "import duckdb; print(duckdb.connect('data/warehouse.duckdb').execute('from again').fetchone())"
)


def check(work: Path) -> None:
    programs = work / "venv" / ("Scripts" if os.name == "nt" else "bin")
    # PYTHONPATH could bring the checkout back in, and hide a file that the wheel lacks.
    os.environ.pop("PYTHONPATH", None)

    def run(program: str, *arguments: str | Path, cwd: Path = work) -> str:
        return processes.run(cwd, programs / program, *arguments)

    processes.run(work, sys.executable, "-m", "build", "--outdir", work / "dist", ROOT)
    venv.create(work / "venv", with_pip=True)
    [wheel] = (work / "dist").glob("*.whl")
    run("pip", "install", "--constraint", ROOT / "constraints.txt", wheel)

    project = work / "project"
    run("loader", "demo", "--bookings", "200", "--nights", "0", "--feed-only")
    run("loader", "init", project)
    (project / "models/mine.sql").write_text(OWN_MODEL)
    (project / "models/again.py").write_text(OWN_PYTHON_MODEL)
    run("loader", "init", project)
    run("loader", "pull", "--source", work / "demo/feed", cwd=project)
    run("dbt", "build", cwd=project)
    if (counted := run("python", "-c", COUNT, cwd=project).strip()) != "(200,)":
        sys.exit(f"The user's own models counted {counted}, not 200 bookings.")
    print("wheel: init, pull and build work outside the checkout")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        check(Path(folder))
