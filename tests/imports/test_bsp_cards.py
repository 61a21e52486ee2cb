"""No card number reaches the data folder, whether its file is accepted or refused."""

import gzip
import hashlib
import zipfile
from dataclasses import replace

import openpyxl
import pytest

from benchmarks.hot_file import Document, write
from loader.imports.records import archive, cards
from support.imports import imported, reversed_run, submit, zipped

CARD, OTHER = "4539578763621486", "374245455400126"
DASHED = "4539-5787-6362-1486"
SECRETS = ["4539578763", "63621486", "4539 5787", "3742454554", "Q7Z9K2", "/1229", "1486   1229"]
TICKET = Document(
    "0741000000001",
    card=CARD,
    extra=(
        ("BKS46", {65: f"00000000PAID AX{OTHER} Q7Z9K2"}),
        ("BKF81", {41: "1AMS KL LON 4539 5787 6362 1486 END"}),
        ("BKI63", {106: OTHER}),
        ("BCC82", {36: CARD}),
        ("BCC83", {36: "Q7Z9K2"}),
        ("BCX83", {38: f"Q7Z9K2{CARD}"}),
        ("BZZ88", {41: "Q7Z9K2"}),
    ),
)
SALE = {"Ticket": "016-1234567890", "Type": "Sale", "Date": "2026-08-03", "Total": "10.00"}


@pytest.fixture
def file(tmp_path):
    return write(tmp_path / "billing.hot", [TICKET])


@pytest.fixture
def leaks(pulled, monkeypatch):
    """Searches the data folder's bytes, as it is now and as it was with its scratch copies."""
    seen, receive = [], archive.receive

    def watched(*arguments):
        received = receive(*arguments)
        seen.append(received.path.read_bytes())
        return received

    def search(result):
        seen.extend(path.read_bytes() for path in pulled.data.rglob("*") if path.is_file())
        # DuckDB compresses text, so its rows are searched too.
        seen.append(f"{result.output}{pulled.tables('raw', 'ops')}".encode())
        return [secret for secret in SECRETS if any(secret.encode() in data for data in seen)]

    monkeypatch.setattr(archive, "receive", watched)
    return search


def archived(product):
    return [path.read_bytes() for path in (product.data / "archive").glob("*/*")]


def test_the_archive_and_the_checksum_are_of_the_masked_file(pulled, file, leaks):
    assert [secret for secret in SECRETS if secret not in file.read_text()] == []
    result = submit(pulled, "bsp-hot", file).ok()
    [kept], [run] = archived(pulled), result.json["runs"]
    assert (leaks(result), run["accepted_count"], len(kept)) == ([], 1, file.stat().st_size)
    assert run["sha256"] == hashlib.sha256(kept).hexdigest()
    write(file, [replace(TICKET, card="4111111111111111")])
    assert submit(pulled, "bsp-hot", file).json["runs"][0]["is_repeat"]
    file.write_bytes(kept)
    assert submit(pulled, "bsp-hot", file).json["runs"][0]["is_repeat"]


@pytest.mark.parametrize(
    ("kind", "change", "kept"),
    [
        ("bsp-hot", lambda data: data.replace(b"PROD", b"TEST"), 1),
        ("bsp-hot", lambda data: data[137:-137], 1),
        ("bsp-hot", lambda data: data.replace(b"230PROD", b"203PROD"), 0),
        ("bsp-hot", lambda data: data.replace(b"CCVI    ", b"CCVI"), 0),
        ("bsp-hot", lambda data: b"".join(line.rstrip() for line in data.splitlines()), 0),
        ("bsp-hot", lambda data: data.replace(b"BAR0000001666", b"BKS0000001630"), 0),
        ("bsp-hot", lambda data: b"7z\xbc\xaf" + data[::-1], 0),
        ("customers", lambda data: data, 1),
        ("customers", lambda data: data.replace(b"\n", b""), 1),
        ("customers", lambda data: data.decode().encode("utf-16"), 0),
        ("customers", lambda data: data.decode().encode("cp500"), 0),
        ("customers", gzip.compress, 0),
    ],
)
def test_a_rejected_hot_file_is_masked_or_not_kept(pulled, file, leaks, kind, change, kept):
    file.write_bytes(change(file.read_bytes()))
    result = submit(pulled, kind, file)
    assert (result.status, leaks(result), len(archived(pulled))) == (1, [], kept)
    assert bool(result.json["runs"][0]["sha256"]) == bool(kept)


def test_a_hot_file_as_evidence_is_masked(pulled, file, leaks):
    result = submit(pulled, "arc-report", [SALE], "--evidence", file).ok()
    assert (leaks(result), len(archived(pulled))) == ([], 2)


def test_a_hot_file_in_a_zip_is_masked_or_the_zip_is_refused(pulled, file, leaks):
    hot, packed = file.read_bytes(), file.with_suffix(".zip")
    packed.write_bytes(zipped({"billing.txt": hot, ".hidden": hot}, zipfile.ZIP_STORED))
    assert submit(pulled, "bsp-hot", packed).ok().json["runs"][0]["accepted_count"] == 1
    assert submit(pulled, "bsp-hot", file).json["runs"][0]["is_repeat"]
    result = submit(pulled, "customers", [{"customer_id": "1"}], "--evidence", packed)
    assert (leaks(result), len(archived(pulled))) == ([], 3)
    packed.write_bytes(zipped({"a.hot": hot, "b.hot.gz": gzip.compress(hot)}))
    assert "member b.hot.gz" in submit(pulled, "customers", packed).stderr
    assert len(archived(pulled)) == 3


