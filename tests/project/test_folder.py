import shutil
from pathlib import Path

import duckdb
import pytest

from loader.dbt_runner import folder, installing
from support.packages import booking

MODEL = "dbt_packages/bridgehead/models/core/bookings.sql"
# The macros that release 0.2.0 put into a project folder, byte for byte.
RELEASED = Path(__file__).parent / "released_macros"
SCHEMA_NAMES = "macros/generate_schema_name.sql"
OVERRIDES = "macros/materializations/overrides.sql"
SPARK_OVERRIDES = "macros/materializations/spark_overrides.sql"
SPARK_SEEDS = "macros/project/spark_seeds.sql"


def test_before_any_pull_dbt_says_to_run_one_and_creates_no_warehouse(project):
    result = project.dbt("build")

    assert result.status != 0
    assert "Run `loader pull` first" in result.output
    assert "Traceback" not in result.output
    assert not project.data.exists()


def test_dbt_names_a_warehouse_that_another_program_holds(project, feed):
    feed.bootstrap()
    project.pull(feed)
    project.configure("[warehouse]\nwait_seconds = 0")
    with duckdb.connect(str(project.data / "warehouse.duckdb"), read_only=True):
        assert "WAREHOUSE_BUSY" in project.dbt("build").output


def test_an_upgrade_replaces_our_models_and_leaves_the_users_files(project, feed):
    own = {
        "models/mine.sql": "select booking_id, meaning from {{ ref('bookings') }} "
        "join {{ ref('statuses') }} on booking_status = status",
        "seeds/statuses.csv": "organization_id,applies_to,status,meaning\n,booking,00410,cancelled",
        "loader.toml": "# mine\n",
    }
    for name, text in own.items():
        (project.folder / name).write_text(text)
    (project.folder / MODEL).write_text("select 'from an older version' as gone")
    (project.folder / "seeds/statuses.yml").unlink()  # As if the upgrade brought a new seed.

    feed.bootstrap(bookings=[booking("1", bookingStatus="00410")])
    assert "Updated Bridgehead's models" in project.pull(feed).stderr
    project.ignore_models_after_core()
    project.build("--select", "+mine", "--indirect-selection", "empty")

    assert {name: (project.folder / name).read_text() for name in own} == own
    assert project.query("from main.mine") == [("1", "cancelled")]
    assert project.query("select status from seeds.statuses") == [("00410",)]
    assert "Updated" not in project.pull(feed).stderr


def test_dbt_deps_keeps_the_package_and_an_upgrade_still_reaches_it(project):
    project.dbt("deps").ok()
    shipped = (project.folder / MODEL).read_text()
    (project.folder / MODEL).write_text("older")

    project.loader("init", ".").ok()

    assert (project.folder / MODEL).read_text() == shipped


def test_init_leaves_another_dbt_project_alone(product):
    (product.folder / "dbt_project.yml").write_text("name: theirs")

    result = product.loader("init", ".")

    assert result.status == 2
    assert [path.name for path in product.folder.iterdir()] == ["dbt_project.yml"]


@pytest.fixture
def next_release(tmp_path, monkeypatch):
    """A release that changes one root macro and adds another."""
    shipped = tmp_path / "release"
    (shipped / "macros/project").mkdir(parents=True)
    (shipped / SCHEMA_NAMES).write_text("{% macro generate_schema_name() %}new{% endmacro %}")
    (shipped / "macros/project/added.sql").write_text("{% macro added() %}{% endmacro %}")
    monkeypatch.setattr(folder, "SHIPPED", shipped)
    return shipped


def put_released_macros(project, line_end=b"\n"):
    for source in RELEASED.rglob("*.sql"):
        copy = project / "macros" / source.relative_to(RELEASED)
        copy.parent.mkdir(parents=True, exist_ok=True)
        copy.write_bytes(line_end.join([*source.read_bytes().splitlines(), b""]))


@pytest.mark.parametrize("line_end", [b"\n", b"\r\n"])
@pytest.mark.parametrize("update", [installing.init, folder.keep_current])
def test_an_unedited_macro_is_replaced_and_a_new_one_added(product, next_release, update, line_end):
    installing.init(product.folder)
    put_released_macros(product.folder, line_end)
    (product.folder / "macros/project/added.sql").unlink()

    update(product.folder)

    for name in (SCHEMA_NAMES, "macros/project/added.sql"):
        assert (product.folder / name).read_text() == (next_release / name).read_text()
    assert installing.init(product.folder) == []


def test_an_edited_macro_is_kept(product, next_release):
    installing.init(product.folder)
    edited = (RELEASED / "generate_schema_name.sql").read_text().replace("target.schema", "'mine'")
    (product.folder / SCHEMA_NAMES).write_text(edited)

    installing.init(product.folder)

    assert (product.folder / SCHEMA_NAMES).read_text() == edited


def test_a_folder_of_release_0_2_gets_todays_macros_and_keeps_its_other_files(product):
    product.loader("init", ".").ok()
    macros = product.folder / "macros"
    todays = {path: path.read_bytes() for path in macros.rglob("*.sql")}
    shutil.rmtree(macros)
    put_released_macros(product.folder, b"\r\n")
    own = ("profiles.yml", "dbt_project.yml", "loader.toml", "seeds/accounts.csv")
    for name in own:
        (product.folder / name).write_text("# Older.\n")

    said = product.loader("init", ".").ok().stderr

    found = {path: path.read_bytes().replace(b"\r\n", b"\n") for path in macros.rglob("*.sql")}
    assert found == {path: content.replace(b"\r\n", b"\n") for path, content in todays.items()}
    assert f"Removed {OVERRIDES}" in said and f"Removed {SPARK_OVERRIDES}" in said
    assert {(product.folder / name).read_text() for name in own} == {"# Older.\n"}


def test_edited_overrides_are_kept_and_their_macro_is_added_once_they_are_deleted(product):
    put_released_macros(product.folder)
    overrides, seeds = (product.folder / name for name in (SPARK_OVERRIDES, SPARK_SEEDS))
    edited = overrides.read_text() + "{# Edited. #}"
    overrides.write_text(edited)

    said = product.loader("init", ".").ok().stderr

    assert f"no longer needs {SPARK_OVERRIDES}, but kept it" in said
    assert overrides.read_text() == edited
    assert not seeds.exists()

    overrides.unlink()
    folder.keep_current(product.folder)

    assert seeds.exists()


def test_dbt_parses_afresh_only_after_the_package_is_updated(project):
    parsed = project.folder / "target/partial_parse.msgpack"
    project.loader("init", ".").ok()
    assert parsed.exists()
    (project.folder / "dbt_packages/bridgehead/models/withdrawn.yml").write_text("models: []")
    project.loader("init", ".").ok()
    assert not parsed.exists()
