"""Banks' tables, and the checks on any statement."""

import uuid
from datetime import date

import openpyxl
import pytest

from benchmarks import statements
from support.imports import as_account, imported, reversed_run, submit
from support.packages import Feed, customer


def saved(product, text):
    (path := product.folder / f"{uuid.uuid4().hex}.txt").write_text(text, "utf-8")
    return path


def dry(product, text, *options):
    return submit(product, "bank-statement", saved(product, text), "--dry-run", *options).json


def keep(product, text, *options):
    return imported(product, "bank-statement", saved(product, text), *options)


def amounts(result):
    assert result["error"] is None
    return [row["amount"] for row in result["rows"]]


def warnings(result):
    return " ".join(result["runs"][0]["warnings"])


def statement(opening, *entries, closing=None, account="GB01 BANK 7"):
    """The opening balance and each entry are a month and day of 2026, and a whole amount."""

    def money(day, amount, currency=""):
        mark = "CD"[amount < 0]
        return (
            f"{mark}26{day}{currency}{abs(amount)}," if currency else f"26{day}{mark}{abs(amount)},"
        )

    end = opening[1] + sum(amount for _, amount in entries) if closing is None else closing
    lines = "".join(f":61:{money(*entry)}NTRFNONREF\n" for entry in entries)
    last = (opening, *entries)[-1][0]
    first, final = money(*opening, "EUR"), money(last, end, "EUR")
    return f":20:1\n:25:{account}\n:60F:{first}\n{lines}:62F:{final}\n"


def in_march(*rows):
    """A table whose rows are each a day of the month and an amount."""
    return "\n".join(["Date,Amount", *(f"2026-03-{row}" for row in rows)])


DEPOSITS = ("--set", "positive_is=in")
MARCH = statement(("0228", 100), ("0302", 10), ("0310", 20), ("0310", 20), ("0331", -5))


def test_every_format_gives_the_same_entries(pulled):
    columns = ("entry_date", "amount", "currency_code", "bank_reference", "payer_reference")
    found = set()
    for path in statements.write(pulled.folder, 8).values():
        result = submit(pulled, "bank-statement", path, "--dry-run").ok().json
        assert (len(result["rows"]), warnings(result)) == (8, "")
        found.add(tuple(row[name] for row in result["rows"] for name in columns))
    assert len(found) == 1


@pytest.mark.parametrize(
    "table",
    [
        "Date,Paid out,Paid in\n{0},,12.50\n{0},3.00,0.00",
        "Fecha;Cargo;Abono\n{0};;12,50\n{0};-3,00;",
        "Datum;Af Bij;Bedrag (EUR)\n{0};Bij;12,50\n{0};Af;3,00",
        "Buchungstag;Umsatz;Soll/Haben\n{0};12,50;H\n{0};-3,00;S",
        "Date,Amount,Type\n{0},$12.50,credit\n{0},$3.00,debit",
        "Date,Amount,Balance\n{0},12.50 CR,2.50 Cr\n{0},3.00,0.50 Dr",
        "Date de valeur;Montant\n{0};12,50\n{0};-3,00",
        "Transaction Date,Date,Posted Date,Amount\n2026-01-01,2026-01-02,{0},12.5\n,,{0},-3",
    ],
)
def test_a_banks_table_needs_no_mapping(pulled, table):
    result = dry(pulled, table.format("2026-03-02"))
    assert amounts(result) == ["12.50", "-3.00"]
    assert {row["entry_date"] for row in result["rows"]} == {"2026-03-02"}


def test_a_workbooks_own_numbers_take_their_marks(pulled):
    book, day = openpyxl.Workbook(), date(2026, 3, 2)
    for row in (["Date", "Amount", "D/C"], [day, 12.5, "C"], [day, 1.125, "D"]):
        book.active.append(row)
    book.save(path := pulled.folder / "bank.xlsx")
    assert amounts(submit(pulled, "bank-statement", path, "--dry-run").json) == ["12.50", "-1.125"]


