"""One name is planted in every input. After the erasure it is in no byte of the project."""

import io
import json
import shutil
import zipfile
from datetime import UTC, datetime

import duckdb
import pytest

from benchmarks.hot_file import Document, write
from loader.imports.records.overwriting import Phrase, Phrases
from loader.landing import kinds
from support import receiving
from support.august import charge, line, paid
from support.imports import imported, submit, write_csv
from support.packages import Feed, booking, customer, item
from support.product import Product

pytestmark = pytest.mark.slow

NAME, EMAIL = "Zoë Quixotewright", "wq.unmistakable@example.org"
# Her husband paid once. Nothing but the match shows that his line is about her.
PLANTED = ("quixotewright", "unmistakable", "bartholomew")
ERASE = ("erase", "--customer", "007", "--yes")
TICKET = {"document_number": "0141234567890", "issue_date": "2026-08-03", "total_amount": "80"}
TICKET |= {
    "transaction_code": "TKTT",
    "record_locator": "BK-A100",
    "passenger_name": "BARTHOLOMEW/X",
}
SUPPLIER, ACCOUNT = {"supplier_id": "S"}, {"account_code": "9000"}
FROM = {"valid_from": "2026-01-01"}
TABLES = {
    "suppliers": [SUPPLIER | {"supplier_name": "Inn", "address_line1": f"c/o {NAME}"}],
    "customers": [{"customer_id": "007", "name": NAME}, {"customer_id": "9", "name": "Ida Rask"}],
    "aircraft-types": [{"iata_code": "320", "aircraft_name": "A320"}],
    "airlines": [{"iata_code": "AC", "airline_name": "Air Canada"}],
    "airports": [{"iata_code": "YVR", "airport_name": "Vancouver"}],
    "approval-thresholds": [{"kind": "airlines", "max_rows": "99"}],
    "arc-report": [TICKET],
    "bsp-agtdata": [TICKET | {"document_number": "0141234567891"}],
    "bsp-memos": [
        {"memo_number": "0146000000001", "memo_type": "ADM", "issue_date": "2026-08-20"}
        | {"amount": "12", "related_document_number": "0141234567890", "note": "Bartholomew"}
    ],
    "bsplink-notices": [{"notice_id": "n1", "file_name": f"{NAME}.hot"}],
    "commission-rules": [SUPPLIER | FROM | {"commission_percent": "5"}],
    "countries": [{"country_code": "CA", "country_name": "Canada"}],
    "credit-limits": [{"customer_id": "007", "credit_limit": "5"}],
    "currencies": [{"currency_code": "CAD", "currency_name": "Dollar", "minor_units": "2"}],
    "customer-status": [{"customer_id": "9", "status": "active"}],
    "fx-rates": [{"date": "2026-08-01", "base": "USD", "quote": "CAD", "rate": "1.3"}],
    "gateway-settlement": [
        charge("t1", "100.00", "3.00", "03T12:00", "Charge Bartholomew BK-A100")
        | {"source_id": "ch_Qz"}
    ],
    "historical-bookings": [
        {"booking_id": "h", "customer_id": "9", "date": "2020-01-02", "total": "5"}
    ],
    "locations": [{"location_code": "YVR", "location_name": "Vancouver"}],
    "manual-journal": [
        {"journal_id": "J", "date": "2026-08-25", "account_code": code, "amount": amount}
        | {"description": f"Goodwill for {NAME}"}
        for code, amount in (("4000", "7"), ("1200", "-7"))
    ],
    "net-rates": [SUPPLIER | FROM | {"product": "Room", "net_amount": "5"}],
    "opening-balances": [
        {"balance_date": "2026-06-30", "account_code": code, "amount": amount}
        for code, amount in (("1005", "7"), ("3000", "-7"))
    ],
    "screening-decisions": [
        {"customer_id": "007", "listing_id": "1", "screened_name": NAME, "decision": "cleared"}
        | {"list_name": "ofac", "reviewed_by": "Clerk", "review_note": NAME}
    ],
    "supplier-statement": [
        SUPPLIER
        | {"line_date": "2026-08-09", "amount": "100", "booking_reference": "BK-A100"}
        | {"narrative": "Room for Bartholomew"}
    ],
    "tax-rules": [FROM | {"tax_name": "GST", "rate_percent": "5", "country_code": "CA"}],
    "vat-receipts": [
        {"period_start": "2026-01-01", "period_end": "2026-03-31", "tax_amount": "5"}
        | {"tax_name": "GST", "filed_reference": "R1"}
    ],
    "withholding-rates": [
        FROM | {"country_code": "CA", "rate_percent": "5", "payment_type": "services"}
    ],
    "bank-statement": [
        line(6, "500.00", "TRANSFER BK-A100 BARTHOLOMEW"),
        line(6, "250.00", "TRANSFER Z QUIXOTEWRIGHT"),
        line(7, "-9.00", f"Flowers for ZOE QUIXOTEWRIGHT {EMAIL}"),
        line(7, "300.00", "TRANSFER BK-B100 IDA RASK"),
    ],
    "stated-balances": [
        {"account_id": "main", "balance_date": "2026-08-31", "amount": "5", "note": NAME}
    ],
    "chart-of-accounts": [ACCOUNT | {"account_name": "Other", "account_type": "expense"}],
}
DECISION = {"line_key": "1|bank|MAIN|CAD|2026-08-07|-9.0000|1", "action": "ignore", "note": NAME}
PNR = {"supplier_ref": "ABC123", "booking_reference": "BK-A100"}
PNR |= {"passengers": [{"passenger_name": "Bartholomew Smith", "passport": "unmistakable"}]}
FILES = {
    "travel-documents": ("pnr.json", json.dumps({"lcc_bookings": [PNR]})),
    "hotel-availability": (
        "rooms.json",
        json.dumps(
            [
                {
                    "supplier_code": "B",
                    "hotel_id": "H",
                    "check_in_date": "2026-09-01",
                    "check_out_date": "2026-09-02",
                }
                | {"room_type": "Twin", "asked_by": {"first": "Zoë", "last": "Quixotewright"}}
            ]
        ),
    ),
    "gateway-events": (
        "event.json",
        json.dumps(receiving.charged("x", 4200, billing_details={"name": NAME, "email": EMAIL})),
    ),
}
MT940 = (
    ":20:S\n:25:9001\n:28C:1\n:60F:C260812CAD0,00\n:61:260812C60,00NTRFNONREF\n"
    ":86:BK-A100 BARTHO\nLOMEW\n:61:260812C11,00NTRFNONREF\n:86:OLA BRENN\n"
    ":62F:C260812CAD71,00\n-\n"
)
# A sanctions list is public and stays whole. A template is the user's own wording.
LEFT_OUT = {"watchlist", "notification-templates"}


