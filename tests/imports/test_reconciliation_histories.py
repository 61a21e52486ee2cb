"""Random and chosen histories of imports. Each is an organization, and one dbt run builds all."""

from collections import Counter

import pytest

from support.august import august
from support.money import History, day, random_history, reconcile
from support.product import Product

SEEDS = range(60)
# A day's amounts, and the slices of them that separate statements cover.
STATEMENTS = {
    "parts and whole": ([11, 11, 8], [(0, 1), (1, 2), (0, 2), (2, 3)]),
    "back to the opening balance": ([50, -50], [(0, 1), (1, 2), (0, 2)]),
    "overlapping parts": ([11, 11, 11], [(1, 3), (0, 2), (0, 1)]),
}
CASES = []


def case(write):
    """Add the history that `write` fills in, as an organization with the function's name."""
    CASES.append(write)
    return write


@pytest.fixture(scope="session")
def built(shared, blank_project):
    """Also has each history as it was known at each earlier load, named `history@load`."""

    def make(folder):
        histories = {str(seed): random_history(seed)[0] for seed in SEEDS}
        for write in CASES:
            write(histories.setdefault(write.__name__, History()))
        for name, (amounts, parts) in STATEMENTS.items():
            history = histories[name] = History()
            for start, end in parts:
                history.bank([(0, a, "") for a in amounts[start:end]], 100 + sum(amounts[:start]))
        histories |= {
            f"{name}@{load}": history.as_of(load)
            for name, history in histories.items()
            for load in range(2, history.load)
        }
        reconcile(august(shared, blank_project, "first").copy(folder), histories)

    return Product(shared("money_histories", make))


MATCHES_AT_EACH_LOAD = """
    from intermediate.int_matches, range(20) as loads (load)
    where from_load <= load and load < to_load
"""
# The rows that differ between a whole history and a cut of it, up to the load of the cut.
DIFFERENCES = """
    with found as (
        select split_part(key, '|', 1) as name, load,
            regexp_replace(key || said::text, '@[0-9]+', '', 'g') as said
        from ({rows})
    ),
    cuts as (
        select organization_id as name, split_part(name, '@', 1) as whole,
            split_part(name, '@', 2)::integer as cut
        from core.organizations where contains(name, '@')
    )
    select cuts.name, load, said
    from cuts, unnest([name, whole]) as sides (side) join found on found.name = side
    where load <= cut group by all having sum(if(side = whole, 1, -1)) != 0 order by all limit 5
"""


def rows_of(built, name, query):
    return built.query(f"{query} where organization_id = ? order by all", name)


@case
def a_method_changes(history):
    history.booking("a", [("p", 0, 10, "Bank Transfer")])
    history.bank([(0, 10, "", {"payer_ids": "guest a"})])
    history.booking("a", [("p", 0, 10, "Credit Card")])


@case
def older_lines_come_later(history):
    history.booking("a", [("p", -90, 20, "Cheque"), ("p", 0, 10, "Cheque")])
    history.bank([(0, 10, ""), (0, 30, "")])
    history.decide("bank|MAIN|CAD|2026-08-01|30.0000|1", "match", "payment|a|p|1")
    history.bank([(-90, 20, "")])


@case
def a_reversal_brings_back_another_download(history):
    first = history.bank([(0, 1, ""), (1, -5, "Bank fee"), (1, -25, "Rent"), (2, 1, "")])
    history.bank([(1, -10, "Bank fee"), (1, -20, "Rent")])
    history.reverse(first)


def test_the_matches_at_a_load_depend_on_no_later_load(built):
    assert built.query("select count(distinct rule_name) from intermediate.int_matches") == [(11,)]
    rows = f"select line_key as key, [record_key, rule_name] as said, load {MATCHES_AT_EACH_LOAD}"
    assert built.query(DIFFERENCES.format(rows=rows)) == []


def test_what_a_load_posts_depends_on_no_later_load(built):
    rows = (
        "select voucher_id as key, [account_role, detail, amount::text, posting_date::text] "
        "as said, _load_id as load from intermediate.int_money_entries"
    )
    assert built.query(DIFFERENCES.format(rows=rows)) == []


def test_no_line_or_record_is_ever_matched_twice(built):
    assert not built.query(f"""
        select key from (
            select *, unnest([line_key, record_key]) as key
            {MATCHES_AT_EACH_LOAD} and rule_name != 'held'
        )
        where key is not null group by key, load
        having count(*) > 1 and (
            min(rule_name) != max(rule_name) or min(rule_name) not in if(
                key = min(line_key),
                ['confirmed', 'references in a batch', 'daily takings'],
                ['confirmed', 'paid in parts']
            )
        )
    """)


