"""Indexes and manifests in shapes other than the one that we assume."""

import io
import json
import random
import zipfile

import pytest

from support.packages import Feed, booking, customer, item, payment
from support.product import Product
from support.server import Server
from support.shapes import Shape


def history(feed):
    feed.bootstrap(
        bookings=[booking("1"), booking("2")],
        booking_items=[item("1"), item("2")],
        customers=[customer("007")],
    )
    feed.daily()
    feed.daily()
    feed.daily(bookings=[booking("1", "20")], booking_transactions=[payment("1")])


def stored(product):
    facts = "package_id, export_type, schema_version, period_start, period_end, previous_cursor"
    return product.tables("raw"), product.query(
        f"select {facts} from ops.packages order by load_id"
    )


def edit_index(feed, change):
    path = feed.publish() / "manifest.json"
    path.write_text(json.dumps(change(json.loads(path.read_text())["packages"])))
    return feed.folder


def rename_in_files(package, old, new):
    """Give each file's entry another key for one fact."""
    with zipfile.ZipFile(io.BytesIO(package.zipped())) as archive:
        files = json.loads(archive.read("manifest.json"))["files"]
    package.manifest["files"] = [{new if k == old else k: v for k, v in f.items()} for f in files]


@pytest.fixture(scope="module")
def expected(tmp_path_factory):
    folder = tmp_path_factory.mktemp("plain")
    history(feed := Feed(folder / "feed"))
    Product(folder).pull(feed)
    return stored(Product(folder))


@pytest.mark.parametrize("seed", range(16))
def test_one_history_loads_alike_in_any_shape_and_is_still_checked(product, feed, expected, seed):
    history(feed)
    shape, spoiled = Shape(random.Random(seed)), ["count", "size", "checksum"][seed % 3]
    refusal = product.loader("pull", "--source", shape.publish(feed, spoiled))
    code = "RECORD_COUNT_MISMATCH" if spoiled == "count" else "FILE_CHECKSUM_MISMATCH"
    assert (refusal.status, f"{code}: " in refusal.stderr) == (1, True), (shape, refusal.output)
    product.loader("pull", "--source", shape.publish(feed)).ok()
    assert stored(product) == expected, shape
    assert not (product.data / "held").exists()


@pytest.mark.parametrize("first_seed", [100, 140])
def test_many_more_shapes_are_understood(product, feed, first_seed):
    feed.bootstrap()
    feed.daily()
    for seed in range(first_seed, first_seed + 40):
        shape = Shape(random.Random(seed))
        found = product.loader("inspect", shape.publish(feed), "--json").json
        assert (found["problems"], found["understood_count"]) == ({}, 2), shape


def test_an_index_that_says_little_costs_one_download_for_each_package(product, feed):
    history(feed)
    keep = ("url", "sizeBytes", "sha256")
    edit_index(feed, lambda entries: [{key: entry[key] for key in keep} for entry in entries])
    with Server(feed.folder) as server:
        for _ in range(2):
            product.loader("pull", "--source", server.index, env={"no_proxy": "*"}).ok()
    assert [server.hits(package.name) for package in feed.packages] == [1, 1, 1, 1]
    assert product.query("select package_id from ops.cursors") == [("p4",)]


def test_an_index_can_list_only_manifests_that_link_to_their_zips(product, feed, expected):
    history(feed)

    def split(entries):
        for entry in entries:
            (feed.folder / entry["packageId"]).mkdir()
            described = json.dumps(entry | {"url": f"../{entry['url']}"})
            (feed.folder / entry["packageId"] / "manifest.json").write_text(described)
        return {"manifests": [f"{entry['packageId']}/manifest.json" for entry in entries]}

    with Server(edit_index(feed, split)) as server:
        product.loader("pull", "--source", server.index, env={"no_proxy": "*"}).ok()
    assert stored(product) == expected


@pytest.mark.parametrize("name", ["{}.json", "{}.manifest.json", "manifest.json"])
def test_a_folder_with_no_index_can_have_the_manifest_beside_its_zip(tmp_path, product, feed, name):
    package, folder = feed.bootstrap(), tmp_path / "copied"
    folder.mkdir()
    with (
        zipfile.ZipFile(feed.publish() / package.name) as whole,
        zipfile.ZipFile(folder / "night.zip", "w") as bare,
    ):
        (folder / name.format("night")).write_bytes(whole.read("manifest.json"))
        for member in package.files:
            bare.writestr(member, whole.read(member))
    product.loader("pull", "--source", folder).ok()
    assert product.query("select package_id from ops.cursors") == [("p1",)]


def test_a_refusal_lists_all_that_is_missing_and_the_keys_that_were_there(product, feed, refused):
    package = feed.bootstrap()
    rename_in_files(package, "recordCount", "tally")
    package.header["span"] = package.header.pop("exportPeriod")
    package.listing = {"sizeBytes": None, "weight": len(package.zipped()), "token": "SECRET"}

    error = refused(feed.publish(), "MANIFEST_INVALID")

    assert error["cause"].startswith(
        "The package's exportPeriod.end was not found. The package's sizeBytes was not found. "
        "A file's recordCount was not found. The index has these keys: packages.*.packageId, "
    )
    assert "files.*.tally" in error["cause"]
    assert 'recordCount = "files.*.tally" under [manifest_keys.manifest]' in error["advice"]


