"""After a restore, nothing that has left goes out again, and nothing acknowledged is lost."""

import csv
import shutil
import zipfile
from collections import Counter
from decimal import Decimal

import pyrage
import pytest

from support import receiving
from support.bookkeeping import Operator, close
from support.imports import imported, reversed_run
from support.product import Product

pytestmark = pytest.mark.slow

JOURNAL = [
    {"journal_id": "J1", "date": "2026-08-25", "account_code": code, "amount": amount}
    for code, amount in (("4000", "-7"), ("1200", "7"))
]
OUTSIDE = [
    "import_runs",
    "import_files",
    "period_closes",
    "frozen_lines",
    "pack_rows",
    "export_amounts",
]


def books(*folders):
    """What a ledger holds once every batch is imported, and the numbers of its vouchers."""
    totals, vouchers = Counter(), []
    for path in (path for folder in folders for path in folder.rglob("batch-*.csv")):
        rows = list(csv.DictReader(path.read_text("utf-8-sig").splitlines()))
        vouchers += {row["*Narration"] for row in rows}
        for row in rows:
            totals[row["*AccountCode"]] += Decimal(row["*Amount"])
    assert len(vouchers) == len(set(vouchers))
    return totals["4000"]


@pytest.fixture(scope="session")
def _history(shared, blank_project):
    """A backup, then a night, a journal, a close and a batch, then a night with a late sale."""

    def make(folder):
        project = blank_project.copy(folder)
        operator = Operator(folder, "1")
        operator.book("a", "2026-08-03", "2026-08-10", 500, "CAD")
        operator.pull(project, "2026-08-15")
        (folder / "seeds/bank_words.csv").write_text(
            "organization_id,applies_to,name,words,placement\n"
        )
        project.loader("backup", "early.zip").ok()
        imported(project, "manual-journal", JOURNAL)
        operator.book("b", "2026-08-16", "2026-08-20", 30, "CAD")
        operator.pull(project, "2026-09-01")
        project.build()
        project.loader("export", "xero").ok()
        close(project, "1", "2026-07")
        operator.book("late", "2026-08-17", "2026-08-21", 1000, "CAD")
        operator.pull(project, "2026-09-03")

    return Product(shared("restored_history", make))


@pytest.fixture
def history(_history, tmp_path):
    return _history.copy(tmp_path / "project")


def pull(project, history):
    project.loader("pull", "--name", "1", "--source", history.folder / "feed-1").ok()


@pytest.fixture
def lost(history, tmp_path):
    """Restored in an empty folder, and pulled again."""
    project = Product(tmp_path / "new")
    assert "batch resume" in project.loader("restore", history.folder / "early.zip").ok().stdout
    pull(project, history)
    return project


def test_a_restore_over_the_warehouse_carries_forward_what_has_left(history):
    before = [history.query(f"from ops.{name} order by all") for name in OUTSIDE]

    done = history.loader("restore", "early.zip", "--replace", "--json").ok().json

    assert done["carried_forward"] == {"batches": 1, "closes": 1, "imports": 1, "packages": 1}
    assert done["warnings"] == []
    assert [history.query(f"from ops.{name} order by all") for name in OUTSIDE] == before
    history.build()
    assert "nothing new" in history.loader("export", "xero").ok().stdout
    history.loader("restore", "early.zip", "--replace").ok()
    pull(history, history)
    history.build()
    assert "batch 2" in history.loader("export", "xero").ok().stdout
    assert books(history.data) == -1537


