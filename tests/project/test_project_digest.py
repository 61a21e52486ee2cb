import pytest

from loader.dbt_runner import installing, project_digest


@pytest.fixture
def folder(tmp_path):
    installing.init(tmp_path)
    (tmp_path / "models/mine.sql").write_text("select '{{ env_var(\"SEASON\", 'any') }}'")
    return tmp_path


@pytest.mark.parametrize(
    "name",
    ["seeds/accounts.csv", "dbt_project.yml", "profiles.yml", "macros/new.sql", "tests/new.sql"],
)
def test_an_edit_to_any_file_that_dbt_reads_changes_it(folder, name):
    before = project_digest.of(folder)
    (folder / name).parent.mkdir(exist_ok=True)
    with (folder / name).open("a") as file:
        file.write("\n")
    assert before and project_digest.of(folder) not in (before, None)


def test_only_the_variables_that_dbt_can_read_change_it(folder, monkeypatch):
    seen = [project_digest.of(folder)]
    monkeypatch.setenv("INVOCATION_ID", "1")
    (folder / "notes.txt").write_text("Not for dbt.")
    assert project_digest.of(folder) == seen[0]
    for name in ("SEASON", "DBT_TARGET"):
        monkeypatch.setenv(name, "dev")
        seen.append(project_digest.of(folder))
    assert len(set(seen)) == 3


def test_it_follows_the_folders_that_the_project_names(folder):
    (folder / "elsewhere").mkdir()
    with (folder / "dbt_project.yml").open("a") as settings:
        settings.write("model-paths: [models, elsewhere]\n")
    before = project_digest.of(folder)
    (folder / "elsewhere/more.sql").write_text("select 1")
    assert project_digest.of(folder) not in (before, None)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("models/mine.sql", "select {{ env_var('A' ~ var('b')) }}"),
        ("dbt_project.yml", "model-paths: [\"{{ env_var('MODELS') }}\"]"),
        ("dbt_project.yml", "name: ["),
    ],
)
def test_there_is_none_where_the_files_cannot_tell(folder, name, text):
    (folder / name).write_text(text)
    assert project_digest.of(folder) is None