def test_every_voucher_balances(built):
    assert built.query(
        "select distinct sum(amount) from intermediate.int_money_entries "
        "group by voucher_id, posting_date, currency_code"
    ) == [(0,)]


def test_overlapping_downloads_leave_exactly_the_lines_that_they_cover(built):
    lines = built.query(
        "select organization_id, entry_date, amount, narrative from intermediate.int_bank_lines "
        "where to_load > 99"
    )
    for seed in SEEDS:
        if (expected := random_history(seed)[1]) is not None:
            assert Counter(line[1:] for line in lines if line[0] == str(seed)) == expected, seed


@pytest.mark.parametrize("name", STATEMENTS)
def test_a_days_statements_add_up_once_beside_one_that_covers_them(built, name):
    query = "select amount from finance.reconciliation_items"
    assert rows_of(built, name, query) == [(amount,) for amount in sorted(STATEMENTS[name][0])]


@case
def newest_first(history):
    noon = history.bank([(0, 60, "first")], layout="ofx")
    history.bank([(0, 60, "second"), (0, 60, "first")])
    history.reverse(noon)


def test_a_line_keeps_its_text_and_key_when_a_download_lists_the_newest_first(built):
    query = "select distinct item_key[-1], narrative from intermediate.int_bank_lines"
    assert rows_of(built, "newest_first", query) == [("1", "first"), ("2", "second")]


@case
def no_payout_id(history):
    history.gateway([("t", "payout", 0, -50, {})])


def test_a_payout_with_no_payout_id_still_posts(built):
    query = "select item_key, amount from intermediate.int_payouts"
    assert rows_of(built, "no_payout_id", query) == [("no_payout_id|payout|stripe|CAD|t", 50)]


@case
def sent_again(history):
    for gross in (10, 10, 10, 20):
        last = history.gateway([("t", "charge", 0, gross, {})])
    history.reverse(last)


def test_a_gateway_line_that_is_sent_again_unchanged_stays_one_row(built):
    query = "select from_load, gross_amount from intermediate.int_gateway_lines"
    assert rows_of(built, "sent_again", query) == [(2, 10), (5, 20), (6, 10)]


@case
def lookalikes(history):
    history.booking("a", [("p", 0, 70, "Cheque", {"foreign_currency_code": "USD"})])
    dollars = {"account_id": "us", "entry_date": "2026-08-01", "currency_code": "USD", "amount": 70}
    history.imported("bank-statement", [dollars])
    history.bank([(0, -5000, "Wire to Inn, bank charges ours"), (0, 90, "BK-b100")])
    history.booking("b", [("p", 0, 90, "Cheque")])
    history.gateway([("t", "charge", 0, 90, {"narrative": "BK-b100"})])


def test_what_only_looks_like_a_match_or_a_charge_is_left_open(built):
    query = "select match_state, count(*) from finance.reconciliation_items"
    assert built.query(f"{query} where organization_id = 'lookalikes' group by 1") == [("open", 6)]


@case
def accents(history):
    history.bank([(0, -5, "KONTOFÜHRUNG / AUGUST"), (0, -6, "Rent")])
    rule = {"looks_at": "text", "posts_as": "bank_charges", "_load_id": 1}
    history.rows["bank_rules"] = [rule | {"words": "Kontoführung: August"}, rule | {"words": "?"}]


def test_a_bank_rules_words_may_have_accents_and_punctuation(built):
    query = "select amount, rule_name from finance.reconciliation_items"
    assert rows_of(built, "accents", query) == [(-6, None), (-5, "bank_charges")]


@case
def out_of_order(history):
    history.bank([(0, 8, "")], opening=111)
    history.bank([(0, 11, "")], opening=100)


def test_a_days_statements_tie_in_whatever_order_they_come(built):
    columns = "opening_amount, closing_amount, difference_amount"
    query = f"select {columns} from finance.reconciliation_statements"
    assert rows_of(built, "out_of_order", query) == [(100, 119, 0)]


def states(built, name):
    query = (
        "select amount::integer, coalesce(rule_name, match_state) from finance.reconciliation_items"
    )
    return built.query(f"{query} where organization_id = ? and is_line order by all", name)


def problems(built, name):
    query = "select item_type, open_amount::integer, problem from finance.reconciliation_exceptions"
    return rows_of(built, name, query)


def posted(built, name):
    query = "select account_role, sum(amount) from intermediate.int_money_entries"
    totals = built.query(f"{query} where organization_id = ? group by 1", name)
    return {role: amount for role, amount in totals if amount}


