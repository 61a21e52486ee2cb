"""One operator's August, in two builds and a full refresh. See docs/reconciliation.md."""

from collections import Counter
from datetime import UTC, date, datetime
from decimal import Decimal

import openpyxl
import pytest

from support.imports import imported, reversed_run, submit
from support.money import History, Models, random_history
from support.packages import Feed, booking, payment
from support.product import Product

GATEWAY, BANK = "gateway-settlement", "bank-statement"


def paid(key, amount, day, at="12:00", method="Credit Card", **fields):
    when = f"2026-08-{day:02}T{at}:00-07:00"
    return payment(key[0], key, amount, occurredAt=when, transactionMethodName=method, **fields)


PAYMENTS = [
    paid("a1", "100.00", 3),
    paid("a2", "40.00", 4, ledgerEntry="debit"),
    paid("b1", "100.00", 3, "15:00"),
    paid("c1", "77.00", 3, "09:00"),
    paid("d1", "77.00", 3, "10:00"),
    paid("e1", "500.00", 5, method="Bank Transfer"),
    paid("f1", "250.00", 5, method="Bank Transfer"),
    paid("g1", "300.00", 7, method="Bank Transfer"),
    paid("h1", "20.00", 7, method="Cash"),
    paid("i1", "35.00", 7, method="Cash"),
    paid("j1", "900.00", 6, method="Bank Transfer"),
    paid("k1", "60.00", 6, method="Bank Transfer"),
]
BOOKINGS = [booking(key, bookingReference=f"BK-{key}100") for key in "abcdefghijkl"]


def charge(key, gross, fee, at, text="", kind="charge"):
    own = {"transaction_id": key, "line_type": kind, "gross_amount": gross, "fee_amount": fee}
    usual = {"gateway": "stripe", "payout_id": "po_first", "payout_date": "2026-08-06"}
    return own | usual | {"created_at": f"2026-08-{at}:20-07:00", "narrative": text}


def line(day, amount, text, account="main"):
    own = {"entry_date": f"2026-08-{day:02}", "amount": amount, "narrative": text}
    return own | {"account_id": account}


CHARGES = [
    charge("t1", "100.00", "3.00", "03T12:00", "Order bk a100"),
    charge("t2", "100.00", "3.00", "03T15:00"),
    charge("t3", "77.00", "2.00", "03T20:00"),
    charge("t4", "-40.00", "0.00", "04T12:00", "Refund (BK-A100)", "refund"),
]
EARLY = [line(6, "229.00", "STRIPE"), line(6, "750.00", "INV BK-E100, BK-F100")]
EARLY += [line(7, "890.00", "Wire, less fee"), line(7, "-5.00", "Bank fee")]
LATE = [line(7, "-5.00", "Bank fee"), line(7, "60.00", "BK-L100")]
LATE += [line(10, "300.00", "THANKS"), line(10, "55.00", "DEPOSIT"), line(11, "-80.00", "Rent")]


def statement(number, opening, day, *amounts):
    def marked(amount, between=""):
        return f"{'D' if amount < 0 else 'C'}{between}{abs(amount)},00"

    lines = "".join(f":61:2608{day}{marked(a)}NTRFNONREF\n:86:TICKET\n" for a in amounts)
    return (
        f":20:S\n:25:9001\n:28C:{number}\n:60F:{marked(opening, f'2608{day}CAD')}\n{lines}"
        f":62F:{marked(opening + sum(amounts), f'2608{day}CAD')}\n-\n"
    )


def key(day, amount):
    return f"1|bank|MAIN|CAD|2026-08-{day:02}|{amount}.0000|1"


