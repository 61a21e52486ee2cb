"""A file whose layout is not known: what is proposed, what is asked, and what is remembered."""

import random
from datetime import date, timedelta
from decimal import Decimal

import pytest

from support.imports import imported, reversed_run, submit
from support.packages import booking

POLISH = "Dzień;Treść;Suma;Ile zostało\n"
BANK = "bank-statement"


@pytest.fixture
def take(pulled):
    def take(content, *options, kind=BANK, name="file.csv"):
        path = pulled.folder / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return pulled.loader("import", *filter(None, [kind]), path, "--json", *options)

    return take


def lines(done, names="entry_date amount"):
    return [tuple(row[name] for name in names.split()) for row in done.ok().json["rows"]]


def asked(done):
    assert done.status == 1
    return {each["setting"]: each["options"] for each in done.json["error"]["questions"]}


def warnings(done):
    return " ".join(done.ok().json["runs"][0]["warnings"])


def test_a_running_balance_places_columns_whose_names_are_unknown(take):
    text = POLISH + "14.08.2026;Wpłata Olcha;120,50;220,50\n20.08.2026;Paliwo port;-20,25;200,25\n"
    done = take(text, "--dry-run")
    assert lines(done, "entry_date amount balance_amount narrative") == [
        ("2026-08-14", "120.50", "220.50", "Wpłata Olcha"),
        ("2026-08-20", "-20.25", "200.25", "Paliwo port"),
    ]
    assert "--column amount=3" in warnings(done)


@pytest.mark.parametrize("seed", range(12))
def test_a_statement_in_any_order_of_columns_is_read_rightly_or_asked_about(take, seed):
    chance, balance, true, rows = random.Random(seed), Decimal(5000), [], []
    is_paired, has_balance, mark = chance.random() < 0.5, chance.random() < 0.7, chance.choice(".,")
    for number in range(chance.randrange(3, 30)):
        amount = Decimal(chance.randrange(1, 90_000) * (-1) ** number).scaleb(-2)
        day, balance = date(2026, 7, 13) + timedelta(number), balance + amount
        true.append((day.isoformat(), str(amount)))
        figures = [-min(amount, 0) or "", max(amount, 0) or ""] if is_paired else [amount]
        figures = [str(each).replace(".", mark) for each in figures + [balance] * has_balance]
        rows.append(
            [f"{day:%d/%m/%Y}", f"Shop {chance.choice('ABC')}", str(700 + number), *figures]
        )
    order = chance.sample(range(len(rows[0])), len(rows[0]))
    names = [["Když", "Komu", "Číslo", "Kolik", "Nazpět", "Zbytek"]] * chance.randrange(2)
    rows = names + rows[:: chance.choice([1, -1])]
    text = "".join(";".join(row[at] for at in order) + "\n" for row in rows)
    done = take(text, "--dry-run")
    if done.status:
        assert not has_balance or order.index(4) < order.index(3)
        places = {"entry_date": 0} | (
            {"money_out": 3, "money_in": 4} if is_paired else {"amount": 3}
        )
        assert {setting.removeprefix("columns.") for setting in asked(done)} <= places.keys()
        answers = [f"--column={name}={order.index(at) + 1}" for name, at in places.items()]
        done = take(text, "--dry-run", *answers)
    assert sorted(lines(done)) == true


def test_every_open_question_is_listed_at_once_and_its_options_are_enough(take):
    text = "Dzień;Treść;Suma\n01.08.2026;Wpłata;1.250\n02.08.2026;Paliwo;-20\n".encode("cp1250")
    done = take(text)
    assert asked(done) == {
        "encoding": ["--encoding windows-1252", "--encoding windows-1250"],
        "columns.entry_date": ["--column entry_date=1"],
        "columns.amount": ["--column amount=3"],
        "decimal": ["--decimal .", '--decimal ","'],
        "date_order": ["--date-order dmy", "--date-order mdy"],
    }
    assert "3 Suma" in done.stderr
    assert "Paliwo" not in done.stderr
    assert "accept-mismatch" not in done.stderr
    assert take(text, "--accept-mismatch", "Sure").status == 1
    answers = "--encoding cp1250 --column entry_date=1 --column amount=Suma --decimal , "
    answers += "--date-order dmy"
    done = take(text, "--dry-run", *answers.split())
    assert lines(done) == [("2026-08-01", "1250.00"), ("2026-08-02", "-20.00")]


def month(number, amount="10"):
    rows = f"01.{number:02}.2026;Wpłata;{amount},50\n02.{number:02}.2026;Paliwo;-{number},25\n"
    return f"Dzień;Treść;Suma\n{rows}".encode("cp1250")


ANSWERS = ["--encoding=cp1250", "--column=entry_date=1", "--column=amount=3", "--date-order=dmy"]
SAVINGS = ["--set=account_id=savings", "--set=currency_code=PLN"]


