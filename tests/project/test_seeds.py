"""Seeds are read by column name, however a spreadsheet saved them."""

import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from loader.base.errors import LoaderError
from loader.dbt_runner import dbt
from loader.imports.readers import seeds
from support.packages import booking, item
from support.product import ROOT

COLUMNS = ["organization_id", "account_role", "detail", "account_code", "account_name"]
HEADER = ",".join(COLUMNS)
ROWS = [
    ["", "revenue", "*", "00410", 'Tours; "day", café'],
    ["41", "clearing", "TRUE", "1.10", "Ann's\ntill"],
    ["", "rounding", "*", "6990", ""],
]


def saved(rows, delimiter=",", **options):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter, **options).writerows(rows)
    return text.getvalue()


def read(folder, content, **options):
    seed = folder / "accounts.csv"
    seed.write_bytes(content if isinstance(content, bytes) else content.encode())
    return seeds.read(seed, **options)


@given(
    order=st.permutations(range(7)),
    delimiter=st.sampled_from(",;\t|"),
    spelling=st.sampled_from([str, str.upper, lambda name: name.replace("_", " ").title()]),
    padding=st.sampled_from(["", " ", "\u00a0"]),
    quoting=st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    ending=st.sampled_from(["\n", "\r\n"]),
    top=st.lists(st.sampled_from([["Our accounts"], [], [""] * 8]), max_size=2),
    has_hint=st.booleans(),
    mark=st.sampled_from(["", "\ufeff"]),
)
def test_every_way_of_saving_gives_the_same_rows(
    tmp_path_factory, order, delimiter, spelling, padding, quoting, ending, top, has_hint, mark
):
    table = [[*map(spelling, COLUMNS), "Note", "Note"], *([*row, "a, b", ""] for row in ROWS)]
    table = [[f"{padding}{row[at]}{padding}" for at in order] + [""] for row in table]
    rows = [*top, *table[:2], [], *table[2:], [""] * 8]
    text = saved(rows, delimiter, quoting=quoting, lineterminator=ending)
    hint = f"sep={delimiter}{ending}" if has_hint else ""

    assert read(tmp_path_factory.mktemp("seeds"), mark + hint + text) == (COLUMNS, ROWS)


@pytest.mark.parametrize("seed", sorted((ROOT / "seeds").glob("*.csv")), ids=lambda path: path.stem)
def test_the_shipped_seeds_are_read_whole(seed):
    header, *rows = csv.reader(seed.read_text().splitlines())

    assert seeds.read(seed) == (header, rows)


def test_a_declared_column_and_delimiter_are_honoured(tmp_path):
    text = saved([["Owner", "note", *COLUMNS], ["Ann", "x", *ROWS[0]]], "~")

    found = read(tmp_path, text, declared=["owner", "account_code"], delimiter="~")

    assert found == ([*COLUMNS, "owner"], [[*ROWS[0], "Ann"]])


@pytest.mark.parametrize(
    ("content", "cause", "line"),
    [
        ("organization_id,account_role,detail,code,account_name", "lacks account_code", None),
        (f"{HEADER},Account Code\n", "account_code more than once", None),
        (f"{HEADER}\n,revenue,4000,Tours", "ends before the column account_name", 2),
        (f"{HEADER}\n\n,revenue,*,4000,Tours, day", "has 6 cells", 3),
        (f'{HEADER}\n,revenue,*,4000,"Tours', "not closed", 2),
        (f",revenue,*,4000,\n{HEADER}\n,bank,*,1005,Bank", "above the header", 1),
        (",revenue,*,4000,Tours", "no header", None),
        ("", "no header", None),
        (f"{HEADER}\n,revenue,*,4000,Café".encode("cp1252"), "not UTF-8", None),
        (HEADER.encode("utf-16"), "not UTF-8", None),
        (HEADER.encode("utf-16-le"), "not UTF-8", None),
    ],
)
def test_a_seed_that_could_be_misread_is_refused(tmp_path, content, cause, line):
    with pytest.raises(LoaderError, match=cause) as refused:
        read(tmp_path, content)

    assert refused.value.where["file"].endswith("/accounts.csv")
    assert refused.value.where.get("line") == line


@pytest.fixture
def loaded(project, feed):
    feed.bootstrap(bookings=[booking("1")])
    project.pull(feed)
    return project


def test_dbt_loads_our_seeds_and_the_users_by_name_at_first_and_later(loaded):
    ours, theirs = loaded.folder / "seeds/accounts.csv", loaded.folder / "seeds/mine.csv"
    expected = sorted((tuple(value or None for value in row) for row in ROWS), key=lambda r: r[1])
    for table, delimiter, own in [
        ([[*reversed(row), "note"] for row in [COLUMNS, *ROWS]], ";", "low,high\n01,2"),
        ([COLUMNS, *ROWS], "\t", "high,low\n2,01"),
    ]:
        content = saved(table, delimiter).encode("utf-8-sig")
        ours.write_bytes(content)
        theirs.write_text(own)

        loaded.dbt("seed", "--select", "accounts", "mine").ok()

        assert loaded.query("from seeds.accounts order by account_role") == expected
        assert loaded.query("select low, high from main.mine") == [(1, 2)]
        assert ours.read_bytes() == content


@pytest.mark.parametrize(
    ("name", "content", "told"),
    [
        ("mine.csv", "name\nCafé".encode("cp1252"), "Save As with the type CSV UTF-8"),
        ("accounts.csv", HEADER.replace("detail", "details").encode(), "lacks detail"),
    ],
)
def test_the_loader_passes_on_why_dbt_refused_a_seed(loaded, name, content, told):
    (loaded.folder / "seeds" / name).write_bytes(content)

    with pytest.raises(LoaderError) as refused:
        dbt.run(["seed", "--select", "accounts"], loaded.folder)

    for text in (str(refused.value), (loaded.folder / "logs/dbt.log").read_text()):
        assert (f"seeds/{name}" in text, told in text, "Traceback" in text) == (True, True, False)


@pytest.mark.slow
def test_octo_words_post_rightly_and_saving_seeds_again_starts_nothing_over(project, feed):
    words = ["ON_HOLD", "PENDING", "REDEEMED", "NO_SHOW", "EXPIRED", "REJECTED"]
    feed.bootstrap(
        bookings=[booking(word, bookingStatus=word) for word in words],
        booking_items=[item(word, itemStatus=word, travelDate="2030-01-01") for word in words],
    )
    project.pull(feed)
    project.build("--select", "+journal_lines", "--exclude-resource-type", "test")
    credited = "select booking_id, account_role from finance.journal_lines where credit_amount > 0"
    assert dict(project.query(credited)) == dict.fromkeys(words[:4], "deferred_revenue")
    generations = "select model, generation from dbt_state.progress order by model"
    before = project.query(generations)

    for seed in (project.folder / "seeds").glob("*.csv"):
        header, *rows = csv.reader(seed.read_text().splitlines())
        table = [[*reversed(row), "note"] for row in [header, *reversed(rows)]]
        seed.write_bytes(saved(table, ";").encode("utf-8-sig"))
    project.build("--select", "+journal_lines", "--exclude-resource-type", "test")

    assert project.query(generations) == before
