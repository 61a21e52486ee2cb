import random
import resource

import duckdb
import pytest

from support import faults, kills
from support.product import Product


@pytest.mark.slow
def test_a_run_killed_in_each_phase_is_completed_by_the_next(nights, tmp_path):
    faults.survives_kills(nights, tmp_path, random.Random(0), points=3)


@pytest.mark.soak
@pytest.mark.parametrize("seed", range(1, 5))
def test_sixty_kills_of_the_run(nights, tmp_path, seed):
    faults.survives_kills(nights, tmp_path, random.Random(seed), points=15)


@pytest.mark.soak
@pytest.mark.parametrize("name", kills.COMMANDS)
def test_a_killed_command_is_completed_by_repeating_it(nights, shared, tmp_path, name):
    start = shared("before_commands", lambda folder: kills.prepare(nights, folder))
    kills.survives(Product(start), name, tmp_path, random.Random(name), points=24)


@pytest.mark.slow
def test_a_full_disk_a_held_lock_and_a_second_run_all_end_as_an_undisturbed_night(nights, tmp_path):
    project = Product(nights / "later").copy(tmp_path / "project")
    project.configure('[sources.default]\nlocation = "feed"\n[warehouse]\nwait_seconds = 0')
    before = project.query(faults.WHOLE_NIGHT, file=faults.PUBLISHED)

    def no_room():
        resource.setrlimit(resource.RLIMIT_FSIZE, (150_000, 150_000))

    full = project.run("loader", "run", preexec_fn=no_room)
    assert "The disk is full" in full.stderr and "Traceback" not in full.stderr
    assert full.status == 75

    with duckdb.connect(str(project.data / "warehouse.duckdb"), read_only=True):
        held = project.run("loader", "run")
    assert (held.status, "WAREHOUSE_BUSY" in held.stderr) == (75, True)
    assert project.query(faults.WHOLE_NIGHT, file=faults.PUBLISHED) == before

    first = project.start("loader", "run")
    next(line for line in first.stderr if line.strip() == "Building")
    second, status = project.run("loader", "run"), project.loader("status", "--json").json
    assert (second.status, "WAREHOUSE_BUSY" in second.stderr) == (75, True)
    [source] = status["sources"]
    assert status["is_busy"] and source["landed_cursor"] > source["published_cursor"]
    first.communicate()

    assert first.returncode == 0
    assert faults.state(project) == faults.state(Product(nights / "done"))


@pytest.mark.soak
def test_a_year_of_nights_leaves_the_file_under_twice_a_fresh_rebuild(project, tmp_path):
    appear = faults.simulated_feed(project, bookings=20_000, nights=365, changes=200)
    fresh = project.copy(tmp_path / "fresh")
    fresh.loader("run").ok()
    for count in range(1, 367):
        appear(count)
        project.loader("run").ok()

    for file in ("warehouse.duckdb", faults.PUBLISHED):
        sizes = [(each.data / file).stat().st_size for each in (project, fresh)]
        print(f"{file}: {sizes[0]:,} bytes after a year, {sizes[1]:,} rebuilt")
        assert sizes[0] < 2 * sizes[1]
    assert faults.state(project) == faults.state(fresh)