def test_a_row_with_an_unknown_mark_holds_the_file(pulled):
    table = "Date,Amount,Kz\n2026-03-02,5.00,H\n2026-03-02,3.00,S\n2026-03-02,1.00,X"
    error = dry(pulled, table)["error"]
    assert "not marked as money in or out: 1, from line 4" in error["cause"]
    assert "--accept-mismatch" not in error["advice"]
    result = dry(pulled, table, "--accept-mismatch", "The last row is a note")
    assert (amounts(result), len(result["quarantined"])) == (["5.00", "-3.00"], 1)


def test_unsigned_amounts_are_asked_about_once(pulled):
    table = "Date,Amount\n2026-03-02,5.00\n2026-03-03,3.00"
    error = dry(pulled, table, "--accept-mismatch", "Please")["error"]
    assert error["advice"] == "Add --set positive_is=in or --set positive_is=out."
    assert "no answer" in dry(pulled, table, "--set", "positive_is=up")["error"]["cause"]

    keep(pulled, table, "--set", "positive_is=out")

    assert amounts(dry(pulled, table.replace("-03-", "-04-"))) == ["-5.00", "-3.00"]


def test_a_mapping_that_turns_a_cards_amounts_round_needs_no_answer(pulled):
    table = "Date,Amount,Balance\n2026-03-02,5.00,105.00\n2026-03-03,3.00,108.00"
    pulled.configure("[mappings.card]\nsql = { amount = '-cast(Amount as decimal(18, 4))' }")
    result = dry(pulled, table, "--mapping", "card")
    assert amounts(result) == ["-5.00", "-3.00"]
    assert [row["balance_amount"] for row in result["rows"]] == ["-105.00", "-108.00"]


def test_a_debit_signed_unlike_the_others_is_a_reversal(pulled):
    result = dry(pulled, "Date,Debit,Credit\n2026-03-02,5,\n2026-03-02,6,\n2026-03-03,-5,")
    assert amounts(result) == ["-5.00", "-6.00", "5.00"]
    assert "reversals: 1, from line 4" in warnings(result)


def test_pending_rows_and_balances_are_not_entries(pulled):
    result = dry(
        pulled,
        "Date,Payee,Description,Memo,Amount,Status\n"
        "2026-03-01,,Opening balance,,,\n"
        "2026-03-02,Ann Lee,Closing balance,BK-1,7.00,Posted\n"
        "Pending,,Fuel,,-1.00,\n"
        "2026-03-03,,Fuel,,-2.00,DECLINED\n"
        "2026-03-03,,Balance carried forward,,107.00,\n"
        "Closing balance,,,,107.00,\n",
    )
    assert [row["narrative"] for row in result["rows"]] == ["Closing balance BK-1"]
    assert [(row["_line"], row["_reason"]) for row in result["quarantined"]] == [
        (4, "The bank has not booked it."),
        (5, "The bank has not booked it."),
        (6, "It is a balance, and not an entry."),
    ]
    assert "Left out: 2, from line 2" in warnings(result)
    assert "`main` was taken" in warnings(result)


def test_a_break_in_the_running_balance_holds_the_file(pulled):
    rows = ["2026-03-02,5,105", "2026-03-03,-1,", "2026-03-04,2,106", "2026-03-05,1,107"]
    for listed in (rows, rows[::-1]):
        assert len(amounts(dry(pulled, "\n".join(["Date,Amount,Balance", *listed])))) == 4
    error = dry(pulled, "\n".join(["Date,Amount,Balance", *rows, "2026-03-06,-4,50"]))["error"]
    assert error["code"] == "IMPORT_TOTAL_MISMATCH"
    assert "Breaks: 1, from line 6" in error["cause"]
    assert "--accept-mismatch" not in error["advice"]


def test_a_break_between_a_files_statements_is_a_warning(pulled):
    result = dry(pulled, MARCH + statement(("0401", 999)))
    assert (len(amounts(result)), len(result["statements"])) == (4, 2)
    assert "opens at 999.00, but the one before it closes at 145.00" in warnings(result)