def test_after_a_lost_disk_exports_wait_for_the_batches_files(history, lost):
    assert (lost.folder / "seeds/bank_words.csv").read_text().count("\n") == 1
    assert lost.loader("status", "--json").json["are_exports_stopped"]
    refused = lost.loader("batch", "resume", "--files", history.data)
    assert refused.status == 1 and "manual-journal file" in refused.stderr
    [journal] = history.data.glob("archive/*/*")
    imported(lost, "manual-journal", shutil.copy(journal, lost.folder / "journal.csv"))
    lost.build()
    stopped = lost.loader("export", "xero")
    assert stopped.status == 1 and "batch resume" in stopped.output

    lost.loader("batch", "resume", "--files", history.data).ok()

    lost.loader("export", "xero").ok()
    assert books(history.data, lost.data) == -1537
    numbers = lost.query("select batch_id from ops.export_batches order by 1")
    assert numbers[0] == (1,) and numbers[1][0] > 1_000_000
    assert not lost.loader("status", "--json").json["are_exports_stopped"]


def test_a_date_says_as_much_and_a_later_change_to_those_days_still_leaves(history, lost):
    imported(lost, "manual-journal", JOURNAL)
    lost.build()
    resume = ("batch", "resume", "--target", "xero", "--through")
    assert "loaded only through" in lost.loader(*resume, "2026-09-30").stderr

    lost.loader(*resume, "2026-08-31", "--next-number", 40).ok()

    assert "batch 40" in lost.loader("export", "xero").ok().stdout
    assert books(history.data, lost.data) == -1537


def test_a_missing_batch_is_noticed(history, lost, tmp_path):
    shutil.copytree(history.data / "exports/xero/batch-00001", tmp_path / "found/batch-00002")
    refused = lost.loader("batch", "resume", "--files", tmp_path / "found")
    assert refused.status == 1 and "not that of batch 1" in refused.stderr
    assert lost.loader("batch", "resume").status == 2
    assert lost.loader("batch", "resume", "--nothing-since", "--organization", "9").status == 2


def test_decisions_since_the_backup_and_snapshots_are_kept(pulled):
    run = imported(pulled, "airlines", [{"iata_code": "AC", "name": "Air Canada"}])
    pulled.execute("create schema mine; create table mine.kept as select 'a' as dbt_scd_id")
    pulled.loader("backup", "early.zip").ok()
    reversed_run(pulled, run)
    pulled.execute("insert into mine.kept values ('b')")
    before = pulled.query("from ops.import_runs order by 1")

    pulled.loader("restore", "early.zip", "--replace").ok()

    assert pulled.query("from ops.import_runs order by 1") == before
    assert pulled.query("from mine.kept order by 1") == [("a",), ("b",)]
    shutil.rmtree(pulled.data)
    pulled.loader("restore", "early.zip").ok()
    assert pulled.query("from mine.kept") == [("a",)]


def events(product):
    receiving.collect(product)
    return [
        key for (key,) in product.query("select event_id from raw.import_gateway_events order by 1")
    ]


def test_waiting_messages_are_backed_up_and_a_lost_one_can_be_sent_again(pulled):
    with receiving.serving(pulled) as client:
        assert client.signed("stripe", receiving.charged("a")).ok
        assert pulled.loader("status", "--json").json["messages_waiting"]["webhooks"] == 1
        assert "1 waiting message" in pulled.loader("backup", "early.zip").ok().stdout
        assert client.signed("stripe", receiving.charged("b")).ok
        assert events(pulled) == ["evt_a", "evt_b"]
        (pulled.data / "warehouse.duckdb").unlink()

        pulled.loader("restore", "early.zip").ok()

        assert not client.signed("stripe", receiving.charged("b")).json()["is_repeat"]
        assert events(pulled) == ["evt_a", "evt_b"]


@pytest.mark.parametrize("remove", [shutil.rmtree, lambda data: data.rename(f"{data}.old")])
def test_the_receiver_follows_its_folder(pulled, remove):
    pulled.loader("backup", "early.zip").ok()
    with receiving.serving(pulled) as client:
        assert client.signed("stripe", receiving.charged("a")).ok
        remove(pulled.data)
        assert client.signed("stripe", receiving.charged("b")).status_code == 503
        assert client.get("/health").status_code == 503 and not pulled.data.exists()
        pulled.loader("restore", "early.zip").ok()

        assert client.signed("stripe", receiving.charged("c")).ok

        assert events(pulled) == ["evt_c"]


