"""A refusal costs no history: the loader keeps what it could not load."""

import shutil
import stat
import zipfile

import pytest

from loader.base import files
from support.packages import Feed, booking, customer
from support.product import Product
from support.server import Server

MEND = '[manifest_keys]\nrecordCount = "tally"'


def loaded(product):
    return [row[0] for row in product.query("select package_id from ops.packages order by load_id")]


def held(product):
    return product.loader("status", "--json").json["sources"][0]["held_packages"]


def held_bytes(product):
    """All that the held folder has, with each ZIP unpacked."""
    found = b""
    for path in (product.data / "held").iterdir():
        if path.suffix == ".zip":
            with zipfile.ZipFile(path) as archive:
                found += b"".join(map(archive.read, archive.namelist()))
        found += path.read_bytes()
    return found


def thirty_days_pass(feed):
    shutil.rmtree(feed.folder)
    return feed.publish(feed.daily())


@pytest.fixture
def stuck(product, feed):
    """The second package has an unknown word for a count, which holds back the third too."""
    feed.bootstrap(customers=[customer("1")])
    odd = feed.daily(bookings=[booking("1")], customers=[customer("1"), customer("2")])
    odd.entries["bookings.csv"] = {"recordCount": None, "tally": 1}
    feed.daily(bookings=[booking("2")], customers=[customer("3")])
    result = product.loader("pull", "--source", feed.publish())
    assert result.status == 1
    assert "The loader holds 2 packages, to load once the cause is mended." in result.stdout
    return product


def test_held_packages_load_after_they_have_left_the_index(stuck, feed):
    assert stuck.loader("pull", "--source", thirty_days_pass(feed)).status == 1
    assert sorted(held(stuck)) == ["p2", "p3", "p4"]
    assert "  Held          3 packages" in stuck.loader("status").stdout
    assert "tally" in stuck.loader("inspect", feed.folder).stdout
    stuck.configure(MEND)
    rehearsal = stuck.loader("pull", "--source", feed.folder, "--dry-run").ok()
    assert ("would load 3 packages" in rehearsal.stdout, len(held(stuck))) == (True, 3)
    stuck.loader("pull", "--source", feed.folder).ok()
    assert loaded(stuck) == ["p1", "p2", "p3", "p4"]
    assert not (stuck.data / "held").exists()


def test_held_packages_load_while_the_location_is_down(stuck, feed):
    shutil.rmtree(feed.folder)
    stuck.configure(MEND)
    assert "SOURCE_UNAVAILABLE" in stuck.loader("pull", "--source", feed.folder).stderr
    assert loaded(stuck) == ["p1", "p2", "p3"]


@pytest.mark.parametrize("package_id", ["p2", "p2-again"])
def test_a_corrected_package_takes_the_place_of_a_refused_one(stuck, feed, package_id):
    corrected = feed.packages[1]
    corrected.entries, corrected.header["packageId"] = {}, package_id
    stuck.loader("pull", "--source", feed.publish(corrected)).ok()
    assert (loaded(stuck), held(stuck)) == (["p1", package_id, "p3"], [])


def test_a_correction_that_is_refused_too_replaces_the_copy(stuck, feed):
    feed.packages[1].entries["bookings.csv"] = {"recordCount": 5}
    assert "RECORD_COUNT_MISMATCH" in stuck.loader("pull", "--source", feed.publish()).stderr
    assert sorted(held(stuck)) == ["p2", "p3"]
    assert b"tally" not in held_bytes(stuck)


@pytest.mark.parametrize(("toml", "expected"), [("", ["p3"]), (MEND, ["p1", "p2"])])
def test_a_held_bootstrap_gives_way_to_a_new_one_only_if_it_is_still_refused(
    product, feed, toml, expected
):
    feed.bootstrap().entries["taxes.csv"] = {"recordCount": None, "tally": 0}
    feed.daily()
    product.loader("pull", "--source", feed.publish())
    product.configure(toml)
    product.loader("pull", "--source", feed.publish(feed.bootstrap()))
    assert loaded(product) == expected


def test_only_bytes_that_match_their_checksum_are_kept(product, feed):
    feed.bootstrap()
    feed.daily().listing["sha256"] = "0" * 64
    feed.daily()
    feed.daily().listing["sha256"] = "1" * 64
    result = product.loader("pull", "--source", feed.publish())
    assert "No copy of p4 could be kept (PACKAGE_CHECKSUM_MISMATCH)." in result.stderr
    assert held(product) == ["p3"]


def test_a_package_is_kept_even_if_its_index_entry_is_not_understood(product, feed):
    feed.bootstrap()
    index = feed.publish() / "manifest.json"
    index.write_text(index.read_text().replace("sha256", "empreinte").replace("url", "lien"))
    assert product.loader("pull", "--source", index).status == 1
    product.configure('[manifest_keys.index]\nsha256 = "empreinte"\nurl = "lien"')
    product.loader("pull", "--source", thirty_days_pass(feed)).ok()
    assert loaded(product) == ["p1", "p2"]


def test_copies_are_private_hold_no_link_and_are_downloaded_once(product, feed):
    feed.bootstrap()
    feed.daily(bookings=[booking("1", "many")])
    later = feed.daily()
    later.listing = {"url": f"{later.name}?sig=SECRET", "token": "SECRET", "note": "a/SECRET"}
    with Server(feed.publish()) as server:
        for _ in range(2):
            result = product.run("loader", "pull", "--source", server.index, env={"no_proxy": "*"})
            assert "VALUE_INVALID" in result.stderr
    assert [server.hits(package.name) for package in feed.packages] == [1, 1, 1]
    assert b"SECRET" not in held_bytes(product)
    modes = {stat.S_IMODE(path.stat().st_mode) for path in (product.data / "held").iterdir()}
    assert modes == {0o600}