def traces(folder):
    def parts(path):
        yield (content := path.read_bytes())
        if zipfile.is_zipfile(io.BytesIO(content)):
            with zipfile.ZipFile(path) as packed:
                yield from map(packed.read, packed.namelist())
        elif path.suffix == ".parquet":
            yield str(duckdb.read_parquet(str(path)).fetchall()).encode()
        elif path.suffix == ".duckdb":
            with duckdb.connect(str(path), read_only=True) as connection:
                tables = "select schema_name || '.' || table_name from duckdb_tables()"
                for (name,) in connection.execute(tables).fetchall():
                    yield f"{name} {connection.execute(f'from {name}').fetchall()}".encode()

    return {
        f"{path.relative_to(folder)}: {part[:40]!r}"
        for path in folder.rglob("*")
        if path.is_file() and path.suffix not in (".sqlite-shm", ".msgpack")
        for part in parts(path)
        if any(word.encode() in part.replace(b"\0", b"").lower() for word in PLANTED)
    }


def figures(project):
    return [
        project.query(f"select * exclude ({text}) from finance.{name} order by all")
        for name, text in {
            "journal_lines": "description",
            "reconciliation_items": "narrative",
            "reconciliation_matches": "organization_id",
        }.items()
    ]


@pytest.fixture(scope="session")
def _planted(shared, blank_project):
    def make(folder):
        project, sent = blank_project.copy(folder / "project"), folder / "sent"
        sent.mkdir()
        project.configure("[publish]\npersonal_data = true")
        feed = Feed(folder / "feed", start=datetime(2026, 9, 2, 7, tzinfo=UTC))
        transfers = {"a2": "500", "a3": "250", "a4": "60", "a5": "33", "b1": "300"}
        feed.bootstrap(
            bookings=[booking(key, bookingReference=f"BK-{key.upper()}100") for key in "ab"],
            booking_items=[
                item("a", "1", "0", customerId="007"),
                item("b", "2", "0", customerId="7"),
            ],
            booking_transactions=[
                paid("a1", "100.00", 3),
                *(
                    paid(key, amount, 5, method="Bank Transfer")
                    for key, amount in transfers.items()
                ),
            ],
            customers=[
                customer("007", firstName="Zoë", lastName="Quixotewright", email=EMAIL),
                customer("7", firstName="Ida", lastName="Rask"),
            ],
        )
        project.pull(feed)
        for kind, rows in TABLES.items():
            rows = [rows[0] | {"Asked by": NAME}, *rows[1:]]
            run = imported(project, kind, write_csv(sent / f"{kind} for {NAME}.csv", rows))
            accepted = "select accepted_count from ops.import_runs where run_id = ?"
            assert project.query(accepted, run) == [(len(rows),)], project.loader(
                "quarantine"
            ).stdout
        for kind, (name, text) in (FILES | {"bank-statement": ("a.sta", MT940)}).items():
            (sent / name).write_text(text, "utf-8")
            imported(project, kind, sent / name)
        (sent / "ticket.pdf").write_bytes(b"%PDF-1.4\nBartholomew")
        imported(project, "attachments", sent / "ticket.pdf", "--set", "booking_id=a")
        billed = Document(
            "0141234567892", locator="BKA100", passenger="BARTHOLOMEW/X", currency="CAD2"
        )
        imported(project, "bsp-hot", write(sent / "a.hot", [billed]))
        assert (
            submit(project, "suppliers", write_csv(sent / "bad.csv", [{"Who": NAME}])).status == 1
        )
        project.build()
        imported(project, "matches", write_csv(sent / "decided.csv", [DECISION]))
        project.loader("period", "close", "2026-08", "--accept", f"Waiting for {NAME}").ok()
        project.build()
        project.loader("publish").ok()
        for exported in (
            ["dataverse"],
            ["reconciliation"],
            ["dim_customers", "--format", "parquet"],
        ):
            project.loader("export", *exported).ok()
        project.loader("export", "lake", project.folder / "lake").ok()
        with receiving.serving(project) as client:
            message = receiving.charged("y", 4300, description=NAME, receipt_email=EMAIL)
            assert client.signed("stripe", message).ok

    return shared("planted", make)


