"""Each gateway's files become the same lines, to the cent."""

import json
import random
import re
from datetime import UTC, datetime

import pytest

from loader.base.errors import Code, LoaderError
from support.imports import imported, submit
from support.product import ROOT
from support.reading import Stager, mutated

KIND = "gateway-settlement"
MONEY = "line_type gross_amount fee_amount net_amount"
# 2026-03-02 23:30 UTC, which is the 3rd in India.
LATE = int(datetime(2026, 3, 2, 23, 30, tzinfo=UTC).timestamp())
REPORT = """\
net;reporting_category;fee;payment_metadata[booking];gross;currency;balance_transaction_id;created;\
source_id;automatic_payout_id;available_on;customer_email;payment_metadata[mail];description
1.160,22;charge;-39,78;B-17;1.200,00;eur;txn_1;2026-03-02 14:05:11;ch_1;po_1;2026-03-04;\
a@example.com;a@example.com;Tour
-135,00;dispute;15,00;;-120,00;eur;txn_2;2026-03-03 08:00:00;dp_1;po_1;2026-03-04;;;
-1,00;climate_order;0,00;;-1,00;eur;txn_3;2026-03-03 08:00:00;;;2026-03-04;;;
-1.025,22;payout;0,00;;-1.025,22;eur;txn_4;2026-03-05 00:10:00;po_1;;2026-03-06;;;
"""


def balance(id_="txn_1", **changes):
    sent = {"id": id_, "object": "balance_transaction", "type": "charge", "created": LATE}
    return sent | {"currency": "usd", "amount": 12500, "fee": 300, "net": 12200} | changes


def payout(**changes):
    sent = {"id": "po_1", "object": "payout", "balance_transaction": "txn_4", "status": "paid"}
    dates = {"created": LATE, "arrival_date": LATE + 86400}
    return sent | dates | {"amount": 102522, "currency": "eur"} | changes


def recon(id_, type_, amount, fee, tax, credit, debit, **more):
    sent = {"entity_id": id_, "type": type_, "amount": amount, "fee": fee, "tax": tax}
    dates = {"created_at": LATE, "settled_at": LATE, "settlement_id": "setl_1"}
    return sent | dates | {"credit": credit, "debit": debit, "currency": "INR"} | more


def validation(**changes):
    sent = {"status": "VALID", "tran_id": "B-17", "bank_tran_id": "9001", "currency": "BDT"}
    amounts = {"amount": "1200.00", "store_amount": "1170", "card_no": "432149XXXXXX0667"}
    return sent | amounts | {"tran_date": "2026-03-03 02:00:00"} | changes


def saved(product, content):
    path = product.folder / "sent"
    path.write_text(content if isinstance(content, str) else json.dumps(content))
    return path


@pytest.fixture
def read(pulled):
    def lines(content, columns, *options):
        found = submit(pulled, KIND, saved(pulled, content), "--dry-run", *options).ok().json
        rows = [tuple(row[name] for name in columns.split()) for row in found["rows"]]
        return rows + [row["_reason"] for row in found["quarantined"]]

    return lines


def test_a_stripe_report_in_any_order_with_comma_decimals_and_either_fee_sign(read):
    assert read(REPORT, f"{MONEY} created_at narrative payout_id payout_date") == [
        ("charge", "1200.00", "39.78", "1160.22", None, "Tour; B-17", "po_1", None),
        ("dispute", "-120.00", "15.00", "-135.00", None, None, "po_1", None),
        ("other", "-1.00", "0.00", "-1.00", None, None, None, None),
        ("payout", "-1025.22", "0.00", "-1025.22", None, None, "po_1", "2026-03-06"),
    ]


