"""A HOT file is read to the cent, and checked against its own totals."""

import random
from datetime import date

import pytest

from benchmarks.hot_file import Document, write
from loader.base.errors import LoaderError
from loader.base.layout import Layout
from loader.imports.readers import hot
from loader.imports.readers.base import IncomingFile
from loader.imports.records import cards
from loader.landing import kinds
from support.imports import imported, submit

SALE = Document("0741000000001", "237", ("3", "3", "35.30", "24.15"), "-11.85", "-2.49")
MEMO = Document("0746000000001", "50", code="ADMA", related=SALE.number)
DOCUMENTS = [
    SALE,
    Document("0741000000002", commission="-5", card="4111111111111111"),
    Document("0741000000003", "45000", currency="JPY0", conjunctions=("0741000000004",)),
    Document(SALE.number, "-237", ("-3.01",), "11.85", code="RFND", related=SALE.number),
    MEMO,
    Document("0741000000005", "1.234", currency="KWD3", agent="91200002", passenger="É/ZOË"),
]
SHOWN = ["document_number", "transaction_code", "currency_code", "fare_amount", "tax_amount"]
SHOWN += ["total_amount", "commission_amount", "remittance_amount"]
ROWS = [
    ["0741000000001", "TKTT", "EUR", "237.00", "65.45", "302.45", "-11.85", "288.11"],
    ["0741000000002", "TKTT", "EUR", "100.00", "0.00", "100.00", "-5.00", "-5.00"],
    ["0741000000003", "TKTT", "JPY", "45000.00", "0.00", "45000.00", "0.00", "45000.00"],
    ["0741000000001", "RFND", "EUR", "-237.00", "-3.01", "-240.01", "11.85", "-228.16"],
    ["0746000000001", "ADMA", "EUR", "50.00", "0.00", "50.00", "0.00", "50.00"],
    ["0741000000005", "TKTT", "KWD", "1.234", "0.00", "1.234", "0.00", "1.234"],
]


@pytest.fixture
def file(tmp_path):
    return write(tmp_path / "billing.hot", DOCUMENTS)


def edited(file, change):
    file.write_bytes(change(file.read_text("utf-8")).encode())
    return file


def put(type_, start, value):
    """Overwrites part of the first record of a type."""

    def change(text):
        old = next(line for line in text.split("\n") if line[:3] + line[11:13] == type_)
        return text.replace(old, old[: start - 1] + value + old[start - 1 + len(value) :])

    return change


def read(file, **settings):
    copy, layout = file.with_suffix(".copy"), Layout(**settings)
    cards.copy(file, copy, layout.record_layout)
    source = IncomingFile(kinds.named("bsp-hot"), copy, layout)
    table = hot.read(source).tables[""]
    rows = [dict(zip(table.header, row.cells, strict=True)) for row in table.rows]
    return [[row[name] for name in SHOWN] for row in rows], source.mismatches


def test_each_transaction_is_one_row_in_its_own_currency(pulled, file):
    rows = submit(pulled, "bsp-hot", file, "--dry-run").ok().json["rows"]
    assert [[row[name] for name in SHOWN] for row in rows] == ROWS
    assert {name: value for name, value in rows[0].items() if name not in SHOWN} == {
        "issue_date": "2026-08-03",
        "period_end": "2026-08-07",
        "agent_code": "91200001",
        "airline_code": "074",
        "record_locator": "ABC123",
        "related_document_number": None,
        "conjunction_numbers": None,
        "passenger_name": "DOE/JANE MS",
        "commission_tax_amount": "-2.49",
        "card_amount": "0.00",
    }
    assert rows[1]["card_amount"] == "100.00"
    assert rows[2]["conjunction_numbers"] == "0741000000004"
    assert rows[4]["related_document_number"] == "0741000000001"


@pytest.mark.parametrize(
    "change",
    [
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\r"),
        lambda text: text.replace("\n", ""),
        lambda text: text.replace("\n", "") + "\r\n\x1a",
        lambda text: text.replace("\n", "    \n\n"),
        lambda text: "\ufeff" + "\n".join(line.rstrip() for line in text.split("\n")),
    ],
)
def test_line_ends_and_trailing_blanks_do_not_matter(file, change):
    assert read(edited(file, change)) == (ROWS, [])


def test_a_file_with_no_documents_is_sound(tmp_path):
    assert read(write(tmp_path / "empty.hot", [])) == ([], [])


