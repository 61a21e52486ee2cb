"""Installs the wheel in a new environment, and uses it as someone with no checkout would."""

import os
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

ROOT = Path(__file__).parents[1]
OWN_MODEL = "select count(*) as bookings from {{ ref('fct_bookings') }}\n"
OWN_PYTHON_MODEL = 'def model(dbt, session):\n    return dbt.ref("mine")\n'
COUNT = (
    "import duckdb; print(duckdb.connect('data/warehouse.duckdb').execute('from again').fetchone())"
)


def check(work: Path) -> None:
    programs = work / "venv" / ("Scripts" if os.name == "nt" else "bin")
    # PYTHONPATH could bring the checkout back in, and hide a file that the wheel lacks.
    hidden = ("LOADER_", "DBT_", "PYTHONPATH")
    env = {key: value for key, value in os.environ.items() if not key.startswith(hidden)}

    def run(program: str | Path, *arguments: str | Path, cwd: Path = work) -> str:
        done = subprocess.run(
            [programs / program, *arguments], cwd=cwd, env=env, capture_output=True, text=True
        )
        if done.returncode:
            sys.exit(f"{program} {arguments[0]} failed:\n{done.stdout}{done.stderr}")
        return done.stdout

    run(Path(sys.executable), "-m", "build", "--outdir", work / "dist", ROOT)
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