def test_a_stripe_report_with_few_columns_is_completed_or_quarantined(read):
    report = "balance_transaction_id,created_utc,source_id,gross,fee,net\n" + "".join(
        f"txn_{at},2026-03-02 14:05:11,{rest}\n"
        for at, rest in enumerate(["ch_1,,3,97", "ch_2,100,,", "ch_3,100,-3,", "ch_4,100,3,90"])
    )
    assert read(report, f"{MONEY} created_at created_date") == [
        ("charge", "100.00", "3.00", "97.00", "2026-03-02T14:05:11Z", "2026-03-02"),
        "It has neither a fee nor a net.",
        "A charge's fee is negative.",
        "The gross less the fee is not the net.",
    ]


def test_stripes_minor_units_follow_its_own_rules(read):
    codes = ["usd", "jpy", "kwd", "isk", "ugx", "huf", "mga"]
    page = {"object": "list", "data": [balance(code, currency=code) for code in codes]}
    expected = ["125.00", "12500.00", "12.50", "125.00", "125.00", "125.00", "12500.00"]
    assert read(page, "gross_amount") == [(amount,) for amount in expected]


def test_an_expanded_source_gives_references_and_what_the_customer_paid(read):
    source = {"id": "re_1", "amount": 19000, "currency": "jpy", "metadata": {"booking": "B-17"}}
    refund = balance(type="refund", amount=-12500, fee=0, net=-12500, source=source)
    sent = balance(
        "txn_2", type="payout", amount=-5, fee=0, net=-5, available_on=LATE, source="po_1"
    )
    failed = sent | {"id": "txn_3", "source": {"id": "po_2", "status": "failed"}}
    columns = "line_type source_id narrative charged_amount payout_id payout_date created_at"
    assert read([refund, sent, failed], columns) == [
        ("refund", "re_1", "B-17", "-19000.00", None, None, "2026-03-02T23:30:00Z"),
        ("payout", "po_1", None, None, "po_1", "2026-03-02", "2026-03-02T23:30:00Z"),
        ("other", "po_2", None, None, None, None, "2026-03-02T23:30:00Z"),
    ]


def test_a_line_follows_the_seed_only_if_its_word_gave_its_type(read):
    sent = [
        balance("t1", type="Payment Refund", amount=-5, fee=0, net=-5),
        balance("t2", type="climate_order"),
        balance("t3", type="adjustment", source="du_1"),
        balance("t4", type="payout"),
    ]
    assert read(sent, "line_type word_list", "--set", "gateway=stripe-eu") == [
        ("refund", "stripe_line"),
        ("other", "stripe_line"),
        ("dispute", None),
        ("other", None),
    ]


def test_only_a_paid_payout_is_money_sent(read, pulled):
    failed = payout(status="failed", balance_transaction="txn_5")
    assert read([payout(), failed], f"transaction_id {MONEY} payout_id payout_date") == [
        ("txn_4", "payout", "-1025.22", "0.00", "-1025.22", "po_1", "2026-03-03"),
        "Its status does not say that the money moved.",
    ]
    run = imported(pulled, KIND, saved(pulled, payout()))
    later = submit(pulled, KIND, saved(pulled, payout(status="failed"))).ok().json["runs"][0]
    assert later["warnings"] == [f"The payout on line 1 failed, but run {run} has it as sent."]


def test_a_payout_that_fails_after_it_was_imported_returns_its_money(read, pulled):
    failed = payout(status="failed", failure_balance_transaction="txn_9")
    assert read(failed, MONEY) == ["Its status does not say that the money moved."]

    imported(pulled, KIND, saved(pulled, payout()))

    assert read(failed, f"transaction_id provider_type {MONEY} source_id payout_id") == [
        ("txn_9", "payout_failure", "other", "1025.22", "0.00", "1025.22", "po_1", None)
    ]


def test_a_warehouse_table_is_read_in_minor_units(read):
    table = "id,_fivetran_synced,amount,fee,net,currency,type,status,created,available_on\n"
    table += "txn_1,,12500,300,12200,usd,charge,pending,2026-03-02 14:05:11,2026-03-04\n"
    assert read(table, MONEY) == [("charge", "125.00", "3.00", "122.00")]