def test_the_name_is_planted_in_every_input():
    assert {*TABLES, *FILES, "attachments", "bsp-hot", "matches", *LEFT_OUT} == set(kinds.every())


def test_it_is_gone_and_no_figure_has_moved(_planted, tmp_path):
    project = Product(_planted / "project").copy(tmp_path / "project")
    project.execute(f"update ops.audit set details = replace(details, '{_planted}', '{tmp_path}')")
    before = figures(project)
    assert len(before[2]) >= 8 and len(traces(project.folder)) > 50
    assert "redacts or deletes" in project.loader(*ERASE[:-1]).stderr
    assert figures(project) == before

    done = project.loader(*ERASE).ok()

    assert traces(project.folder) == set()
    assert figures(project) == before
    assert "could not reach" in done.stdout and "exported to: dataverse" in done.stdout
    archived = [path.read_text("utf-8", "replace") for path in project.data.glob("archive/*/*")]
    assert any(
        "300.00,TRANSFER BK-B100 IDA RASK" in x and "BK-A100 XXXXXXXXXXX" in x for x in archived
    )
    assert any(
        ":86:BK-A100 XXXXXX\nXXXXX\n:61:260812C11,00NTRFNONREF\n:86:OLA" in x for x in archived
    )
    [contacts] = project.data.glob("exports/dataverse/*/*.csv")
    assert "Rask" in contacts.read_text()

    # The waiting event is new since the last build, so the figures are compared without it.
    [(event,)] = project.query("select max(run_id) from ops.import_runs")
    later = write_csv(tmp_path / "later.csv", [line(28, "33.00", "BK-A100 Z QUIXOTEWRIGHT")])
    project.execute(f"delete from raw.import_gateway_events where _run_id = {event}")
    texts = "select item_key, narrative from finance.reconciliation_items order by all"
    masked = project.query(texts)
    project.build("--full-refresh")
    assert project.query(texts) == masked
    assert figures(project) == before
    assert traces(project.folder) == set()

    imported(project, "bank-statement", later, "--post-forward")
    project.loader("run", "--source", _planted / "feed").ok()
    assert traces(project.folder) == set()
    assert project.query("from finance.reconciliation_matches where line_amount = 33")