@pytest.fixture(scope="session")
def _months(shared, blank_project):
    def make(folder):
        project = blank_project.copy(folder / "second")
        feed = Feed(folder / "feed", start=datetime(2026, 9, 2, 7, tzinfo=UTC))
        feed.bootstrap(bookings=BOOKINGS, booking_transactions=PAYMENTS)
        project.pull(feed)
        imported(project, GATEWAY, CHARGES)
        early = imported(project, BANK, [*EARLY, EARLY[-1]])
        imported(project, BANK, [EARLY[2], LATE[0], *LATE])
        parts = [
            statement(1, 100, 12, 11),
            statement(2, 111, 12, 11),
            statement(9, 100, 12, 11, 11),
        ]
        for number, text in enumerate(parts):
            (file := folder / f"{number}.sta").write_text(text)
            imported(project, BANK, file)
        ticket = {"document_number": "0141234567890", "issue_date": "2026-08-03"}
        sale = {"transaction_code": "TKTT", "record_locator": "BK-B100", "total_amount": "80.00"}
        imported(project, "arc-report", [ticket | sale])
        memo = {"memo_number": "0146000000001", "memo_type": "ADM", "issue_date": "2026-08-20"}
        related = {"amount": "12.00", "related_document_number": "0141234567890"}
        imported(project, "bsp-memos", [memo | related])
        imported(project, "suppliers", [{"supplier_id": "S", "supplier_name": "Inn"}])
        bill = {"supplier_id": "S", "line_date": "2026-08-09", "amount": "100.00"}
        imported(project, "supplier-statement", [bill | {"booking_reference": "bk-c100"}, bill])
        project.build()
        project.loader("publish").ok()
        project.copy(folder / "first")

        project.execute(
            "insert into ops.period_closes select 1, '1', '2026-08-31', max(load_id) from ops.loads"
        )
        decisions = [
            {"line_key": key(10, 300), "action": "unmatch"},
            {"line_key": key(11, -80), "action": "ignore"},
            {"line_key": key(7, 890), "action": "match", "record_key": "1|payment|j|j1|1"},
            {
                "line_key": "1|gateway|stripe|t3",
                "action": "match",
                "record_key": "1|payment|c|c1|1",
            },
        ]
        imported(project, "matches", decisions)
        # Zaui lags the bank, so this package matches a line that is dated after its cursor.
        imported(project, BANK, [line(1, "7.00", "BK-L100", "late") | {"entry_date": "2026-09-09"}])
        late = paid("l1", "7.00", 31, method="Cheque")
        feed.daily(bookings=[BOOKINGS[7], BOOKINGS[11]], booking_transactions=[late])
        project.pull(feed)
        reversed_run(project, early)
        project.build()
        project.copy(folder / "refreshed").build("--full-refresh", "--select", "+journal_summary")

    folder = shared("reconciled", make)
    return {name: Product(folder / name) for name in ("first", "second", "refreshed")}


@pytest.fixture
def first(_months):
    return _months["first"]


@pytest.fixture
def second(_months):
    return _months["second"]


def matches(project):
    return project.query(
        "select line_amount::integer, rule_name, string_agg(coalesce(booking_id, record_type), '' "
        "order by booking_id) from finance.reconciliation_matches "
        "group by line_key, 1, 2 order by all"
    )


def balances(project, through="2026-12-31"):
    return dict(
        project.query(
            "select account_role || coalesce(' ' || nullif(detail, ''), ''), "
            "sum(debit_amount - credit_amount) as amount from finance.journal_lines "
            "where account_role not in ('receivable', 'unexplained_balance', 'unallocated_sales') "
            "and posting_date <= ? group by 1 having amount != 0",
            date.fromisoformat(through),
        )
    )


def test_each_match_names_its_rule(first):
    assert matches(first) == [
        (-40, "reference", "a"),
        (12, "ticket", "b"),
        (55, "daily takings", "hi"),
        (80, "reference", "b"),
        (100, "amount and time", "b"),
        (100, "reference", "a"),
        (100, "reference", "c"),
        (229, "amount and date", "payout"),
        (300, "amount and date", "g"),
        (750, "references in a batch", "ef"),
    ]