@case
def evidence(history):
    methods = ["Cheque", "Cheque", "Cash", "Cash", "Debit", "Bank Transfer"]
    history.booking("a", [(f"p{n}", n, 10 + n, method) for n, method in enumerate(methods)])
    history.booking("b", [("p", 1, 11, "Cheque")])
    history.gateway([(f"t{n}", "payout", 3, -n, {}) for n in (20, 21)])
    history.rows["bank_words"] = [
        {"applies_to": "method", "name": "bank transfer", "words": "E-Transfer"}
        | {"placement": "anywhere", "_load_id": 1}
    ]
    history.bank(
        [
            (0, 10, "TAX OFFICE REFUND", {"payer_ids": "guest b"}),
            (2, 11, "A GUEST", {"payer_ids": "guest a|guest c"}),
            (3, 12, "DEPOSIT 0042 X17X"),
            (4, 13, "TAX OFFICE DIRECT DEPOSIT"),
            (4, 20, "STRIPE TRANSFER"),
            (4, 21, "PINSTRIPES LTD"),
            (5, 14, "CASH DEPOSIT"),
            (5, 15, "INTERAC E-TRANSFER"),
            (20, -99, "Rent"),
        ]
    )


def test_a_bank_line_posts_only_with_a_name_or_the_words_of_its_route(built):
    assert states(built, "evidence") == [
        (-99, "open"),
        (10, "open"),
        (11, "payer name"),
        (12, "daily takings"),
        (13, "open"),
        (14, "open"),
        (15, "amount and date"),
        (20, "amount and date"),
        (21, "open"),
    ]
    assert posted(built, "evidence")["bank"] == 11 + 12 + 15 + 20


def test_the_rest_are_suggestions_and_their_records_stay_overdue(built):
    query = (
        "select line_amount::integer, choice, record_amount::integer "
        "from finance.reconciliation_suggestions"
    )
    suggested = rows_of(built, "evidence", query)
    assert suggested == [(10, 1, 10), (10, 2, 11), (13, 1, 13), (14, 1, 14), (21, 1, 21)]
    found = problems(built, "evidence")
    assert ("bank line", 13, "one record may fit") in found
    late = [amount for _, amount, problem in found if problem == "it has not arrived"]
    assert late == [10, 11, 13, 14, 21]


@case
def own_money(history):
    def other(word, gross, source=None):
        own = {"provider_type": word, "source_id": source, "fee_amount": 0, "net_amount": gross}
        return word, "other", 2, gross, own

    payout = ("sent", "payout", 1, -70, {"source_id": "po_lost", "fee_amount": 0})
    words = {"topup": 300, "risk_reserved_funds": -40, "financing_payout": 900, "unheard_of": 5}
    lines = [other(word, gross) for word, gross in words.items()]
    history.gateway([payout, other("payout_failure", 70, "po_lost"), *lines])
    history.bank([(0, -300, "STRIPE"), (20, -99, "Rent")])


def test_our_own_money_stays_out_of_profit_and_an_unknown_type_is_listed(built):
    assert posted(built, "own_money") == {
        "bank": -300,
        "gateway_balance": 1165,
        "gateway_reserve": 40,
        "gateway_advance": -900,
        "suspense": -5,
    }
    assert problems(built, "own_money") == [
        ("bank line", -99, "no record fits"),
        ("gateway line", 5, "its type is not known"),
    ]


@case
def a_second_accounts_old_statement(history):
    days = {"old": -50, "in the gap": -20, "missing": 2, "found": 3, "not yet due": 25}
    history.booking("a", [(name, d, 100 + d, "Cheque") for name, d in days.items()])
    history.bank([(d, -1, "Bank fee", {"account_id": "savings"}) for d in (-55, -30)])
    history.bank([(0, -1, "Bank fee"), (4, 103, "BK-a100"), (30, -1, "Bank fee")])


@case
def a_statement_is_missing(history):
    history.booking("a", [("before", -55, 1, "Cheque"), ("in the gap", -20, 2, "Cheque")])
    history.bank([(-60, -9, "Bank fee"), (-32, -9, "Bank fee")])
    history.bank([(0, -9, "Bank fee"), (30, -9, "Bank fee")])


def test_a_payment_is_missing_only_from_days_that_its_own_account_covers(built):
    late = "it has not arrived"
    assert problems(built, "a_second_accounts_old_statement") == [("payment", 102, late)]
    assert problems(built, "a_statement_is_missing") == [("payment", 1, late)]


def proof(built, name):
    return rows_of(
        built,
        name,
        "select month(posting_month), start_amount, posted_to_date_amount, "
        "elsewhere_to_date_amount, open_to_date_amount, difference_amount, stated_amount, problem "
        "from finance.reconciliation_statements",
    )


def table(history, lines):
    """A file with a running balance. Lines are (day, amount, balance)."""
    history.bank(
        [(d, a, "Bank fee", {"balance_amount": b, "statement_number": None}) for d, a, b in lines]
    )