def test_another_organizations_packages_are_not_kept(tmp_path, product, feed):
    feed.bootstrap()
    product.pull(feed)
    other = Feed(tmp_path / "other", "2")
    other.bootstrap()
    wrong = other.daily()
    assert product.loader("pull", "--source", other.publish(wrong)).status == 1
    assert held(product) == []


def test_a_damaged_copy_is_fetched_again_or_refused(stuck, feed):
    def damage():
        for path in (stuck.data / "held").glob("*.zip"):
            path.write_bytes(b"damaged")

    damage()
    stuck.loader("pull", "--source", feed.folder)
    assert (len(held(stuck)), b"tally" in held_bytes(stuck)) == (2, True)
    damage()
    stuck.configure(MEND)
    result = stuck.loader("pull", "--source", thirty_days_pass(feed))
    assert "the copy that was kept of it is damaged" in result.stderr
    assert loaded(stuck) == ["p1"]


def damage_records(product, text=b'{"source_name": "def'):
    for path in (product.data / "held").glob("*.json"):
        path.write_bytes(text)


@pytest.mark.parametrize("text", [b"", b'{"source_name": "\xff"}'])
def test_a_zip_whose_record_is_damaged_stays_until_it_is_loaded_by_hand(stuck, feed, text):
    zips = [
        stuck.data / f"held/{files.sha256(feed.folder / p.name)}.zip" for p in feed.packages[1:]
    ]
    damage_records(stuck, text)
    stuck.configure(MEND)
    warned = stuck.loader("pull", "--source", thirty_days_pass(feed)).stderr
    for path in zips:
        assert f"{path.name} was damaged" in warned
        stuck.loader("pull", "--source", path)
    stuck.loader("pull", "--source", feed.folder).ok()
    assert loaded(stuck) == ["p1", "p2", "p3", "p4"]
    assert not (stuck.data / "held").exists()


def test_a_damaged_record_is_written_again_while_its_package_is_listed(stuck, feed):
    damage_records(stuck)
    assert "was damaged" not in stuck.loader("pull", "--source", feed.folder).stderr
    assert (sorted(held(stuck)), len(list((stuck.data / "held").iterdir()))) == (["p2", "p3"], 4)


def test_erasure_reaches_a_zip_whose_record_is_damaged(stuck):
    damage_records(stuck)
    stuck.loader("erase", "--customer", "2", "--yes").ok()
    found = held_bytes(stuck)
    assert [name in found for name in (b"Surname1", b"Surname2", b"Surname3")] == [1, 0, 1]


def test_a_folder_that_someone_put_among_the_copies_stops_nothing(stuck, feed):
    (stuck.data / "held/unzipped").mkdir()
    stuck.loader("erase", "--customer", "2", "--yes").ok()
    stuck.configure(MEND)
    stuck.pull(feed)
    assert [path.name for path in (stuck.data / "held").iterdir()] == ["unzipped"]


def test_a_backup_carries_held_packages(tmp_path, stuck, feed):
    assert "2 held packages" in stuck.loader("backup", tmp_path / "saved.zip").ok().stdout
    elsewhere = Product(tmp_path / "elsewhere")
    elsewhere.loader("restore", tmp_path / "saved.zip").ok()
    elsewhere.configure(MEND)
    elsewhere.loader("pull", "--source", thirty_days_pass(feed)).ok()
    assert loaded(elsewhere) == ["p1", "p2", "p3", "p4"]


def test_erasure_blanks_held_packages_and_they_still_load(tmp_path, stuck, feed):
    stuck.loader("backup", tmp_path / "saved.zip").ok()
    # Customer 2 is in a held package only.
    assert stuck.loader("erase", "--customer", "2", "--yes", "--json").json["held_packages"] == 1
    stuck.loader("erase", "--customer", "1", "--yes").ok()
    feed.daily(customers=[customer("2")])
    stuck.loader("pull", "--source", feed.publish())
    for restore in (False, True):
        if restore:
            stuck.loader("restore", tmp_path / "saved.zip", "--replace").ok()
        found = held_bytes(stuck)
        assert [name in found for name in (b"Surname1", b"Surname2", b"Surname3")] == [0, 0, 1]
    stuck.configure(MEND)
    stuck.loader("pull", "--source", thirty_days_pass(feed)).ok()
    assert stuck.query("select distinct customerId, lastName from raw.customers order by 1") == [
        ("1", None),
        ("2", None),
        ("3", "Surname3"),
    ]


def test_erasure_does_not_excuse_a_file_that_failed_its_checksum(product, feed):
    feed.bootstrap()
    feed.daily(customers=[customer("1")]).entries["customers.csv"] = {"sha256": "0" * 64}
    product.loader("pull", "--source", feed.publish())
    product.loader("erase", "--customer", "1", "--yes").ok()
    assert "FILE_CHECKSUM_MISMATCH" in product.loader("pull", "--source", feed.folder).stderr


def test_erasure_deletes_a_held_package_that_it_cannot_read(product, feed):
    feed.bootstrap(customers=[customer("1")])
    feed.daily().files["customers.csv"] = b"customerId;lastName\n1;Surname1\n", 1
    product.loader("pull", "--source", feed.publish())
    assert "p2 was deleted" in product.loader("erase", "--customer", "1", "--yes").ok().stderr
    assert held(product) == []