def test_a_tables_cards_are_masked_and_its_tickets_are_not(pulled, leaks):
    forms = [f"VI{CARD}", f"AX {OTHER}", "4539 5787 6362 1486", "4539578763621487"[::-1]]
    # Each of these passes the Luhn check.
    tickets = ["4222222222222", "1251234567897", "0161234567899", "3056930902597"]
    rows = [SALE | {"Ticket": t, "FOP": form} for t, form in zip(tickets, forms, strict=True)]
    result = submit(pulled, "arc-report", rows).ok()
    assert leaks(result) == []
    assert pulled.query("select document_number, _cells[5] from raw.import_arc_report") == [
        ("4222222222222", "VIXXXXXXXXXXXXXXXX"),
        ("1251234567897", "AX XXXXXXXXXXXXXXX"),
        ("0161234567899", "XXXXXXXXXXXXXXXXXXX"),
        ("3056930902597", "7841263678759354"),
    ]


@pytest.mark.parametrize(
    ("written", "masked"),
    [
        ("3742 4545 5400 126", "XXXXXXXXXXXXXXXXXX"),
        ("6759-6498-2643-8454-001", "XXXXXXXXXXXXXXXXXXX-001"),
        ("4539.5787.6362.1486", "XXXXXXXXXXXXXXXXXXX"),
        ("4539 5787 6362 1486 100.00", "XXXXXXXXXXXXXXXXXXX 100.00"),
        ("4539 5787 6362 1487", "4539 5787 6362 1487"),
    ],
)
def test_a_tables_cards_are_masked_in_groups_of_four(tmp_path, written, masked):
    (path := tmp_path / "sales.csv").write_text(f"FOP\n{written}")
    cards.copy(path, path, None, is_air_table=True)
    assert path.read_text() == f"FOP\n{masked}"


def test_a_workbook_with_a_card_is_refused_and_not_kept(pulled, tmp_path):
    book, path = openpyxl.Workbook(), tmp_path / "sales.xlsx"
    for row in ([*SALE, "FOP"], [*SALE.values(), f"VI{CARD}"]):
        book.active.append(row)
    book.save(path)
    assert "has a card number" in submit(pulled, "bsp-agtdata", path).stderr
    assert archived(pulled) == []
    book.active["E2"] = 0.4539578763621486
    book.save(path)
    imported(pulled, "bsp-agtdata", path)


CARD_STATEMENT = (
    f"<OFX><CCSTMTRS><CURDEF>CAD<CCACCTFROM>\n<ACCTID>{CARD}\n</CCACCTFROM><BANKTRANLIST>"
    "<STMTTRN><TRNTYPE>DEBIT<DTPOSTED>20260803<TRNAMT>-5.00<FITID>1</STMTTRN>"
    "</BANKTRANLIST></CCSTMTRS></OFX>"
)


@pytest.mark.parametrize(
    "data",
    [CARD_STATEMENT.encode("utf-16"), gzip.compress(CARD_STATEMENT.encode())],
    ids=["utf-16", "gzip"],
)
def test_a_card_statement_that_cannot_be_masked_is_not_archived(pulled, tmp_path, data):
    (path := tmp_path / "card.ofx").write_bytes(data)
    result = submit(pulled, "bank-statement", path)
    assert archived(pulled) == []
    assert "cannot be masked" in result.stderr


@pytest.mark.parametrize("written", [CARD, DASHED, DASHED.replace("-", " ")])
def test_a_card_statements_own_number_is_masked_in_the_archive(pulled, tmp_path, leaks, written):
    (path := tmp_path / "card.ofx").write_text(CARD_STATEMENT.replace(CARD, written))
    assert leaks(submit(pulled, "bank-statement", path).ok()) == []
    assert pulled.query("select account_id from raw.import_bank_statement") == [
        ("453957XXXXXX1486",)
    ]
    assert archived(pulled) == [CARD_STATEMENT.replace(CARD, "453957XXXXXX1486").encode()]


def test_a_line_under_a_cards_whole_number_does_not_count_again_under_the_masked_one(pulled):
    line = {"account_id": DASHED, "entry_date": "2026-08-03", "amount": "-5.00"}
    whole = imported(pulled, "bank-statement", [line])
    (path := pulled.folder / "card.ofx").write_text(CARD_STATEMENT.replace(CARD, DASHED))
    refused = submit(pulled, "bank-statement", path)
    assert (refused.status, f"is in run {whole} too" in refused.stderr) == (1, True)
    assert DASHED not in refused.output
    other_card = [line | {"account_id": "4539-5700-0000-1486"}]
    reversed_run(pulled, imported(pulled, "bank-statement", other_card))
    reversed_run(pulled, whole)
    masked = imported(pulled, "bank-statement", path)
    assert f"is in run {masked} too" in submit(pulled, "bank-statement", [line]).stderr