def test_a_backup_has_the_projects_files_and_none_of_its_secrets(pulled, tmp_path):
    pulled.configure("""
        # location = "https://old.example.com/?sig=SECRET"
        sources.default.location = "https://example.com/SECRET/index.json"
        alerts.urls = ["slack://SECRET"]
        imports.owners.Treasury = ["${TREASURY_URL}", "mailto://me:SECRET@example.com"]
        inboxes.bank = { kind = "bank-statement", location = "sftp://clerk@example.com/out" }
        imports.date_order = "dmy"
    """)
    own = {"inputs/waivers.toml": 'about = "Waivers."\ncolumns.a = { type = "id", about = "A." }'}
    own |= {"seeds/accounts.csv": "mine", "profiles.yml": "SECRET", "inputs/.env": "SECRET"}
    for name, text in own.items():
        (pulled.folder / name).parent.mkdir(exist_ok=True)
        (pulled.folder / name).write_text(text)
    pulled.loader("backup", tmp_path / "b.zip").ok()
    with zipfile.ZipFile(tmp_path / "b.zip") as saved:
        assert not any(b"SECRET" in saved.read(name) for name in saved.namelist())
    new = Product(tmp_path / "new")
    new.loader("init", ".").ok()
    (new.folder / "seeds/accounts.csv").write_text("edited")

    done = new.loader("restore", tmp_path / "b.zip").ok()

    assert "accounts.csv.from-backup" in done.stderr
    assert (new.folder / "seeds/accounts.csv").read_text() == "edited"
    assert "waivers" in new.loader("catalog").ok().stdout
    settings = (new.folder / "loader.toml").read_text()
    assert all(x in settings for x in ("DEFAULT_LOCATION", "TREASURY_URL", "clerk@", "dmy"))


@pytest.mark.parametrize("is_remote", [False, True])
def test_the_run_keeps_the_last_backups_encrypted(project, feed, bucket, is_remote):
    key = pyrage.x25519.Identity.generate()
    (project.folder / "key.txt").write_text(f"# public key: {key.to_public()}\n{key}\n")
    (project.folder / "other.txt").write_text(str(pyrage.x25519.Identity.generate()))
    place = f"s3://{bucket.name}/nightly" if is_remote else "backups"
    project.configure(
        f'[backup]\nlocation = "{place}"\nkeep = 2\nencrypt_to = ["{key.to_public()}"]\n'
        f'endpoint_url = "{bucket.url}"'
    )
    feed.bootstrap()
    project.pull(feed)
    # With a model that cannot be parsed, each run fails quickly, and must still take its backup.
    (project.folder / "dbt_project.yml").write_text("name: [")

    def stored():
        if is_remote:
            return sorted(each.key.removeprefix("nightly/") for each in bucket.objects.all())
        return sorted(path.name for path in (project.folder / place).iterdir())

    def run():
        return project.loader("run", "--source", feed.publish(), "--json").json["backup"]

    first = run()
    assert run() is None
    older = [first.replace("-202", f"-19{decade}") for decade in (8, 9)]
    for name in (*older, "bridgehead-19990101T000000Z.zip"):
        if is_remote:
            bucket.put_object(Key=f"nightly/{name}", Body=b"")
        else:
            (project.folder / place / name).touch()
    project.execute("delete from ops.audit where action = 'scheduled_backup'")
    if not is_remote:
        (project.folder / place / first).unlink()
    else:
        bucket.Object(f"nightly/{first}").delete()
    last = run()

    assert stored() == sorted([older[1], last, "bridgehead-19990101T000000Z.zip"])
    restore = ("restore", f"{place}/{last}", "--replace")
    assert project.loader(*restore).status == 2
    assert "another key" in project.loader(*restore, "--key-file", "other.txt").stderr
    assert project.loader(*restore, "--key-file", "key.txt", "--json").ok().json["carried_forward"]
