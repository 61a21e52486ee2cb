"""The descriptions in the published file, the nightly files, and copies that fail."""

import json
import socket

import pytest

from loader.outputs.publishing.postgres import server
from support.faults import PUBLISHED

pytestmark = pytest.mark.slow

FILES = '[sources.coast]\nlocation = "feed"\n[publish.files]\nlocation = "{}"\n'
COMMENTS = """
    select table_name, comment from duckdb_columns()
    where column_name = 'travel_date' and table_name in ('fct_booking_items', 'departures')
    order by 1
"""


def test_tables_and_views_keep_their_descriptions_after_an_erasure_too(running):
    wanted = [
        ("departures", "Local day of travel."),
        ("fct_booking_items", "Local day of travel. An option takes its parent line's."),
    ]
    assert running.query(COMMENTS, file=PUBLISHED) == wanted

    running.configure("[publish]\npersonal_data = true")
    running.loader("publish").ok()
    running.loader("erase", "--customer", "7", "--yes").ok()
    assert running.query(COMMENTS, file=PUBLISHED) == wanted


def test_a_folder_gets_every_mart_the_power_bi_data_and_the_report(running):
    out = running.folder / "out"
    running.configure(FILES.format("out"))
    running.loader("publish").ok()

    for name in ("bi.fct_bookings", "bi.daily_sales", "finance.journal_lines", "meta.cursors"):
        file = f"'{out}/parquet/{name.replace('.', '/')}.parquet'"
        ours = running.query(f"from {name} order by all", file=PUBLISHED)
        assert running.query(f"from {file} order by all") == ours != []
    about = f"select decode(key), decode(value) from parquet_kv_metadata('{out}/parquet/bi/dep*')"
    assert (
        json.loads(dict(running.query(about))["columns"])["travel_date"] == "Local day of travel."
    )
    assert running.query(f"select count(email) from '{out}/parquet/bi/contacts.parquet'") == [(0,)]
    assert running.query(f"select count(*) from '{out}/power-bi/data/fct_bookings.parquet'") == [
        (3,)
    ]
    assert "the last update had succeeded" in (out / "report.html").read_text("utf-8")

    (out / "parquet/bi/mine.parquet").write_text("mine")
    running.configure(FILES.format("out") + 'include = ["power-bi"]')
    running.loader("publish").ok()
    manifest = json.loads((out / "bridgehead.json").read_text())
    left = {path.relative_to(out).as_posix() for path in out.rglob("*.parquet")}
    assert manifest["is_complete"] and left == {*manifest["files"], "parquet/bi/mine.parquet"}


def test_a_bucket_gets_the_same_files(running, bucket):
    running.configure(FILES.format(f"s3://{bucket.name}/marts") + bucket.endpoint)
    running.loader("publish").ok()

    manifest = json.load(bucket.Object("marts/bridgehead.json").get()["Body"])
    names = {each.key.removeprefix("marts/") for each in bucket.objects.all()}
    assert names == {*manifest["files"], "bridgehead.json", "report.html"}
    assert "parquet/bi/fct_bookings.parquet" in names

    running.configure(FILES.format("s3://absent/marts") + bucket.endpoint)
    refused = running.loader("publish")
    assert refused.status == 1 and "refused the request (NoSuchBucket)" in refused.stderr


def test_a_night_that_fails_says_so_at_the_top_of_its_report(running):
    running.configure("[publish]\npersonal_data = true")
    running.loader("publish").ok()
    running.configure(FILES.format("out").replace("feed", "gone"))
    (running.folder / "dbt_project.yml").write_text("name: [")

    failed = running.loader("run")

    assert failed.status == 1 and "personal data that you turned off" in failed.stderr
    assert [path.name for path in (running.folder / "out").iterdir()] == ["report.html"]
    top = (running.folder / "out/report.html").read_text("utf-8").split("<article")[0]
    assert 'class="banner bad"' in top and "had succeeded" not in top
    assert "Fetching bookings from Zaui failed on" in top
    assert "The last update did not finish (BUILD_FAILED)." in top


def test_a_server_that_is_down_holds_back_nothing_else(running):
    running.configure(FILES.format("out") + 'include = ["report"]')
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        url = f"postgresql://me:SECRET@127.0.0.1:{closed.getsockname()[1]}/marts"
        result = running.loader("publish", env={"LOADER_PUBLISH_POSTGRES": url})

    assert result.status == 75 and "PostgreSQL could not be reached" in result.stderr
    assert "Published" in result.stdout and "Updated the report" in result.stdout
    status = running.loader("status")
    assert status.status == 1 and "SECRET" not in result.output + status.output
    wrong = running.loader("publish", env={"LOADER_PUBLISH_POSTGRES": "mysql://me:SECRET@x/y"})
    assert wrong.status == 2 and "SECRET" not in wrong.output


@pytest.mark.parametrize(
    ("url", "mode"),
    [
        ("postgresql://db.example.com/marts", "require"),
        ("postgresql://localhost,db.example.com/marts", "require"),
        ("postgresql://[::1]/marts", None),
        ("postgresql:///marts?host=/run/postgresql", None),
    ],
)
def test_a_connection_to_another_machine_must_be_encrypted(url, mode, monkeypatch):
    monkeypatch.delenv("PGSSLMODE", raising=False)
    assert server._defaults(url).get("sslmode") == mode