def test_a_statement_that_does_not_balance_is_held_and_one_given_twice_is_refused(pulled):
    wrong = statement(("0301", 100), ("0302", 10), closing=111)
    error = dry(pulled, wrong)["error"]
    assert (error["code"], "1.00 EUR is unexplained" in error["cause"]) == (
        "IMPORT_TOTAL_MISMATCH",
        True,
    )
    assert amounts(dry(pulled, wrong, "--accept-mismatch", "The bank agrees")) == ["10.00"]
    twice = dry(pulled, MARCH * 2, "--accept-mismatch", "Please")
    assert twice["error"]["cause"] == "The statement on line 9 repeats the one on line 1."


def test_a_statement_must_continue_what_is_held(pulled):
    keep(pulled, MARCH)
    for fine in (
        statement(("0331", 145), ("0402", 1)),
        statement(("0405", 145), ("0405", 1)),
        statement(("0310", 110), ("0310", 20), ("0310", 20), ("0331", -5), ("0402", 1)),
        statement(("0320", 150), ("0331", -5), ("0402", 1)),
        statement(("0131", 3), ("0210", 97)),
        statement(("0228", 93), ("0228", 7)),
        statement(("0405", 999), ("0405", 1), account="Another"),
    ):
        assert dry(pulled, fine)["error"] is None, fine
    for opening in (999, 110, 100):
        error = dry(pulled, statement(("0405", opening), ("0405", 1), account="gb01bank7"))["error"]
        assert "left the account at 145.00 on 2026-03-31" in error["cause"]


def test_a_whole_day_that_differs_may_be_another_account(pulled):
    keep(pulled, in_march("01,-1", "02,5", "02,5", "04,7", "09,3"), *DEPOSITS)
    overlap = dry(pulled, in_march("02,5", "04,7", "09,3", "09,3", "12,-1"))
    assert "already held: 3, from line 2" in warnings(overlap)
    assert overlap["error"] is None
    other = in_march("02,5", "09,3", "12,-1")
    error = dry(pulled, other)["error"]
    assert "entries of 2026-03-04 differ" in error["cause"]
    assert "--accept-mismatch" not in error["advice"]
    assert dry(pulled, other, "--set", "account_id=savings")["error"] is None


def test_only_new_lines_are_refused_in_a_closed_month(pulled):
    keep(pulled, MARCH)
    pulled.execute("insert into ops.period_closes values (1, '1', date '2026-03-31', 1)")
    assert dry(pulled, statement(("0331", 150), ("0331", -5), ("0402", 1)))["error"] is None
    error = dry(pulled, statement(("0331", 150), ("0331", -5), ("0331", -5)))["error"]
    assert (error["code"], "1 row" in error["cause"]) == ("IMPORT_PERIOD_CLOSED", True)


def test_a_new_line_of_a_closed_month_is_taken_on_request_also_when_it_needs_approval(pulled):
    imported(pulled, "approval-thresholds", [{"kind": "bank-statement", "max_rows": 1}])
    pulled.execute("insert into ops.period_closes values (1, '1', date '2026-03-31', 1)")
    assert "--post-forward" in dry(pulled, MARCH)["error"]["advice"]

    assert "first open day, 2026-04-01" in warnings(dry(pulled, MARCH, "--post-forward"))
    imported(pulled, "bank-statement", saved(pulled, MARCH), "--post-forward")


def test_lines_up_to_the_cutover_are_said_to_post_nothing_even_in_a_closed_month(pulled):
    rows = [{"account_code": "1005", "amount": "5"}, {"account_code": "3000", "amount": "-5"}]
    imported(pulled, "opening-balances", rows, "--set", "balance_date=2026-03-31")
    pulled.execute("insert into ops.period_closes values (1, '1', date '2026-03-31', 2)")

    result = dry(pulled, MARCH)

    assert (result["error"], "so they post nothing" in warnings(result)) == (None, True)


