import pytest

from loader.imports.records import archive
from support.imports import imported, reversed_run, submit, write_csv
from support.packages import Feed, customer

ERASE = ("erase", "--customer", "old-1", "--yes")
NAME = "Wilhelmina Quixotewright"
FILES = """
    select run_id, file_name, removed_at is null from ops.import_files
    where redaction is null order by all
"""
AIRLINE = [{"iata_code": "AC", "name": "Air Canada"}]
WAIVERS = """
about = "Signed waivers."
[columns]
customer_id = { type = "id", about = "Who." }
signature = { type = "text", personal = true, about = "As signed." }
version = { type = "text", required = true, about = "Of the form." }
fee_amount = { type = "money", about = "Paid." }
"""


def archived(product):
    """The files in the archive, apart from the redacted copies."""
    paths = set(product.data.glob("archive/*/*"))
    return sorted(path.read_bytes() for path in paths - set(copies(product)))


def copies(product):
    query = (
        "select location from ops.import_files where redaction is not null and removed_at is null"
    )
    return [product.data / location for (location,) in product.query(f"{query} order by run_id")]


def pdf(product, name, text):
    (path := product.folder / name).write_bytes(b"%PDF-1.4\n" + text.encode())
    return path


def test_a_customer_known_only_from_imports_leaves_runs_of_every_status(pulled, person):
    airlines = write_csv(pulled.folder / "airlines.csv", AIRLINE)
    imported(pulled, "airlines", airlines)
    person.onboard(pulled)
    row = {"customer_id": "old-1", "credit_limit": "5", "remark": NAME}
    letter = pdf(pulled, "letter.pdf", NAME)
    reversed_run(pulled, imported(pulled, "credit-limits", [row], "--evidence", letter))
    submit(pulled, "credit-limits", [row | {"credit_limit": "6"}]).ok()
    pulled.loader("decline", 5, "--reason", "No").ok()
    submit(pulled, "credit-limits", [row, row | {"credit_limit": "-1"}]).ok()
    assert submit(pulled, "suppliers", [{"Who": NAME}]).status == 1
    shown = pulled.loader(*ERASE[:-1]).stderr
    assert "raw.import_credit_limits: 4 rows" in shown and "deletes 6 archived files" in shown
    assert person.traces(pulled.data)

    done = pulled.loader(*ERASE, "--json").ok().json

    assert done["rows"] == {"raw.import_credit_limits": 4, "raw.import_customers": 1}
    assert person.traces(pulled.data) == set()
    assert archived(pulled) == [airlines.read_bytes()]
    gone = [(run, None, False) for run in (2, 3, 3, 5, 6, 7)]
    assert pulled.query(FILES) == [(1, "airlines.csv", True), *gone]
    names = "select customer_id, customer_name from raw.import_customers order by _row"
    assert pulled.query(names) == [("old-1", None), ("not-old-1", "Someone Else")]
    assert pulled.query("select sum(credit_limit::decimal) from raw.import_credit_limits") == [
        (15,)
    ]


@pytest.mark.parametrize(("is_declared", "version"), [(True, "v2"), (False, None)])
def test_a_users_own_input_is_reached(pulled, person, is_declared, version):
    (pulled.folder / "inputs").mkdir()
    (declaration := pulled.folder / "inputs/waivers.toml").write_text(WAIVERS)
    row = {"customer_id": "old-1", "signature": NAME, "version": "v2", "fee_amount": "5"}
    imported(pulled, "waivers", [row])
    if not is_declared:
        declaration.unlink()
    pulled.loader(*ERASE).ok()
    assert person.traces(pulled.data) == set()
    held = "select customer_id, signature, version, fee_amount::decimal from raw.import_waivers"
    assert pulled.query(held) == [("old-1", None, version, 5)]


