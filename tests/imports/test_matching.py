"""Payments in parts and in two currencies, lines booked elsewhere, candidates, and nightly builds.

Each history is an organization, and one dbt run builds all.
"""

import random
from collections import Counter
from decimal import Decimal

import duckdb
import pytest

from support.august import august
from support.money import History, day, reconcile
from support.product import Product

CASES = []
# The models that a night changes only in part, with their columns that name the organization.
STORED = {
    "int_settlement_items": ["item_key", "organization_id"],
    "int_item_words": ["item_key", "organization_id"],
    "int_text_results": ["item_key", "line_key", "record_key"],
    "int_amount_results": ["line_key", "record_key"],
}
LAST_NIGHT = 20
IN_DOLLARS = {"foreign_currency_code": "USD", "foreign_amount": 100}


def case(write):
    CASES.append(write)
    return write


def spread_history(seed):
    """Payments and lines over three months, with enough in common to form chains."""
    dice, history, runs, lines, payments = random.Random(seed), History(), [], [], []
    pick, names = dice.choice, "abcdef"
    methods = ["Credit Card", "Bank Transfer", "Bank Transfer", "Cheque", "Cash"]
    history.rows["bank_rules"] = [
        {"looks_at": "text", "words": "rent", "posts_as": "elsewhere", "_load_id": 1}
    ]
    history.rows["bank_words"] = [
        {"applies_to": "route", "name": "bank", "words": "deposit", "placement": "alone"}
        | {"_load_id": 1}
    ]

    def send(booking):
        amounts, kinds = [10, 10, 20, 30], [{}, {}, {}, IN_DOLLARS | {"foreign_amount": 10}]
        sent = [(n, dice.randrange(90), pick(amounts), pick(methods), pick(kinds)) for n in "pqr"]
        payments.extend((booking, *each[:4]) for each in sent)
        history.booking(booking, sent)

    def text(booking):
        return pick([f"BK-{booking}100", f"BK-{booking}100 BK-a100", "Deposit", "Deposit", "Rent"])

    for booking in names[:4]:
        send(booking)
    for _ in range(10):
        near = [
            (b, d + dice.randint(-3, 10), pick([a, a, 10]))
            for b, _, d, a, _ in dice.choices(payments, k=4)
        ]
        match pick(["bank", "bank", "bank", "gateway", "booking", "decide", "reverse"]):
            case "bank":
                sent = [
                    (d, a, text(b), {"payer_ids": pick([None, None, f"guest {b}"])})
                    for b, d, a in near
                ]
                lines += [f"bank|MAIN|CAD|{day(d)}|{a}.0000|1" for d, a, *_ in sent]
                runs.append(history.bank(sorted(sent, key=lambda line: line[0])))
            case "gateway":
                cards = [each for each in payments if each[4] == "Credit Card"] or payments
                sent = [
                    (f"t{pick(ids)}", "charge", (d := paid_on + pick([0, 0, 1])), a,
                     {"narrative": pick(["", f"BK-{b}100"]),
                      "created_at": pick([None, f"{day(d)} 12:00:00Z"])})
                    for ids in ("123", "456") for b, _, paid_on, a, _ in [pick(cards)]
                ]  # fmt: skip
                runs.append(history.gateway(sent))
            case "booking":
                send(pick(names))
            case "decide" if lines:
                booking, name, *_ = pick(payments[:4])
                action = pick(["match", "match", "unmatch"])
                runs.append(history.decide(pick(lines), action, f"payment|{booking}|{name}|1"))
            case "reverse" if runs:
                history.reverse(runs.pop(dice.randrange(len(runs))))
    return history


@pytest.fixture(scope="session")
def built(shared, blank_project):
    """`history@load` is a history up to a load, and `history+load` has the rest after a pause."""

    def make(folder):
        cases = {}
        for write in CASES:
            write(cases.setdefault(write.__name__, History()))
        histories = dict(cases)
        for name, history in (cases | {str(n): spread_history(n) for n in range(40)}).items():
            for load in range(2, history.load):
                histories[f"{name}@{load}"] = history.as_of(load)
                histories[f"{name}+{load}"] = history.paused(load, until=LAST_NIGHT)
        reconcile(august(shared, blank_project, "first").copy(folder), histories)

    return Product(shared("matching_histories", make))