def test_a_journals_description_is_not_published_by_default(_planted, tmp_path):
    project = Product(_planted / "project").copy(tmp_path / "project")
    project.configure("")
    project.loader("publish").ok()
    shutil.rmtree(project.data / "exports")
    project.loader("export", "journal_lines").ok()
    assert traces(project.data / "published") == traces(project.data / "exports") == set()


def test_a_namesakes_text_is_left_and_said_so(product, feed):
    twins = [customer(key, firstName="Ida", lastName="Rask") for key in ("007", "8")]
    feed.bootstrap(customers=twins)
    product.pull(feed)
    imported(product, "bank-statement", [line(7, "-9.00", "Flowers for Ida Rask")])
    text = "select narrative from raw.import_bank_statement"

    assert "has it too: 8" in product.loader(*ERASE).ok().stdout
    assert product.query(text) == [("Flowers for Ida Rask",)]

    product.loader("erase", "--customer", "8", "--yes").ok()
    assert product.query(text) == [("Flowers for XXX XXXX",)]


def test_a_name_that_matching_reads_as_a_word_stays_even_with_nothing_built(product, feed):
    feed.bootstrap(customers=[customer("007", firstName="Ida", lastName="Cash")])
    product.pull(feed)
    imported(product, "bank-statement", [line(7, "9.00", "IDA CASH DEPOSIT")])
    product.loader(*ERASE).ok()
    assert product.query("select narrative from raw.import_bank_statement") == [
        ("XXX CASH DEPOSIT",)
    ]


@pytest.mark.parametrize(
    ("text", "due"),
    [
        ("MUELLER/JORGMR", "XXXXXXX/XXXXMR"),
        ('{"a": "J\\u00f6rg", "b": "M\\u00fcller"}', '{"a": "XXXXXXXXX", "b": "XXXXXXXXXXX"}'),
        ("Jörg P. Müller, 1", "XXXX P. XXXXXX, 1"),
        ("(604) 555-0187", "(000) 000-0000"),
        ("60 45 55 01 87", "00 00 00 00 00"),
        ("Jörgen Müllers, 16045550188", "Jörgen Müllers, 16045550188"),
    ],
)
def test_a_phrase_is_found_however_it_is_written(text, due):
    names = (Phrase(("jörg", "müller"), True), Phrase(("müller", "jörg"), True))
    assert Phrases((*names, Phrase(("6045550187",)))).masked(text) == due