def ofx(history, lines, balance, as_of, listed_to):
    run = history.bank([(d, amount, "Bank fee") for d, amount in lines])
    history.rows["input_bank_statement_statements"].append(
        {"account_id": "main", "currency_code": "CAD", "statement_number": 1}
        | {"_run_id": run, "_load_id": run, "_row": 0, "period_end_date": day(listed_to)}
        | {"closing_amount": balance, "closing_date": day(as_of)}
    )


@case
def a_running_balance(history):
    table(history, [(9, -3, 94), (9, -2, 97), (1, -1, 99)])
    table(history, [(35, -1, 93), (40, -5, 85), (40, -3, 90)])
    table(history, [(70, -1, 70)])


@case
def an_ofx_file_that_ends_in_the_next_month(history):
    ofx(history, [(3, -1), (32, -2)], 500, as_of=33, listed_to=33)


@case
def an_ofx_file_that_was_downloaded_later(history):
    ofx(history, [(3, -1)], 500, as_of=50, listed_to=30)


@case
def one_stated_balance(history):
    history.bank([(3, -1, "Bank fee")])
    history.state(30, 79_999)


@case
def a_line_stays_open(history):
    history.bank([(3, -1, "Bank fee"), (4, -20, "Rent"), (5, 7, "Unknown"), (35, -2, "Bank fee")])
    history.decide("bank|MAIN|CAD|2026-08-05|-20.0000|1", "ignore")
    for number, amount in [(-1, 100), (30, 86), (60, 84)]:
        history.state(number, amount)


@case
def a_balance_in_mid_month(history):
    history.bank([(3, -1, "Bank fee"), (20, -2, "Bank fee")])
    history.state(10, -1)


@case
def the_books_start_elsewhere(history):
    history.bank([(-3, 30, "Unknown"), (3, -1, "Bank fee")], opening=970)
    history.cut_over(-1, {"1005": 900, "3000": -900})


@case
def a_gateways_balance(history):
    history.gateway([("old", "fee", -2, -5, {}), ("new", "fee", 2, -3, {})])
    history.cut_over(-1, {"1100": 50, "3000": -50})
    history.state(30, 46, "Stripe", "gateway")


UNSTATED, DIFFERS = "no balance is stated", "the stated balance differs"
NO_START, OPEN = "the balance before the first line is not stated", "lines are open"
# The month, start, posted, elsewhere, open, difference, stated balance and problem.
PROOFS = {
    "a_running_balance": [
        (8, 100, -6, 0, 0, 0, 94, None),
        (9, 100, -15, 0, 0, 0, 85, None),
        (10, 100, -16, 0, 0, -14, 70, DIFFERS),
    ],
    "an_ofx_file_that_ends_in_the_next_month": [
        (8, 503, -1, 0, 0, 0, 502, None),
        (9, 503, -3, 0, 0, 0, 500, None),
    ],
    "an_ofx_file_that_was_downloaded_later": [
        (8, 0, -1, 0, 0, None, None, UNSTATED),
        (9, 0, -1, 0, 0, 501, 500, NO_START),
    ],
    "one_stated_balance": [(8, 0, -1, 0, 0, 80_000, 79_999, NO_START)],
    "a_line_stays_open": [
        (7, 100, 0, 0, 0, 0, 100, None),
        (8, 100, -1, -20, 7, 0, 86, OPEN),
        (9, 100, -3, -20, 7, 0, 84, OPEN),
    ],
    "a_balance_in_mid_month": [(8, 0, -1, 0, 0, 0, -1, "lines follow the last stated balance")],
    "the_books_start_elsewhere": [
        (7, 900, 0, 0, 0, 100, 1000, DIFFERS),
        (8, 900, -1, 0, 0, 100, 999, DIFFERS),
    ],
    "a_gateways_balance": [(7, 50, 0, 0, 0, None, None, UNSTATED), (8, 50, -4, 0, 0, 0, 46, None)],
}


@pytest.mark.parametrize("name", PROOFS)
def test_a_month_is_reconciled_only_if_a_stated_balance_follows_from_the_books(built, name):
    assert proof(built, name) == PROOFS[name]


def test_every_stated_balance_is_the_sum_of_its_parts(built):
    assert built.query(
        "select distinct stated_amount - start_amount - posted_to_date_amount "
        "- elsewhere_to_date_amount - open_to_date_amount - difference_amount "
        "from finance.reconciliation_statements where stated_amount is not null or is_reconciled"
    ) == [(0,)]


def test_a_line_up_to_the_cutover_is_not_open(built):
    assert states(built, "the_books_start_elsewhere")[1] == (30, "before cutover")
    assert problems(built, "the_books_start_elsewhere") == []
