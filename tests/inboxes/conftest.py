import os
import time
from datetime import UTC, datetime, timedelta

import pytest

from loader.collect.inboxes import folders
from loader.nightly import night
from support.packages import Feed, booking, customer
from support.product import Product
from support.server import Hook

# Each file must follow the one before, as bank statements do.
READINGS = """
about = "A meter's readings."
owner = "Treasury"
frequency = "daily"

[columns]
number = { type = "integer", required = true, about = "Its place in the series." }
site = { type = "text", about = "Where." }

[[checks]]
tier = "cross-file"
query = '''
select 'One is missing.' from accepted
having min(number) > (select coalesce(max(number), 0) + 1 from held_readings)
'''
"""


class Site(Product):
    """A pulled project with the input `readings`, whose alerts go to `hook`."""

    def inbox(self, settings="", location="drop", kind="readings"):
        where = f'location = "{location}"' if location else ""
        self.configure(f'[inboxes.meter]\nkind = "{kind}"\n{where}\n{settings}')

    def drop(self, name, number=None, text=None, age=3600):
        path = self.folder / "drop" / name
        path.parent.mkdir(exist_ok=True)
        path.write_text(f"number\n{number}\n" if text is None else text)
        os.utime(path, (int(time.time()) - age,) * 2)
        return path

    def collect(self, *options, **env):
        env = {"LOADER_ALERT_URLS": self.hook.url} | env
        result = self.loader("collect", "--json", *options, env=env)
        assert "SECRET" not in result.output
        return result

    def night(self):
        env = {"LOADER_ALERT_URLS": self.hook.url}
        return self.loader("run", "--source", "feed", "--json", env=env)

    def taken(self, *options, **env):
        [inbox] = self.collect(*options, **env).json["inboxes"]
        assert inbox["errors"] == [] or inbox["refused"], inbox["errors"]
        return [(run["file"], run["status"]) for run in inbox["runs"]]

    def statuses(self):
        return [row[0] for row in self.query("select status from ops.import_runs order by run_id")]


@pytest.fixture(scope="session")
def _site(shared):
    def make(folder):
        product = Product(folder)
        feed = Feed(folder / "feed", start=datetime.now(UTC) - timedelta(hours=1))
        feed.bootstrap(bookings=[booking("1")], customers=[customer("007")])
        (folder / "inputs").mkdir()
        (folder / "inputs/readings.toml").write_text(READINGS)
        product.pull(feed)
        product.loader("imports").ok()
        (folder / "drop").mkdir()
        (folder / "dbt_project.yml").touch()

    return Product(shared("site", make))


@pytest.fixture
def site(_site, tmp_path, monkeypatch):
    site = Site(_site.copy(tmp_path / "site").folder)
    site.builds = []
    monkeypatch.setattr(night, "_build_and_publish", lambda *_: site.builds.append(site.statuses()))
    monkeypatch.setattr(folders, "GLANCE_SECONDS", 0)
    with Hook() as site.hook:
        yield site
        site.hook.shutdown()