def test_a_night_gives_the_rows_of_a_full_build_and_leaves_the_rest_alone(built, tmp_path):
    project = built.copy(tmp_path / "night")
    for name, keys in STORED.items():
        key = keys[0]
        renamed = ", ".join(f"replace({column}, '@', '+') as {column}" for column in keys)
        project.execute(f"""
            create table main.{name} as from intermediate.{name};
            delete from intermediate.{name} where contains({key}, '+');
            insert into intermediate.{name}
            select * replace ({renamed}) from intermediate.{name} where contains({key}, '@');
            -- No night follows the histories with an @, so rows removed from them must stay away.
            delete from intermediate.{name} where contains({key}, '@');
            update dbt_state.progress set load_id = {LAST_NIGHT} where model = '{name}';
        """)

    project.dbt("run", "--select", *STORED).ok()

    assert len(project.query("select distinct rule_name from intermediate.int_matches")) >= 10
    for name, keys in STORED.items():
        full, nightly = f"main.{name} as t", f"intermediate.{name} as t"
        paused = f"where contains({keys[0]}, '+')"
        assert not project.query(f"from {full} {paused} except all from {nightly} limit 5")
        assert not project.query(f"from {nightly} {paused} except all from {full} limit 5")
        assert not project.query(f"from {nightly} where contains(t::text, '@') limit 5")


def test_a_night_posts_what_a_full_build_does_without_reading_the_other_matches(built):
    entries = "from intermediate.int_money_entries"
    with duckdb.connect(built.data / "warehouse.duckdb", read_only=True) as connection:
        full = Counter(connection.execute(entries).fetchall())
        connection.execute(f"set variable matched_load = {LAST_NIGHT}")
        nightly = Counter(connection.execute(entries).fetchall())

    assert nightly < full
    assert all(load <= LAST_NIGHT for *_, load in full - nightly)
    assert not any("@" in organization for organization, *_ in nightly)


def rows_of(built, name, query):
    return built.query(f"{query} where organization_id = ? order by all", name)


def states(built, name):
    query = "select amount, coalesce(rule_name, match_state) from finance.reconciliation_items"
    return built.query(f"{query} where organization_id = ? and is_line order by all", name)


def posted(built, name, through=99):
    totals = built.query(
        "select account_role || ' ' || currency_code, sum(amount), sum(foreign_amount) "
        "from intermediate.int_money_entries where organization_id = ? and posting_date <= ? "
        "group by 1 having sum(amount) != 0",
        *(name, day(through)),
    )
    return {account: (own, foreign) if foreign else own for account, own, foreign in totals}


def problems(built, name):
    query = "select open_amount, problem from finance.reconciliation_exceptions"
    return rows_of(built, name, query)


def bank_key(number, amount):
    return f"bank|MAIN|CAD|{day(number)}|{amount}.0000|1"


@case
def parts(history):
    history.booking("a", [("p", 28, 500, "Bank Transfer"), ("card", 28, 90, "Credit Card")])
    history.booking("b", [("p", 28, 400, "Bank Transfer")])
    history.bank([(29, 300, "BK-a100"), (29, 150, "BK-b100")])
    history.bank([(33, 200, "A GUEST", {"payer_ids": "guest a"}), (33, 250, "A STRANGER")])
    history.gateway([(f"t{n}", "charge", 28, n, {"narrative": "BK-a100"}) for n in (40, 50)])


def test_lines_that_all_point_to_a_payment_and_add_up_settle_it_each_on_its_own_day(built):
    part = "paid in parts"
    assert states(built, "parts") == [
        *[(40, part), (50, part), (150, "open"), (200, part), (250, "open"), (300, part)]
    ]
    gateway = {"gateway_balance CAD": 88, "gateway_fees CAD": 2}
    assert posted(built, "parts", through=30) == {"bank CAD": 300, "clearing CAD": -390} | gateway
    assert posted(built, "parts") == {"bank CAD": 500, "clearing CAD": -590} | gateway


@case
def parts_by_decision(history):
    history.booking("a", [("p", 0, 500, "Cheque"), ("q", 0, 70, "Cheque")])
    history.bank([(1, 300, ""), (2, 190, ""), (3, 10, ""), (4, 70, ""), (5, 70, "")])
    for line in [(1, 300), (2, 190)]:
        history.decide(bank_key(*line), "match", "payment|a|p|1")
    for line in [(4, 70), (5, 70)]:
        history.decide(bank_key(*line), "match", "payment|a|q|1")


def test_a_person_can_match_parts_but_not_two_lines_that_each_pay_it_whole(built):
    assert posted(built, "parts_by_decision") == {
        "bank CAD": 490,
        "clearing CAD": -500,
        "settlement_difference CAD": 10,
    }
    assert problems(built, "parts_by_decision") == [
        (-10, "the matched amounts differ"),
        (10, "one record may fit"),
        *[(70, "its record is gone, or two lines claim it")] * 2,
    ]


