"""A file gives the same numbered rows whether it is read whole or in slices."""

import csv
import io

import duckdb
import pytest
from hypothesis import given
from hypothesis import strategies as st

from loader.landing import strict_csv


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("csv") / "file.csv"

    def rows(text, expected):
        data = text.encode()
        size = len(data) // 7 + 1
        chunks = [data[start : start + size] for start in range(0, len(data), size)]
        file = strict_csv.CsvFile.write(path, chunks, expected)
        found = connection.execute(f"from ({file.select()}) order by _row").fetchall()
        assert file.separators == len(found) + 1
        return found

    with pytest.MonkeyPatch.context() as patch, duckdb.connect() as connection:
        patch.setattr(strict_csv, "SLICE_ROWS", 2)
        patch.setattr(strict_csv, "MAX_SLICES", 4)
        yield rows


def line(fields, ending, quoting=csv.QUOTE_MINIMAL):
    text = io.StringIO()
    csv.writer(text, quoting=quoting).writerow(fields)
    return text.getvalue()[:-2] + ending


def numbered(rows):
    return [(a or None, b or None, number) for number, (a, b) in enumerate(rows, 1)]


FIELD = st.lists(st.sampled_from(["a", "é", " ", ",", '"', "a\nb", "a\r\nb", "a\rb"]), max_size=3)


@given(
    rows=st.lists(st.tuples(FIELD.map("".join), FIELD.map("".join)), max_size=12),
    ending=st.sampled_from(["\n", "\r\n"]),
    quoting=st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    bom=st.sampled_from(["", "\ufeff"]),
    empty_after=st.sets(st.integers(0, 40), max_size=2),
    miscount=st.sampled_from([0, 0, -3, 1, 20]),
    is_terminated=st.booleans(),
)
def test_slices_give_each_row_once(
    read, rows, ending, quoting, bom, empty_after, miscount, is_terminated
):
    text = bom + "".join(
        line(row, ending * (2 if number in empty_after else 1), quoting)
        for number, row in enumerate([("x,1", "y"), *rows])
    )
    text = text if is_terminated else text.removesuffix(ending)
    assert read(text, max(0, len(rows) + miscount)) == numbered(rows)


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
@pytest.mark.parametrize("expected", [1, 6])
def test_rows_near_the_limit_survive_buffer_boundaries(read, ending, expected):
    rows = [(str(n), f'{n}{"x" * 995},"\n.' * 1_990) for n in range(6)]
    text = "".join(line(row, ending) for row in [("x", "y"), *rows])
    is_same = read(text, expected) == numbered(rows)
    assert is_same


@pytest.mark.parametrize("shift", range(-2, 3))
def test_a_line_ending_split_by_a_buffer_boundary_counts_once(read, shift):
    rows = [("a", "x" * 999_996)] * 3 + [("b", "x" * (999_992 + shift))]
    rows += [(str(n), "y") for n in range(8)]
    text = "".join(line(row, "\r\n") for row in [("x", "y"), *rows])
    is_same = read(text, 12) == numbered(rows)
    assert is_same