@pytest.mark.parametrize(
    ("change", "said"),
    [
        (put("BOH03", 4, "00000009"), "Line 3 is record 9, and not 3."),
        (put("BKT06", 22, "099"), "line 4 does not have the number of records"),
        (put("BKS30", 41, "0000002370A"), "line 4 has a total that is not its fare and taxes"),
        (put("BKP84", 36, "0000003024D"), "line 4 has payments that do not come to its total"),
        (put("BKP84", 26, "CC"), "line 4 has a remittance that is not its cash"),
        (put("BOT93", 28, "00000000000000A"), "gross is 0.01, but the documents come to 402.45"),
        (put("BOT94", 43, "00000000000000J"), "is -0.01, but the documents come to 104.95"),
        (put("BCT95", 53, "00000000000000}"), "commission is 0.00, but the documents come to -5"),
        (put("BFT99", 67, "00000000000000{"), "EUR tax is 0.00, but the documents come to 62.44"),
        (put("BFT99", 82, "00000000000000{"), "tax on commission is 0.00"),
        (lambda text: text[:-137], "Some KWD documents have no BFT99 total."),
    ],
)
def test_every_control_is_checked(file, change, said):
    assert said in read(edited(file, change))[1][0]


def test_a_file_that_does_not_tie_is_refused_until_overridden(pulled, file):
    edited(file, put("BFT99", 22, "00000000000000A"))
    assert submit(pulled, "bsp-hot", file).json["error"]["code"] == "IMPORT_TOTAL_MISMATCH"
    imported(pulled, "bsp-hot", file, "--accept-mismatch", "BSP confirms the documents")
    assert pulled.query("select count(*) from raw.import_bsp_hot") == [(6,)]


def test_a_document_that_is_billed_twice_is_not_quietly_counted_once(pulled, tmp_path):
    result = submit(pulled, "bsp-hot", write(tmp_path / "twice.hot", [MEMO, MEMO]))
    assert (result.status, "repeats the document on line 4" in result.stderr) == (1, True)


@pytest.mark.parametrize(
    ("change", "said"),
    [
        (lambda text: text[: 137 * 12], "cut short"),
        (lambda text: text[: 137 * 10 + 60], "cut short"),
        (lambda text: text[137:], "does not start with a HOT header"),
        (put("BFH01", 20, "220"), "revision is 22.0, and only 23 is read"),
        (put("BFH01", 23, "TEST"), "marked TEST"),
        (put("BKS24", 14, "261301"), "BKS24 has a date that is not YYMMDD"),
        (put("BKS30", 41, "00000_2370{"), "BKS30 has an amount that is not digits"),
        (put("BKS39", 133, "USD2"), "BKS39 has another currency"),
        (put("BKS24", 12, "47"), "has no document"),
    ],
)
def test_what_cannot_be_read_is_said_plainly(file, change, said):
    with pytest.raises(LoaderError, match=said):
        read(edited(file, change))


def test_a_mapping_names_a_countrys_layout(pulled, file):
    edited(edited(file, put("BFH01", 20, "220")), put("BKS24", 108, "MOVED1"))
    variant = pulled.folder / "variant.toml"
    variant.write_text('revisions = ["22"]\n[fields]\nBKS24 = { PNRR = [108, 6] }')
    pulled.configure('[mappings.local]\nrecord_layout = "variant.toml"')
    rows = submit(pulled, "bsp-hot", file, "--mapping", "local", "--dry-run").ok().json["rows"]
    assert (rows[0]["record_locator"], rows[0]["total_amount"]) == ("MOVED1", "302.45")
    for wrong in ["[fields]\nBKS24 = { PNR = [108, 6] }", "length = 'long'", "="]:
        variant.write_text(wrong)
        with pytest.raises(LoaderError, match="`record_layout` cannot be used"):
            read(file, record_layout=str(variant))


def test_new_memos_of_a_closed_month_are_said_to_post_later(pulled, tmp_path):
    imported(pulled, "bsp-hot", write(tmp_path / "daily.hot", [MEMO]))
    pulled.execute("insert into ops.period_closes values (1, '1', '2026-08-31', 1)")
    final = submit(pulled, "bsp-hot", write(tmp_path / "final.hot", [SALE, MEMO]))
    assert "closed month" not in final.ok().stdout
    # ADMX is not in the standard, but the journal posts it, as it does every code of its family.
    for code in ("ADMX", "ACMA"):
        late = [Document("0746000000002", code=code, fare="-5")]
        said = submit(pulled, "bsp-hot", write(tmp_path / "late.hot", late), "--dry-run")
        assert "first open day, 2026-09-01" in said.ok().stdout
    imported(pulled, "bsp-hot", write(tmp_path / "next.hot", late, date(2026, 9, 7)))


def test_a_damaged_file_is_read_or_refused_and_never_keeps_its_card(file):
    chance, sound, refused = random.Random(23), file.read_bytes(), 0
    (copy := file.with_suffix(".copy")).touch()
    for _ in range(250):
        data = bytearray(sound)
        for _ in range(chance.randint(1, 3)):
            at, other = chance.randrange(len(data)), chance.randrange(len(sound))
            size = chance.choice([0, 1, 1, 5, 137, 400])
            pieces = [b"", chance.randbytes(size), b"\n", "²٣".encode(), sound[other:][:size]]
            data[at : at + chance.choice([0, size])] = chance.choice(pieces)
        file.write_bytes(data)
        try:
            read(file)
        except LoaderError as error:
            refused += 1
            assert "11111111" not in str(error)
        assert b"4111111111111111" not in copy.read_bytes()
    assert 100 < refused < 250
