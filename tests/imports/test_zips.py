"""Each file in a ZIP is a run of its own."""

import zipfile

import pytest

from loader.base.errors import LoaderError
from loader.imports.readers import zips
from support.imports import submit, zipped


def statement(number, month, opening, closing):
    entry = f":61:26{month:02}15C{closing - opening},00NTRFNONREF\n" * (closing != opening)
    return (
        f":20:S{number}\n:25:9001\n:28C:{number}\n:60F:C26{month:02}01EUR{opening},00\n"
        f"{entry}:62F:C26{month:02}28EUR{closing},00\n"
    )


MONTHS = {
    "2026/April.sta": statement(4, 4, 30, 70),
    "2026/February.sta": statement(2, 2, 10, 10),
    "2026/January.sta": statement(1, 1, 0, 10),
    "2026/March.sta": statement(3, 3, 10, 30),
}
CLUTTER = {"2026/": "", "__MACOSX/2026/._April.sta": "x", ".DS_Store": "x", "2026/Thumbs.db": "x"}


def taken(product, members, *options, kind="bank-statement"):
    (path := product.folder / "sent.zip").write_bytes(zipped(members))
    result = submit(product, kind, path, *options)
    runs = [
        (run["file"].rpartition("/")[2], "repeat" if run["is_repeat"] else run["status"])
        for run in result.json["runs"]
    ]
    return result, runs


def test_statements_go_in_by_date_and_only_once(pulled):
    in_order = [(f"{name}.sta", "committed") for name in ("January", "February", "March", "April")]
    trial, runs = taken(pulled, MONTHS | CLUTTER, "--dry-run")
    assert runs == in_order
    assert [row["amount"] for row in trial.ok().json["rows"]] == ["10.00", "20.00", "40.00"]
    assert taken(pulled, MONTHS | CLUTTER)[1] == in_order

    result, runs = taken(pulled, MONTHS | {"May.sta": statement(5, 5, 70, 75), "Read me.txt": "Hi"})

    assert [run for run in runs if run[1] != "repeat"] == [
        ("May.sta", "committed"),
        ("Read me.txt", "rejected"),
    ]
    assert (result.status, result.json["error"]["file"]) == (1, "sent.zip/Read me.txt")
    assert pulled.query("select count(*) from raw.import_bank_statement") == [(4,)]


def test_erasure_redacts_the_file_that_names_the_customer_and_the_zip_is_not_kept(pulled):
    header = "customer_id,first_name,last_name\n"
    members = {"a.csv": f"{header}Z1,Ysolde,Quennell\n", "b.csv": f"{header}Z2,Al,Bo\n"}
    taken(pulled, members, kind="customers")[0].ok()
    pulled.loader("erase", "--customer", "Z1", "--yes").ok()
    kept = [path.read_text() for path in (pulled.data / "archive").glob("*/*")]
    assert sorted(kept) == [f"{header}Z1,XXXXXX,XXXXXXXX\n", members["b.csv"]]


def test_a_zip_that_cannot_be_opened_is_a_rejected_run(pulled):
    result, runs = taken(pulled, MONTHS | {"more.zip": zipped(MONTHS)})
    assert (runs, "holds another ZIP" in result.stderr) == ([("sent.zip", "rejected")], True)


def locked(data):
    flags = data.rindex(b"PK\x01\x02") + 8
    return data[:flags] + b"\x01" + data[flags + 1 :]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (zipped({}), "no files"),
        (zipped(CLUTTER), "no files"),
        (zipped(dict.fromkeys(map(str, range(1001)), "")), "more than 1,000 files"),
        (zipped({"a": b" " * 10_000_001}), "100 times its size"),
        (locked(zipped(MONTHS)), "locked with a password"),
        (zipped(MONTHS, zipfile.ZIP_BZIP2), "other than Deflate"),
        (zipped(MONTHS)[:-30], "damaged"),
        (zipped(MONTHS, zipfile.ZIP_STORED).replace(b"EUR70", b"EUR79"), "damaged"),
    ],
    ids=range(8),
)
def test_a_zip_past_a_limit_is_refused_whole(tmp_path, data, cause):
    (path := tmp_path / "a.zip").write_bytes(data)
    assert zips.is_zip(path)
    with pytest.raises(LoaderError, match=cause):
        zips.members(path, tmp_path)


def test_no_name_leads_out_of_the_folder_and_a_workbook_inside_is_only_a_member(tmp_path):
    names = ["../../a.csv", f"{tmp_path}/b.csv", "C:\\up\\..\\c.csv", "nul.csv", "x" * 300, ".."]
    book = zipped({"[Content_Types].xml": ""})
    (path := tmp_path / "a.zip").write_bytes(zipped(dict.fromkeys(names, book), zipfile.ZIP_STORED))
    (work := tmp_path / "deep" / "work").mkdir(parents=True)
    assert zips.is_zip(path)
    members = zips.members(path, work)
    written = {file for file in tmp_path.rglob("*") if file.is_file()} - {path}
    assert written == {member.file for member in members} == set(work.glob("*/*"))
    assert {f.name for f in written} == {"a.csv", "b.csv", "c.csv", "_nul.csv", "x" * 200, "_"}