def test_overlapping_downloads_count_once_and_equal_payments_stay_two(first):
    assert first.query(
        "select account_name, amount::integer, count(*) from finance.reconciliation_items "
        "where item_type = 'bank line' and amount in (-5, 11, 890) group by all order by all"
    ) == [("9001", 11, 2), ("MAIN", -5, 2), ("MAIN", 890, 1)]


def test_what_is_ambiguous_or_names_another_booking_is_left_for_a_person(first):
    assert first.query(
        "select item_type, open_amount::integer, problem, age_days "
        "from finance.reconciliation_exceptions where abs(open_amount) > 11 order by all"
    ) == [
        ("bank line", -80, "no record fits", 22),
        ("bank line", 60, "one record may fit", 26),
        ("bank line", 890, "no record fits", 26),
        ("gateway line", 77, "several records fit", 30),
        ("payment", 60, "it has not arrived", 27),
        ("payment", 900, "it has not arrived", 27),
        ("supplier line", 100, "no record fits", 24),
    ]


def test_clearing_accounts_keep_only_what_is_unmatched(first):
    assert balances(first) == {
        "clearing Credit Card": 154,
        "clearing Bank Transfer": 960,
        "gateway_balance stripe": -77,
        "gateway_fees stripe": 8,
        "bank MAIN": 1324,
        "bank_charges": 10,
        "airline_memos": 12,
        "bsp_payable": -12,
    }


def test_the_statement_ties_to_the_banks_own_balance(first):
    assert first.query(
        "select account_name, opening_amount, closing_amount, open_amount, difference_amount "
        "from finance.reconciliation_statements order by all"
    ) == [("9001", 100, 122, 22, 0), ("MAIN", 0, 2194, 870, None), ("stripe", 0, 0, 77, None)]


def test_decisions_withdrawn_payments_and_reversals_undo_their_postings(first, second):
    assert [match for match in matches(second) if match not in matches(first)] == [
        (7, "reference", "l"),
        (77, "confirmed", "c"),
        (890, "confirmed", "j"),
    ]
    assert balances(second) == {
        "clearing Credit Card": 77,
        "clearing Bank Transfer": 1110,
        "clearing Cash": 35,
        "payouts_in_transit stripe": 229,
        "gateway_fees stripe": 8,
        "bank MAIN": 880,
        "bank LATE": 7,
        "bank_charges": 10,
        "settlement_difference": 10,
        "airline_memos": 12,
        "bsp_payable": -12,
    }
    assert second.query(
        "select open_amount, problem from finance.reconciliation_exceptions "
        "where item_key in (?, ?, ?) order by 1",
        *(key(7, 890), key(10, 300), key(11, -80)),
    ) == [(Decimal(-10), "the matched amounts differ"), (300, "a person unmatched it")]


def test_a_closed_month_and_earlier_lines_never_change(_months, first, second):
    lines = "from finance.journal_lines order by all"
    assert balances(second, through="2026-08-31") == balances(first)
    assert set(first.query(lines)) < set(second.query(lines))
    assert _months["refreshed"].query(lines) == second.query(lines)


def test_a_decision_must_name_a_line_and_a_record_that_fit(first):
    def decision(line_key, record_key):
        return {"line_key": line_key, "action": "match", "record_key": record_key}

    rows = [decision("1|bank|nonesuch", "1|payment|j|j1|1"), decision(key(7, 890), key(7, 60))]
    rows += [decision(key(7, 60), "1|payment|k|k1|1")]
    result = submit(first, "matches", rows, "--dry-run").ok().json
    assert (len(result["quarantined"]), len(result["rows"])) == (2, 1)


def test_the_workbook_and_the_report_show_it_without_personal_text(first, tmp_path):
    project = first.copy(tmp_path / "copy")
    project.loader("export", "reconciliation", "--output", "r.xlsx").ok()
    book = openpyxl.load_workbook(project.folder / "r.xlsx")
    assert book.sheetnames == ["Statements", "Exceptions", "Matches", "Decisions"]
    assert "Rent" not in str(list(book["Exceptions"].values))
    book["Decisions"].append([key(11, -80), "ignore"])
    book.save(project.folder / "decided.xlsx")
    [run] = submit(project, "matches", project.folder / "decided.xlsx").ok().json["runs"]
    assert run["accepted_count"] == 1

    project.loader("report").ok()
    assert "Gateway line: several records fit" in (project.data / "report.html").read_text()
    narratives = "select count(narrative) from finance.reconciliation_items"
    assert project.query(narratives, file="published/marts.duckdb") == [(0,)]