@pytest.mark.parametrize(
    ("content", "said"),
    [
        ("id,amount,fee,net,available_on\ntxn_1,12500,300,12200,2026-03-04\n", "minor units"),
        ("id,Amount,Amount Refunded,Fee\nch_1,25.00,0.00,1.03\n", "list of payments"),
        ("reporting_category,currency,count,gross\ncharge,usd,2,5.00\n", "summary"),
        ("entity_id,type,debit,credit\npay_1,payment,0,971\n", "rupees or paise"),
        ({"object": "event", "data": {"object": {"object": "charge"}}}, "Stripe event"),
        (payout(amount="10.00"), "not a whole number"),
        ([balance(), payout()], "not a balance transaction"),
    ],
    ids=range(7),
)
def test_what_cannot_be_read_for_certain_is_refused(tmp_path, content, said):
    text = content if isinstance(content, str) else json.dumps(content)
    assert said in Stager(tmp_path).refusal(KIND, text).cause


def test_razorpay_lines_take_their_sign_from_debit_and_credit(read):
    items = [
        recon("pay_1", "payment", 100000, 2360, 360, 97640, 0, notes={"booking": "B-17"}),
        recon("pay_2", "payment", 100000, 2000, 360, 97640, 0, order_receipt="B-18"),
        recon("rfnd_1", "refund", 5000, 0, 0, 0, 5000),
        recon("trf_1", "transfer", 5000, 59, 9, 0, 5059),
        recon("adj_1", "adjustment", 700, 0, 0, 0, 700, dispute_id="disp_1"),
    ]
    assert read({"entity": "collection", "items": items}, f"{MONEY} narrative payout_date") == [
        ("charge", "1000.00", "23.60", "976.40", "B-17", "2026-03-03"),
        ("charge", "1000.00", "23.60", "976.40", "B-18", "2026-03-03"),
        ("refund", "-50.00", "0.00", "-50.00", None, "2026-03-03"),
        ("other", "-50.00", "0.59", "-50.59", None, "2026-03-03"),
        ("dispute", "-7.00", "0.00", "-7.00", None, "2026-03-03"),
    ]


def test_a_razorpay_settlement_is_a_payout_once_processed(read):
    sent = {
        "id": "setl_1",
        "entity": "settlement",
        "amount": 97640,
        "utr": "U1",
        "created_at": LATE,
    }
    items = [sent | {"status": "processed"}, sent | {"id": "setl_2", "status": "failed"}]
    assert read({"items": items}, f"{MONEY} currency_code payout_id payout_reference") == [
        ("payout", "-976.40", "0.00", "-976.40", "INR", "setl_1", "U1"),
        "Its status does not say that the money moved.",
    ]


def test_the_manuals_mapping_reads_razorpays_table(read, pulled):
    manual = (ROOT / "docs/formats.md").read_text("utf-8")
    pulled.configure(re.search(r"(\[mappings.razorpay].*?)```", manual, re.S)[1])
    table = (
        "entity_id,type,debit,credit,amount,fee,created_at,settled_at,settlement_id,order_receipt\n"
    )
    table += "pay_1,payment,0,976.40,1000,23.60,02/03/2026 10:00:00,04/03/2026,setl_1,B-17\n"
    assert read(table, f"{MONEY} created_date", "--mapping", "razorpay") == [
        ("charge", "1000.00", "23.60", "976.40", "2026-03-02")
    ]


@pytest.mark.parametrize("as_table", [False, True])
def test_sslcommerz_counts_valid_payments_in_dhakas_time(read, as_table):
    sent = [validation(), validation(status="FAILED", bank_tran_id="", store_amount="")]
    table = "\n".join(",".join(row) for row in [sent[0], *(row.values() for row in sent)])
    assert read(table if as_table else sent, f"{MONEY} created_at created_date narrative") == [
        ("charge", "1200.00", "30.00", "1170.00", "2026-03-02T20:00:00Z", "2026-03-03", "B-17"),
        "Its status does not say that the money moved.",
    ]