def test_next_months_file_needs_no_answers_and_no_kind(take):
    take(month(7), *ANSWERS, *SAVINGS).ok()
    done = take(month(8), "--dry-run", kind=None)
    assert lines(done, "account_id currency_code entry_date amount narrative") == [
        ("savings", "PLN", "2026-08-01", "10.50", "Wpłata"),
        ("savings", "PLN", "2026-08-02", "-8.25", "Paliwo"),
    ]
    assert "answers of run 1" in warnings(done)
    assert lines(take(month(8).decode("cp1250"), "--dry-run"), "narrative")[0] == ("Wpłata",)


def test_answers_are_one_accounts_and_end_with_their_run(take, pulled):
    take(month(7), *ANSWERS, *SAVINGS).ok()
    assert "date_order" in asked(take(month(8), "--set", "account_id=other"))
    # The same days with other lines are not the remembered account's.
    assert "values.account_id" in asked(take(month(7, amount="99").replace(b"-7", b"-3")))
    take(month(7, amount="99"), *ANSWERS, "--set", "account_id=other").ok()
    options = asked(take(month(8)))["values.account_id"]
    assert options == ["--set account_id=other", "--set account_id=savings"]
    reversed_run(pulled, 1)
    assert "date_order" in asked(take(month(8), "--set", "account_id=savings"))


def test_a_layout_that_goes_to_the_default_account_keeps_going_there(take):
    header = "Date,Amount,Description\n"
    take(header + "2026-07-01,-5.00,Fee\n").ok()
    take(header + "2026-07-01,-6.00,Fee\n", "--set", "account_id=savings").ok()
    assert lines(take(header + "2026-08-01,-5.00,Fee\n", "--dry-run"), "account_id") == [("main",)]


def test_a_currency_is_not_carried_to_another_unnamed_account(take):
    header, dollars = "Date,Amount,Description\n", "--set=currency_code=USD"
    take(header + "2026-07-09,-5.00,Fee\n", dollars).ok()
    assert lines(take(header + "2026-08-01,-5.00,Fee\n", "--dry-run"), "currency_code") == [
        ("USD",)
    ]
    other = header + "2026-07-02,-7.00,Fee\n"
    assert "values.currency_code" in asked(take(other))
    take(other, "--set=currency_code=CAD").ok()
    take(header + "2026-08-01,-5.00,Fee\n", dollars).ok()
    assert "values.currency_code" in asked(take(header + "2026-09-01,-7.00,Fee\n"))


def test_the_date_order_that_one_file_proved_settles_the_next(take):
    header = "Date,Amount,Description\n"
    take(header + "07/31/2026,-5.00,Fee\n").ok()
    assert lines(take(header + "08/01/2026,-5.00,Fee\n", "--dry-run")) == [("2026-08-01", "-5.00")]
    assert lines(take(header + "13/08/2026,-5.00,Fee\n", "--dry-run")) == [("2026-08-13", "-5.00")]


def test_a_supplier_is_offered_but_never_assumed(take, pulled):
    imported(pulled, "suppliers", [{"supplier_id": "S1", "supplier_name": "Ferries"}])
    text = "Date,Reference,Amount\n2026-07-01,{},5.00\n"
    kind = "supplier-statement"
    assert asked(take(text.format("A"), kind=kind)) == {
        "values.supplier_id": ["--set supplier_id=VALUE"]
    }
    take(text.format("A"), "--set", "supplier_id=S1", kind=kind).ok()
    assert asked(take(text.format("B"), kind=kind)) == {
        "values.supplier_id": ["--set supplier_id=S1"]
    }


def test_any_table_with_no_header_gets_a_proposal_and_shows_no_value(take):
    text = "1000,Secret till,asset\n4000,Secret sales,revenue\n"
    done = take(text, kind="chart-of-accounts")
    first = [options[0] for options in asked(done).values()]
    assert sorted(first) == [f"--column account_{n}" for n in ("code=1", "name=2", "type=3")]
    assert "Secret" not in done.output
    done = take(text, "--dry-run", *" ".join(first).split(), kind="chart-of-accounts")
    assert lines(done, "account_code account_type") == [("1000", "asset"), ("4000", "revenue")]


def test_a_first_row_of_words_is_never_dropped_without_asking(take):
    text, kind = "FR,Secretland\nDE,Otherland\n", "countries"
    done = take(text, kind=kind)
    assert next(iter(asked(done))) == "first_row"
    assert "Secret" not in done.output
    answers = ["--first-row", "data", "--column", "country_code=1", "--column", "country_name=2"]
    assert lines(take(text, "--dry-run", *answers, kind=kind), "country_code") == [("FR",), ("DE",)]


def test_of_two_dates_the_one_that_orders_the_file_is_the_booking_day(take):
    rows = ["13 août 2026;14 août 2026", "21 août 2026;20 août 2026", "19 août 2026;1 déc. 2026"]
    text = "".join(f"{days};Quai;-{at},50\n" for at, days in enumerate(rows))
    days = [day for (day,) in lines(take(text, "--dry-run"), "entry_date")]
    assert days == ["2026-08-14", "2026-08-20", "2026-12-01"]
    assert "columns.entry_date" in asked(take(text.replace("19 août", "22 août")))