def dollars(number, amount, text):
    return number, amount, text, {"currency_code": "USD", "account_id": "us"}


@case
def converted(history):
    for name in "abcd":
        history.booking(name, [("p", 0, 135, "Bank Transfer", IN_DOLLARS)])
    named = {"payer_ids": "guest a"}
    history.bank([(1, 135, "", named), (2, 35, "BK-b100"), (3, 100, "BK-b100")])
    history.bank([dollars(1, 200, "BK-c100 BK-d100")])


@case
def converted_parts(history):
    history.booking("a", [("p", 0, "135.01", "Bank Transfer", IN_DOLLARS)])
    history.bank([dollars(n, a, "BK-a100") for n, a in enumerate(["33.33", "33.33", "33.34"])])


@case
def converted_card(history):
    history.booking("a", [("p", 0, 135, "Credit Card", IN_DOLLARS)])
    history.gateway([("t", "charge", 0, 135, {"created_at": f"{day(0)} 12:01:00Z"})])


def test_a_converted_payment_matches_in_either_currency(built):
    assert states(built, "converted") == [
        (35, "paid in parts"),
        (100, "paid in parts"),
        (135, "payer name"),
        (200, "references in a batch"),
    ]
    assert posted(built, "converted") == {
        "bank CAD": 270,
        "bank USD": 200,
        "clearing CAD": (-540, -400),
        "exchange_difference CAD": 270,
        "exchange_difference USD": -200,
    }
    assert states(built, "converted_card") == [(135, "amount and time")]


def test_the_parts_of_a_converted_payment_clear_it_to_the_cent_in_both_currencies(built):
    first = posted(built, "converted_parts", through=0)
    assert first["clearing CAD"] == (-45, Decimal("-33.33"))
    assert posted(built, "converted_parts") == {
        "bank USD": 100,
        "clearing CAD": (Decimal("-135.01"), -100),
        "exchange_difference CAD": Decimal("135.01"),
        "exchange_difference USD": -100,
    }


@case
def elsewhere(history):
    history.rows["bank_rules"] = [
        {"looks_at": "text", "words": words, "posts_as": "elsewhere", "_load_id": 1}
        for words in ("rent", "payroll")
    ]
    history.booking("a", [("p", 0, 80, "Bank Transfer")])
    lines = [(1, 80, "KAYAK RENT", {"payer_ids": "guest a"}), (2, -150, "RENT, SERVICE CHARGE")]
    history.bank([*lines, (3, -900, "PAYROLL"), (30, -5, "Bank fee")], opening=2000)
    history.bank([(31, -150, "RENT"), (32, -70, "RENT"), (33, 9, "RENT BK-a100")], opening=1025)
    history.decide(bank_key(32, -70), "unmatch")


def test_a_rule_sets_rent_and_wages_aside_and_the_balance_is_still_proved(built):
    aside = "booked elsewhere"
    assert states(built, "elsewhere") == [
        *[(-900, aside), (-150, aside), (-150, aside), (-70, "open")],
        *[(-5, "bank_charges"), (9, "open"), (80, "payer name")],
    ]
    assert posted(built, "elsewhere")["bank CAD"] == 75
    columns = "posted_to_date_amount, elsewhere_to_date_amount, difference_amount, is_reconciled"
    query = f"select posting_month, {columns} from finance.reconciliation_statements"
    assert rows_of(built, "elsewhere", query) == [
        (day(0), 75, -1050, 0, True),
        (day(31), 75, -1200, 0, False),
    ]


@case
def mistyped(history):
    for name, amount in [("abc", 50), ("acb", 0), ("def", 60), ("dfe", 0), ("ghi", 70), ("xyz", 0)]:
        history.booking(name, [("p", 0, amount, "Bank Transfer")] * bool(amount))
    texts = {50: ("acb", "guest abc"), 60: ("dfe", "guest def|guest dfe"), 70: ("xyz", "guest ghi")}
    history.bank([(1, a, f"BK-{said}100", {"payer_ids": by}) for a, (said, by) in texts.items()])


def test_a_name_outweighs_only_a_mistyped_reference_to_someone_elses_booking(built):
    assert states(built, "mistyped") == [(50, "payer name"), (60, "open"), (70, "open")]