def test_the_lines_that_inspect_offers_mend_the_feed(product, feed):
    package = feed.bootstrap(customers=[customer("SECRET")])
    rename_in_files(package, "recordCount", "tally")
    package.listing = {"sizeBytes": None, "weight": len(package.zipped())}
    package.listing |= {"url": f"{package.name}?key=SECRET", "SECRET-0123456789": "SECRET"}

    shown = product.loader("inspect", feed.publish())

    assert shown.status == 1
    assert "  files.*.sha256          text            gives a file's sha256\n" in shown.stdout
    assert "  files.*.tally           number          not used\n" in shown.stdout
    for value in ("SECRET", package.name, "p1", "2026-08", "1.1.0", str(len(package.zipped()))):
        assert value not in shown.output
    assert list(product.folder.iterdir()) == []
    lines = shown.stdout[shown.stdout.index("[manifest_keys") :].rpartition("\n\n")[0]
    product.configure(lines)
    assert product.loader("inspect", feed.folder).ok().stdout.startswith("The index\n")
    product.pull(feed)


@pytest.mark.parametrize(
    "setting",
    [
        '[manifest_keys]\nrecordCount = "rows"',
        '[manifest_keys]\nrecordCount = ["other", "rows"]',
        '[manifest_keys.manifest]\nrecordCount = "files.*.rows"',
        '[manifest_keys.manifest]\nrecordCount = "$.files[].rows"',
    ],
)
def test_two_readings_are_both_shown_until_a_setting_chooses(product, feed, refused, setting):
    package = feed.bootstrap()
    package.entries["organization.csv"] = {"recordCount": 2, "rows": 1}
    assert refused(feed.publish(), "MANIFEST_INVALID")["cause"] == (
        "There are two readings of a file's recordCount, which differ: "
        "files.*.recordCount in the manifest and files.*.rows in the manifest."
    )
    product.configure(setting)
    product.pull(feed)


def test_a_setting_for_the_index_leaves_the_manifest_alone(product, feed):
    package = feed.bootstrap()
    package.entries["taxes.csv"] = {"weight": 7}
    package.listing = {"sizeBytes": None, "weight": len(package.zipped())}
    product.configure('[manifest_keys.index]\nsizeBytes = "weight"')
    product.pull(feed)


def test_every_key_can_be_renamed(product, feed):
    package = feed.bootstrap()
    rename_in_files(package, "name", "fichier")
    package.manifest |= {"liste": package.manifest["files"], "files": None}
    package.header["periode"] = {"fin": package.header.pop("exportPeriod")["end"]}
    names = {"name": "fichier", "files": "liste", "exportPeriod": "periode", "end": "fin"}
    product.configure("[manifest_keys]\n" + "".join(f'{k} = "{v}"\n' for k, v in names.items()))
    product.pull(feed)


@pytest.mark.parametrize(
    ("part", "change", "cause"),
    [
        ("listing", {"sha256": None}, "The package's sha256 was not found."),
        ("listing", {"sha256": "f" * 32}, "packages.*.sha256 in the index is not a SHA-256"),
        ("listing", {"exportType": "weekly"}, "is not bootstrap or daily"),
        ("header", {"exportPeriod": {"end": "2026-08-02T07:00:00"}}, "with its UTC offset"),
        ("manifest", {"exportPeriod": {"end": "2026-08-09T07:00:00Z"}}, "documents disagree"),
        ("entries", {"taxes.csv": {"sha256": None}}, "A file's sha256 was not found."),
        ("entries", {"taxes.csv": {"recordCount": None}}, "A file's recordCount was not found."),
        ("entries", {"taxes.csv": {"name": None}}, "A file's name was not found."),
        ("entries", {"taxes.csv": {"datasetVersion": None, "rev": "2.0"}}, "datasetVersion was"),
    ],
)
def test_no_check_is_skipped_for_want_of_its_fact(feed, refused, part, change, cause):
    getattr(feed.bootstrap(), part).update(change)
    assert cause in refused(feed.publish(), "MANIFEST_INVALID")["cause"]


def test_a_daily_package_is_not_placed_by_the_start_of_its_period(product, feed, refused):
    feed.bootstrap()
    del feed.daily().header["previousCursor"]
    assert "previousCursor was" in refused(feed.publish(), "MANIFEST_INVALID", kept=["p1"])["cause"]
    product.configure('[manifest_keys]\npreviousCursor = "exportPeriod.start"')
    product.pull(feed)


def test_an_entry_that_is_not_understood_is_never_passed_over(feed, refused):
    feed.bootstrap()
    folder = edit_index(feed, lambda entries: [*entries, {"nuit": 2}])
    assert "*.nuit" in refused(folder, "MANIFEST_INVALID", kept=["p1"])["cause"]


@pytest.mark.parametrize(
    ("index", "code"),
    [
        ([], "BOOTSTRAP_REQUIRED"),
        ({"data": {"exports": []}}, "BOOTSTRAP_REQUIRED"),
        ({"bootstrap": None, "daily": []}, "BOOTSTRAP_REQUIRED"),
        ({"error": "SECRET", "errors": []}, "MANIFEST_INVALID"),
        ([0] * 200_001, "MANIFEST_INVALID"),
    ],
    ids=range(5),
)
def test_an_empty_index_is_told_from_another_document(tmp_path, refused, index, code):
    (tmp_path / "index.json").write_text(json.dumps(index))
    refused(tmp_path / "index.json", code)