def test_a_plain_table_keeps_a_time_only_with_its_offset(read):
    table = """gateway,transaction_id,type,created_at,gross
        adyen,1,charge,2026-03-02 23:30,10
        adyen,2,charge,2026-03-02T23:30:00-08:00,10
        adyen,3,refund,2026-03-02,10"""
    assert read(table, "created_at created_date net_amount") == [
        (None, "2026-03-02", "10.00"),
        ("2026-03-03T07:30:00Z", "2026-03-02", "10.00"),
        "A charge is negative, or a refund or payout is positive.",
    ]


def test_a_report_says_which_new_lines_of_a_closed_month_post_later(pulled):
    def says_late(text):
        [run] = submit(pulled, KIND, saved(pulled, text)).ok().json["runs"]
        assert run["status"] == "committed"
        return any("first open day, 2026-04-01" in warning for warning in run["warnings"])

    imported(pulled, KIND, saved(pulled, REPORT))
    pulled.execute("insert into ops.period_closes values (1, '1', '2026-03-31', 1)")
    assert not says_late(REPORT + "-2,00;fee;0,00;;-2,00;eur;txn_5;2026-04-01 00:10:00;;;;;;\n")
    assert says_late(REPORT.replace("txn_3", "txn_9"))
    assert says_late(REPORT.replace("-1,00", "-3,00"))


@pytest.mark.parametrize(
    "content",
    [REPORT, balance(), payout(), recon("pay_1", "payment", 9, 2, 1, 7, 0), validation()],
    ids=range(5),
)
def test_a_damaged_file_is_read_or_refused(tmp_path, content):
    text, chance = content if isinstance(content, str) else json.dumps(content), random.Random(1)
    for _ in range(6):
        try:
            Stager(tmp_path)(KIND, mutated(text, chance))
        except LoaderError as problem:
            assert problem.code is not Code.USAGE_INVALID


def add_words(product, rows):
    (seed := product.folder / "seeds/gateway_words.csv").parent.mkdir()
    seed.write_text((ROOT / "seeds/gateway_words.csv").read_text() + rows)


def test_an_import_reads_words_from_the_projects_own_seed(pulled, read):
    add_words(pulled, ",mollie,Settled,charge\n,razorpay_line,adjustment,fee\n")
    manual = (ROOT / "docs/formats.md").read_text("utf-8")
    pulled.configure(re.search(r"(\[mappings.mollie].*?)```", manual, re.S)[1])
    table = "transaction_id,Kind,date,gross,fee\n1,SETTLED,2026-03-02,9,1\n2,Odd,2026-03-02,9,1\n"

    found = read(table, "line_type word_list", "--mapping", "mollie")

    assert found == [("charge", "mollie"), ("other", "mollie")]
    adjustments = [
        recon(f"adj_{d}", "adjustment", 5, 0, 0, 0, 5, dispute_id=d) for d in (None, "d")
    ]
    assert read({"items": adjustments}, "line_type") == [("fee",), ("dispute",)]


def test_a_line_of_a_closed_month_may_come_again_after_the_seed_was_edited(pulled):
    first = balance(type="climate_order", amount=-5, fee=0, net=-5)
    imported(pulled, KIND, saved(pulled, [first]))
    pulled.execute("insert into ops.period_closes values (1, '1', date '2026-03-31', 1)")
    add_words(pulled, ",stripe_line,climate_order,fee\n")

    def is_late(line):
        lines = [line, balance("txn_2", created=LATE + 40 * 86400)]
        return "closed month" in submit(pulled, KIND, saved(pulled, lines), "--dry-run").ok().stdout

    assert not is_late(first)
    assert is_late(first | {"type": "refund"})