def test_what_holds_at_a_load_depends_on_no_later_one(second):
    cases = {str(seed): random_history(seed) for seed in range(60)}
    histories = {name: history for name, (history, _) in cases.items()}
    histories |= {"method": _method_changes(), "shared": _older_lines_come(), "day": _day_returns()}
    histories |= {
        f"{name}@{load}": history.as_of(load)
        for name, history in histories.items()
        for load in range(2, history.load)
    }
    with Models(second, histories) as models:
        assert models.query("select count(distinct rule_name) from int_matches") == [(8,)]
        for rows in (
            "select line_key as key, [record_key, rule_name] as said, load from int_matches, "
            "range(20) as loads (load) where from_load <= load and load < to_load",
            "select voucher_id as key, [account_role, detail, amount::text, posting_date::text] "
            "as said, _load_id as load from int_money_entries",
        ):
            assert models.query(DIFFERENCES.format(rows=rows, names=list(histories))) == []
        assert models.query(USED_TWICE) == []
        assert not models.query(
            "select voucher_id from int_money_entries "
            "group by 1, posting_date, currency_code having sum(amount) != 0"
        )
        lines = models.query(
            "select organization_id, entry_date, amount, narrative from int_bank_lines "
            "where to_load > 99"
        )
    for name, (_, expected) in cases.items():
        if expected is not None:
            assert Counter(line[1:] for line in lines if line[0] == name) == expected, name


DIFFERENCES = """
    with found as (
        select split_part(key, '|', 1) as name, load,
            regexp_replace(key || said::text, '@[0-9]+', '', 'g') as said
        from ({rows})
    ),
    cuts as (
        select name, split_part(name, '@', 1) as whole, split_part(name, '@', 2)::integer as cut
        from unnest({names}) as names (name) where contains(name, '@')
    )
    select cuts.name, load, said
    from cuts, unnest([name, whole]) as sides (side) join found on found.name = side
    where load <= cut group by all having sum(if(side = whole, 1, -1)) != 0 order by all limit 5
"""
USED_TWICE = """
    select key from (
        select *, unnest([line_key, record_key]) as key from int_matches, range(20) as loads (load)
        where from_load <= load and load < to_load and rule_name != 'held'
    )
    where key is not null group by key, load
    having count(*) > 1 and (
        key != min(line_key) or min(rule_name) != max(rule_name)
        or min(rule_name) not in ('confirmed', 'references in a batch', 'daily takings')
    )
"""


def _method_changes():
    history = History()
    history.booking("a", [("p", 0, 10, "Bank Transfer")])
    history.bank([(0, 10, "")])
    history.booking("a", [("p", 0, 10, "Credit Card")])
    return history


def _older_lines_come():
    history = History()
    history.booking("a", [("p", -90, 20, "Cheque"), ("p", 0, 10, "Cheque")])
    history.bank([(0, 10, ""), (0, 30, "")])
    history.decide("bank|MAIN|CAD|2026-08-01|30.0000|1", "match", "payment|a|p|1")
    history.bank([(-90, 20, "")])
    return history


def _day_returns():
    history = History()
    first = history.bank([(0, 1, ""), (1, -5, "Bank fee"), (1, -25, "Rent"), (2, 1, "")])
    history.bank([(1, -10, "Bank fee"), (1, -20, "Rent")])
    history.reverse(first)
    return history


def found(project, query, history, **seeds):
    with Models(project, {"1": history}, **seeds) as models:
        return models.query(f"{query} order by all")