@case
def better_explained(history):
    for name in ("abc", "acb"):
        history.booking(name, [("p", 0, 50, "Bank Transfer")])
    history.booking("d", [("p", 0, 30, "Bank Transfer"), ("q", 20, 90, "Bank Transfer")])
    history.booking("e", [("p", 0, 40, "Bank Transfer")])
    slip = (1, 50, "BK-acb100", {"payer_ids": "guest abc"})
    history.bank([slip, (21, 30, "BK-d100"), (21, 40, "BK-e100")])


def test_a_reference_gives_way_to_a_payment_that_explains_the_line_better(built):
    assert states(built, "better_explained") == [
        (30, "open"),
        (40, "reference"),
        (50, "payer name"),
    ]


@case
def late_with_a_slip(history):
    for name, amount in [("abc", 50), ("def", 60), ("ghi", 70)]:
        history.booking(name, [("p", 0, amount, "Bank Transfer")])
    by_the_guest = (20, 60, "BK-def100", {"payer_ids": "guest def"})
    history.bank([(20, 50, "BK-abc100"), by_the_guest, (20, 70, "BK-ghi100")])
    for name, amount in [("acb", 50), ("dfe", 60), ("xyz", 70)]:
        history.booking(name, [("p", 20, amount, "Bank Transfer")])


def test_a_late_line_from_a_third_party_gives_way_to_a_transfer_one_slip_away(built):
    assert states(built, "late_with_a_slip") == [(50, "open"), (60, "reference"), (70, "reference")]


@case
def late_with_a_namesake(history):
    history.booking("a", [("p", 0, 80, "Bank Transfer")])
    history.booking("b", [("p", 20, 80, "Bank Transfer")])
    either = (22, 80, "Balance", {"payer_ids": "guest a|guest b"})
    history.bank([(20, 80, "BK-b100"), (21, 80, "BK-b100"), either])


def test_a_late_line_gives_way_to_a_namesakes_payment_that_other_lines_contest(built):
    assert states(built, "late_with_a_namesake") == [(80, "open")] * 3


@case
def another_sale(history):
    history.booking("a", [("p", 0, 50, "Credit Card"), ("q", 0, 60, "Credit Card")])
    later = {"created_at": f"{day(0)} 17:00:00Z"}
    history.gateway([("timed", "charge", 0, 50, later), ("dated", "charge", 0, 60, {})])


def test_a_charge_at_another_time_of_day_is_only_a_suggestion(built):
    assert states(built, "another_sale") == [(50, "open"), (60, "amount and date")]


def suggested(built, name):
    return built.query(
        "select line_amount::integer, choice, string_agg(split_part(record_key, '|', 3) || "
        "split_part(record_key, '|', 4), ' ' order by record_key), reasons "
        "from finance.reconciliation_suggestions where organization_id = ? "
        "group by line_key, 1, 2, 4 order by line_key, choice",
        name,
    )


@case
def ranking(history):
    history.booking("a", [("p", 0, 500, "Bank Transfer")])
    history.booking("b", [(f"p{n}", n, 485, "Cheque") for n in (-40, -20, -15, 1)])
    history.booking("c", [("p", 0, 61, "Cheque")])
    history.booking("xy", [("p", -2, 61, "Cheque")])
    history.booking("e", [("p", 0, 20, "Cash"), ("q", 1, 30, "Cash"), ("r", 2, 7, "Cash")])
    history.bank([(2, 485, "BK-a100"), (3, 15, ""), (4, 61, "BK-xy010"), (5, 50, "DEPOSIT")])


def test_each_open_line_has_its_best_candidates_with_reasons(built):
    found = suggested(built, "ranking")
    assert [row[:3] for row in found] == [
        *[(485, 1, "ap"), (485, 2, "bp1"), (485, 3, "bp-15")],
        *[(15, 1, "ap"), (61, 1, "xyp"), (61, 2, "cp"), (50, 1, "ep eq")],
    ]
    assert found[0][3] == (
        "The text has its reference. The line is smaller, so it may be a part or net of a fee. "
        "The line is dated 2 days later."
    )
    assert "what the open lines that name it leave unpaid" in found[3][3]
    assert found[4][3].startswith("The text has nearly its reference. The amounts are equal in CAD")


@case
def a_crowd(history):
    history.booking("a", [(f"p{n}", 0, 10, "Cheque") for n in range(9)])
    history.bank([(1, 10, "BK-a100")] * 9)


def test_equal_lines_post_nothing_and_are_each_offered_another_payment_first(built):
    assert posted(built, "a_crowd") == {}
    found = suggested(built, "a_crowd")
    assert len(found) == 9 * 3
    assert len({records for _, choice, records, _ in found if choice == 1}) == 9