def test_a_month_with_no_money_in_still_shows_both_columns(take):
    take("07/30/2026,Fuel,5.00,,95.00\n07/31/2026,Rope,2.50,,92.50\n").ok()
    done = take("08/03/2026,Olcha,,7.50,100.00\n", "--dry-run")
    assert lines(done) == [("2026-08-03", "7.50")]
    text = "Date,Text,Debit sum EUR,Credit sum EUR\n2026-09-01,Fuel,5.00,\n"
    assert lines(take(text, "--dry-run", "--set=account_id=b"), "amount") == [("-5.00",)]


def test_a_header_is_found_below_titles_by_its_shape(take):
    text = "Rachunek;12 3456\nOkres;2026-08-01\n\n" + POLISH
    text += "2026-08-14;Olcha;120,50;220,50\n2026-08-20;Port;-20,25;200,25\n"
    assert lines(take(text, "--dry-run")) == [("2026-08-14", "120.50"), ("2026-08-20", "-20.25")]


@pytest.mark.parametrize(
    ("rows", "amounts"),
    [
        ("2026-08-01,Kelp,,1,250.00\n2026-08-02,Rope,R2,-20.00,\n", ["1250.00", "-20.00"]),
        ("2026-08-01,Kelp,,-1,250,000.00,\n2026-08-02,Rope,R2,2.00,\n", ["-1250000.00", "2.00"]),
        (
            '2026-08-01,"Bus,,10.00,\n2026-08-02,Rope,,-2.00,\n2026-08-03,Pipe 12",,3.00,\n',
            ["10.00", "-2.00", "3.00"],
        ),
    ],
)
def test_a_stray_comma_or_quote_is_asked_about_and_can_be_mended(take, rows, amounts):
    text = "Date,Description,Reference,Amount,Notes\n" + rows
    assert asked(take(text)) == {"strays": ["--strays mend", "--strays none"]}
    assert [
        each for (each,) in lines(take(text, "--dry-run", "--strays", "mend"), "amount")
    ] == amounts


def test_a_comma_in_a_name_cannot_turn_money_out_into_money_in(take):
    text = "Date,Name,Ref,Debit,Credit\n2026-08-01,Rask, Ida,,20.00,\n2026-08-02,Kelp,,,5.00\n"
    assert "strays" in asked(take(text))
    assert lines(take(text, "--dry-run", "--strays", "mend"), "amount") == [("-20.00",), ("5.00",)]


def test_sound_rows_raise_no_doubt(take):
    text = (
        'Date,Amount,Balance,Notes\n2026-08-01,5,250.5,"Quay 1, Flat 2, Town, Land\nSecond line"\n'
    )
    text += "2026-08-02,-20,230.5,\n2026-08-03,-130.5,100,\n2026-08-04,-1,99,\n"
    assert len(lines(take(text, "--dry-run"))) == 4


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("Booking date,Payee,Amount,Balance\n2026-08-01,Kelp,-5.00,10.00\n", BANK),
        ("Account code,Name,Type\n1000,Cash,asset\n", "chart-of-accounts"),
        ("journal,date,account,debit,credit\n", "manual-journal"),
    ],
)
def test_the_input_is_worked_out_from_the_file(take, text, kind):
    assert take(text, "--dry-run", kind=None).json["runs"][0]["kind"] == kind


def test_a_file_that_two_inputs_could_be_lists_both(take):
    done = take("Date,Description,Amount\n2026-08-01,Ferry,-5.00\n", kind=None)
    assert done.status == 2
    assert "bank-statement, supplier-statement" in done.stderr
    assert "no input" in take(b"\x00\x01\x02", kind=None).stderr


def test_a_terminal_shows_the_rows_and_asks_each_open_question_once(pulled, monkeypatch):
    monkeypatch.setattr("loader.cli.asking.has_terminal", lambda: True)
    files = [pulled.folder / "july.csv", pulled.folder / "august.csv"]
    for number, path in enumerate(files, 7):
        path.write_bytes(month(number))
    done = pulled.loader("import", BANK, *files, input="cp1250\n\n\nsoon\nDMY\n").ok()
    assert "2026-07-01  10.50" in done.stderr
    assert done.output.count("One of dmy, mdy") == 2
    assert pulled.query("select status from ops.import_runs") == [("committed",)] * 2
    found = pulled.query("select entry_date, narrative from raw.import_bank_statement order by 1")
    assert found[::2] == [("2026-07-01", "Wpłata"), ("2026-08-01", "Wpłata")]


def test_receipts_that_name_our_bookings_need_no_question(product, feed):
    feed.bootstrap(bookings=[booking(key, bookingReference=f"KP-1000{key}") for key in "12"])
    product.pull(feed)
    rows = [{"Date": "2026-08-03", "Amount": 5, "Text": f"Rask kp-1000{key}"} for key in "12"]

    assert submit(product, "bank-statement", rows, "--dry-run").status == 0
    for other in ("Refund KP-10001", "KP-10003"):
        done = submit(product, "bank-statement", [*rows, rows[0] | {"Text": other}], "--dry-run")
        assert "positive_is" in done.stderr
