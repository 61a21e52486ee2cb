"""Kills `loader run` at chosen moments, while an analyst keeps reading the published file."""

import json
import os
import shutil
import signal
import threading
import time
from contextlib import contextmanager, suppress
from datetime import date

import duckdb

from loader.demo import feed as demo_feed
from support.product import Product

PHASES = ["pull", "Building", "Publishing"]
PUBLISHED = "published/marts.duckdb"
WHOLE_NIGHT = """
    select (select max(cursor_at)::varchar from meta.cursors), count(*), sum(total_amount)
    from bi.fct_bookings
"""


def simulated_feed(project, **size):
    """Writes the feed. Returns a function that lets the first `count` packages appear."""
    folder = project.folder / "feed"
    demo_feed.write(folder, seed=3, end=date(2026, 8, 1), **size)
    listed = json.loads((folder / "manifest.json").read_text())["packages"]
    listed.sort(key=lambda listing: listing["exportPeriod"]["end"])
    project.configure('[sources.default]\nlocation = "feed"')
    return lambda count: (folder / "manifest.json").write_text(
        json.dumps({"packages": listed[:count]})
    )


def prepare(blank, folder):
    """Two starting points, `first` and `later`, and where an undisturbed run takes each."""
    first = blank.copy(folder / "first")
    appear = simulated_feed(first, bookings=1_500, nights=5, changes=150)
    appear(6)
    later = first.copy(folder / "later")
    appear(2)
    later.loader("run", "--source", first.folder / "feed").ok()
    appear(6)

    done = later.copy(folder / "done")
    process, marks = done.start("loader", "run"), [time.monotonic()]
    marks += [time.monotonic() for line in process.stderr if line.strip() in PHASES]
    assert process.wait() == 0
    marks.append(time.monotonic())
    lengths = {phase: marks[n + 1] - marks[n] for n, phase in enumerate(PHASES)}
    (folder / "lengths.json").write_text(json.dumps(lengths))


def state(project):
    """Everything but the record of attempts, and when and in which dbt run things happened."""
    marts = project.marts()
    return {
        "warehouse": project.tables("raw", "core", *marts),
        "packages": project.query("select * exclude (committed_at) from ops.packages order by all"),
        "files": project.query("from ops.package_files order by all"),
        "published": project.tables("meta", *marts, file=PUBLISHED) | {"meta.marts": None},
        "leftovers": project.leftovers(),
    }


def kill_in(project, phase, delay):
    """Returns whether the run was still going."""
    process = project.start("loader", "run", start_new_session=True)
    if phase != "pull":
        next(line for line in process.stderr if line.strip() == phase)
    time.sleep(delay)
    with suppress(ProcessLookupError):
        os.killpg(process.pid, signal.SIGKILL)
    process.communicate()
    return process.returncode == -signal.SIGKILL


@contextmanager
def analyst(project):
    """Yields the set of everything that a polling reader saw, failures included."""
    seen, stop, path = set(), threading.Event(), project.data / PUBLISHED

    def poll():
        while True:
            is_last = stop.wait(0.1)
            try:
                if seen or path.exists():
                    with duckdb.connect(str(path), read_only=True) as connection:
                        seen.add(connection.execute(WHOLE_NIGHT).fetchone())
            except duckdb.Error as problem:
                seen.add(str(problem))
            if is_last:
                return

    reader = threading.Thread(target=poll)
    reader.start()
    try:
        yield seen
    finally:
        stop.set()
        reader.join()


def survives_kills(folder, scratch, rng, points):
    done, later = Product(folder / "done"), Product(folder / "later")
    undisturbed, lengths = state(done), json.loads((folder / "lengths.json").read_text())
    nights = {project.query(WHOLE_NIGHT, file=PUBLISHED)[0] for project in (later, done)}
    killed = 0
    while killed < points:
        phase, start = PHASES[killed % 3], rng.choice(["first", "later", "later"])
        delay = rng.uniform(0, lengths[phase])
        project = Product(folder / start).copy(scratch / "killed")
        with analyst(project) as seen:
            if was_killed := kill_in(project, phase, delay):
                project.run("loader", "run").ok()
        where = f"{start} night, killed {delay:.3f} s into {phase}"
        assert seen and seen <= nights, where
        assert state(project) == undisturbed, where
        killed += was_killed
        shutil.rmtree(project.folder)