def test_attachments_about_them_or_their_bookings_go(loaded, person):
    booked = {"booking_id": "h1", "customer_id": "007", "date": "2020-01-02", "total": "5"}
    imported(loaded, "historical-bookings", [booked])
    for link in ("customer_id=007", "booking_id=b1", "booking_id=h1"):
        ticket = pdf(loaded, "Quixotewright.pdf", f"{NAME} {link}")
        imported(loaded, "attachments", ticket, "--set", link)
    other = pdf(loaded, "other.pdf", "Someone Else")
    imported(loaded, "attachments", other, "--set", "customer_id=7")

    loaded.loader("erase", "--customer", "007", "--yes").ok()
    imported(loaded, "attachments", pdf(loaded, "Wilhelmina.pdf", NAME), "--set", "booking_id=b1")

    assert person.traces(loaded.data) == set()
    assert [data for data in archived(loaded) if b"PDF" in data] == [other.read_bytes()]


def test_a_shared_file_goes_for_every_run_unless_only_a_known_rejection_holds_it(pulled, person):
    person.onboard(pulled)
    letter = pdf(pulled, "letter.pdf", NAME)
    limit = [{"customer_id": "old-1", "credit_limit": "5"}]
    imported(pulled, "credit-limits", limit, "--evidence", letter)
    airlines = write_csv(pulled.folder / "airlines.csv", AIRLINE)
    assert submit(pulled, "credit-limits", airlines).status == 1
    run = imported(pulled, "airlines", airlines, "--evidence", letter)

    pulled.loader(*ERASE).ok()
    imported(pulled, "airlines", airlines, "--evidence", letter)

    assert airlines.read_bytes() in archived(pulled) and person.traces(pulled.data) == set()
    assert pulled.query(FILES)[-2:] == [(run, "airlines.csv", True), (run, None, False)]


def test_another_organizations_imports_are_left_alone(pulled, person, tmp_path):
    person.onboard(pulled)
    other = Feed(tmp_path / "other", "2")
    other.bootstrap(customers=[customer("7")])
    pulled.pull(other, "--name", "other")
    theirs = pulled.folder / "Quixotewright.csv"
    imported(pulled, "customers", theirs, "--organization", "2")
    pulled.loader(*ERASE, "--organization", "1").ok()
    names = "select customer_name from raw.import_customers where _row = 1 order by _run_id"
    assert pulled.query(names) == [(None,), (NAME,)]
    assert archived(pulled) == [theirs.read_bytes()]


def test_a_later_import_does_not_bring_them_back(pulled, person):
    person.onboard(pulled)
    pulled.loader(*ERASE).ok()
    rows = [
        {"customer_id": "old-1", "name": NAME, "country": "CA"},
        {"customer_id": "2", "name": "B"},
    ]
    file = write_csv(pulled.folder / "Wilhelmina.csv", rows)

    tried = submit(pulled, "customers", file, "--dry-run").ok().json
    done = submit(pulled, "customers", file).ok().json
    assert submit(pulled, "suppliers", [{"Who": NAME}]).status == 1

    expected = [(None, "CA"), ("B", None)]
    assert [(row["customer_name"], row["country_code"]) for row in tried["rows"]] == expected
    held = "select customer_name, country_code from raw.import_customers where _run_id = 2"
    assert pulled.query(f"{held} order by _row") == expected
    assert tried["runs"][0]["warnings"] == done["runs"][0]["warnings"]
    assert "erased customer" in done["runs"][0]["warnings"][-1]
    assert person.traces(pulled.data) == set() and archived(pulled) == []
    assert copies(pulled)[-1].read_text().split("\n") == [
        "customer_id,name,country",
        "old-1,XXXXXXXXXX XXXXXXXXXXXXX,CA",
        "2,B,",
        "",
    ]


def test_the_file_of_a_killed_import_is_swept_by_the_next_pull(pulled, feed, person, monkeypatch):
    def die(*_, **__):
        raise SystemExit(137)

    with monkeypatch.context() as patch:
        patch.setattr(archive, "record", die)
        assert submit(pulled, "customers", [{"customer_id": "1", "name": NAME}]).status == 137
    assert any(NAME.encode() in data for data in archived(pulled))
    pulled.pull(feed)
    assert archived(pulled) == []


def test_a_lost_warehouses_originals_stay_until_an_erasure(pulled, feed, person):
    person.onboard(pulled)
    (pulled.data / "warehouse.duckdb").unlink()
    pulled.pull(feed)
    assert len(archived(pulled)) == 1
    pulled.loader("erase", "--customer", "7", "--yes").ok()
    assert archived(pulled) == []
