"""Random and chosen histories of imports. Each is an organization, and one dbt run builds all."""

from collections import Counter

import pytest

from support.august import august
from support.money import History, random_history, reconcile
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
    history.bank([(0, 10, "")])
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
    assert built.query("select count(distinct rule_name) from intermediate.int_matches") == [(8,)]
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
            key != min(line_key) or min(rule_name) != max(rule_name)
            or min(rule_name) not in ('confirmed', 'references in a batch', 'daily takings')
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
