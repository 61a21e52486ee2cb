"""Runs a program for a check, away from the developer's own warehouse and settings."""

import os
import subprocess
import sys
from pathlib import Path

HIDDEN = ("LOADER_", "DBT_")


def run(folder: Path, *command: str | Path) -> str:
    """Returns the program's output. If it fails, the check ends and shows that output."""
    env = {key: value for key, value in os.environ.items() if not key.startswith(HIDDEN)}
    done = subprocess.run(command, cwd=folder, env=env, capture_output=True, text=True)
    if done.returncode:
        sys.exit(f"{' '.join(map(str, command))} failed:\n{done.stdout}{done.stderr}")
    return done.stdout


def loader(folder: Path, *arguments: str | Path) -> str:
    return run(folder, sys.executable, "-m", "loader", *arguments)