LINES = "select amount::integer, narrative from int_bank_lines where to_load > 99"
RULES = "select rule_name, record_key from int_matches where to_load > 99 and rule_name != 'held'"


@pytest.mark.parametrize(
    ("amounts", "parts"),
    [
        ([11, 11, 8], [(0, 1), (1, 2), (0, 2), (2, 3)]),
        ([50, -50], [(0, 1), (1, 2), (0, 2)]),
        ([11, 11, 11], [(1, 3), (0, 2), (0, 1)]),
    ],
)
def test_a_days_statements_add_up_once_beside_one_that_covers_them(second, amounts, parts):
    history = History()
    for start, end in parts:
        history.bank([(0, a, "") for a in amounts[start:end]], 100 + sum(amounts[:start]))
    assert found(second, LINES, history) == [(amount, "") for amount in sorted(amounts)]


def test_a_line_keeps_its_text_and_key_when_a_download_lists_the_newest_first(second):
    history = History()
    noon = history.bank([(0, 60, "first")], layout="ofx")
    history.bank([(0, 60, "second"), (0, 60, "first")])
    history.reverse(noon)
    query = "select distinct right(item_key, 1), narrative from int_bank_lines"
    assert found(second, query, history) == [("1", "first"), ("2", "second")]


def test_a_payout_with_no_payout_id_still_posts(second):
    history = History()
    history.gateway([("t", "payout", 0, -50, {})])
    query = "select item_key, amount from int_payouts"
    assert found(second, query, history) == [("1|payout|stripe|CAD|t", 50)]


def test_a_gateway_line_that_is_sent_again_unchanged_stays_one_row(second):
    history = History()
    for gross in (10, 10, 10, 20):
        last = history.gateway([("t", "charge", 0, gross, {})])
    history.reverse(last)
    query = "select from_load, gross_amount from int_gateway_lines"
    assert found(second, query, history) == [(2, 10), (5, 20), (6, 10)]


def test_what_only_looks_like_a_match_or_a_charge_is_left(second):
    history = History()
    history.booking("a", [("p", 0, 70, "Cheque", {"foreign_currency_code": "USD"})])
    dollars = {"account_id": "us", "entry_date": "2026-08-01", "currency_code": "USD", "amount": 70}
    history.imported("bank-statement", [dollars])
    history.bank([(0, -5000, "Wire to Inn, bank charges ours"), (0, 90, "BK-b100")])
    history.booking("b", [("p", 0, 90, "Cheque")])
    history.gateway([("t", "charge", 0, 90, {"narrative": "BK-b100"})])
    assert found(second, RULES, history) == []


def test_a_rules_words_may_have_accents_and_punctuation(second):
    history = History()
    history.bank([(0, -5, "KONTOFÜHRUNG / AUGUST"), (0, -6, "Rent")])
    rule = {"looks_at": "text", "posts_as": "bank_charges"}
    rules = [rule | {"words": "Kontoführung: August"}, rule | {"words": "?"}]
    assert found(second, RULES, history, bank_rules=rules) == [("bank_charges", None)]


def test_a_days_statements_tie_in_whatever_order_they_come(second):
    history = History()
    history.bank([(0, 8, "")], opening=111)
    history.bank([(0, 11, "")], opening=100)
    query = (
        "select opening_amount, closing_amount, difference_amount from reconciliation_statements"
    )
    assert found(second, query, history) == [(100, 119, 0)]


def test_an_exported_voucher_traces_to_its_lines(first, tmp_path):
    project = first.copy(tmp_path / "copy")
    project.loader("export", "xero", "--start-date", "2026-08-01").ok()
    [(voucher,)] = project.query("select voucher from ops.export_amounts where account = '6230'")
    trace = ("batch", "trace", voucher, "--account", "6230")
    [account] = project.loader(*trace, "--json").ok().json["accounts"]
    assert [Decimal(entry["amount"]) for entry in account["entries"]] == [5, 5]
    assert Decimal(account["restated"]) == 0
    assert key(7, -5) in project.loader(*trace).ok().stdout