def test_a_file_with_part_of_a_day_is_held_if_a_line_could_be_lost(pulled):
    keep(pulled, in_march("02,5", "02,6", "09,3", "09,4"), *DEPOSITS)

    for rows, is_held in [
        (["09,3", "12,-1"], True),
        (["09,3", "09,8", "12,-1"], True),
        (["09,4", "09,3", "09,8", "12,-1"], False),
        # Nothing can be lost if no amount is shared, or if what is held goes past that day.
        (["09,8", "12,-1"], False),
        (["02,5", "09,3", "09,4"], False),
        # An older download, which shows that the held one began in the middle of a day.
        (["01,1", "02,5", "02,9"], True),
        (["01,1", "02,5"], False),
    ]:
        error = dry(pulled, in_march(*rows))["error"]
        assert bool(error) == is_held, rows
        assert not error or "only part of 2026-03-0" in error["cause"]


def test_running_balances_tell_a_second_line_of_one_amount_from_the_first(pulled):
    header = "Date,Amount,Balance\n"
    keep(pulled, f"{header}2026-03-02,5,105\n", *DEPOSITS)

    assert "only part of" in dry(pulled, f"{header}2026-03-02,5,110\n")["error"]["cause"]
    assert dry(pulled, f"{header}2026-03-02,5,105\n2026-03-02,5,110\n")["error"] is None


def test_an_import_finds_the_customers_that_a_line_names(product, tmp_path):
    names = [("Zoë Ann", "van der Berg"), ("Li", "O'Neil"), ("Tax", ""), ("Иван", "Петров")]
    feed = Feed(tmp_path / "feed")
    feed.bootstrap(
        customers=[customer(str(n), firstName=a, lastName=b) for n, (a, b) in enumerate(names)]
    )
    product.pull(feed)
    texts = {
        "ZOE VAN DER BERG": "0",
        "Cheque/van der Berg, Z. and LI O NEIL": "0|1",
        "ИВАН И ПЕТРОВ": "3",
        "P VAN DER BERG": None,
        "ALI O'NEILL": None,
        "TAX OFFICE": None,
        "": None,
    }
    rows = [{"entry_date": "2026-03-02", "amount": "1", "narrative": text} for text in texts]

    found = submit(product, "bank-statement", rows, "--dry-run").ok().json["rows"]

    assert [row["payer_ids"] for row in found] == list(texts.values())


def test_the_checks_run_again_at_approval(pulled):
    keep(pulled, MARCH)
    imported(pulled, "approval-thresholds", [{"kind": "bank-statement", "max_rows": 1}])
    repeats, adds = (
        submit(pulled, "bank-statement", saved(pulled, text)).ok().json["runs"][0]["run_id"]
        for text in (
            statement(("0331", 150), ("0331", -5), ("0402", 1)),
            statement(("0331", 150), ("0331", -5), ("0331", -5)),
        )
    )
    pulled.execute("insert into ops.period_closes values (1, '1', date '2026-03-31', 1)")

    with as_account("checker"):
        assert "IMPORT_PERIOD_CLOSED" in pulled.loader("approve", adds, "--yes").output
        pulled.loader("approve", repeats, "--yes").ok()


@pytest.mark.parametrize(
    ("held", "sent"),
    [
        ({"amount": "-20.00"}, "-20.00,1.00,CAD,79.00"),
        ({"amount": "20.00"}, "-20.00,0.00,CAD,79.00"),
        ({"amount": "-20.00", "balance_amount": "79.00"}, "-20.00,0.00,USD,79.00"),
    ],
)
def test_a_line_that_release_0_2_read_otherwise_is_not_doubled(pulled, held, sent):
    run = imported(
        pulled, "bank-statement", [{"entry_date": "2026-03-02", "narrative": "A"} | held]
    )
    pulled.execute("update raw.import_bank_statement set positive_is = null")
    text = f"Date,Text,Amount,Fee,Currency,Balance\n2026-03-02,A,{sent}"
    options = ("--set", "fee_is=extra", "--accept-mismatch", "Please")

    assert f"Line 2 is in run {run} too" in dry(pulled, text, *options)["error"]["cause"]
    reversed_run(pulled, run)
    assert dry(pulled, text, *options)["error"] is None
