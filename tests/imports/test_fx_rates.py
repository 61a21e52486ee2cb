"""Exchange rates come in, and the marts report in one currency or say why they cannot."""

import json
import random
from decimal import Decimal

import pytest

from loader.base.errors import Code, LoaderError
from support.imports import imported, submit
from support.packages import Feed, booking
from support.product import Product
from support.reading import Stager, mutated

ECB_XML = """<g:Envelope xmlns:g="http://www.gesmes.org/xml/2002-08-01"
xmlns="http://www.ecb.int/vocabulary/2002-08-01/eurofxref"><Cube>
<Cube time="2026-03-03"><Cube currency="USD" rate="1.125"/><Cube currency="JPY" rate="180.50"/>
</Cube><Cube time="2026-03-02"><Cube currency="USD" rate="1.1"/></Cube></Cube></g:Envelope>"""
ECB_CSV = "Date, USD, JPY, CZK, DKK, GBP, HUF, PLN, SEK, CHF, NOK, \n" + "".join(
    f"{start}, {'N/A, ' * 8}\n" for start in ["3 March 2026, 1.125, 180.50", "2026-03-02, 1.1, N/A"]
)
PLAIN = """date,base,quote,rate
2026-03-03,eur,usd,1.125
2026-03-03,EUR,JPY,180.5
2026-03-02,EUR,USD,1.1"""
SERVICE = """{"base": "EUR", "date": "2026-03-03", "rates": {"USD": 1.125, "JPY": 180.5}}
{"amount": 1.0, "base": "EUR", "date": "2026-03-02", "rates": {"USD": 1.1}}"""
FILES = pytest.mark.parametrize("content", [ECB_XML, ECB_CSV, PLAIN, SERVICE], ids=range(4))


@FILES
def test_each_layout_gives_the_same_rates(tmp_path, content):
    stage = Stager(tmp_path)
    stage("fx-rates", content)
    assert stage.rows("rate_date, base_currency_code, quote_currency_code, rate") == [
        ("2026-03-03", "EUR", "USD", "1.125"),
        ("2026-03-03", "EUR", "JPY", "180.5"),
        ("2026-03-02", "EUR", "USD", "1.1"),
    ]


def xe(base, quotes, **more):
    rates = [{"quotecurrency": code, "mid": mid} for code, mid in quotes.items()]
    sent = {"amount": 1.0, "timestamp": "2026-03-03T00:00:00Z"} | more
    return json.dumps(sent | {base: "EUR", {"from": "to", "to": "from"}[base]: rates})


def oanda(code, **prices):
    return {"base_currency": "EUR", "quote_currency": code} | prices


DAY = {"open_time": "2026-03-03T00:00:00+00:00", "close_time": "2026-03-03T23:59:59+00:00"}
CONVERTER = """"Daily MID rates @ +/- 0%"
"www.oanda.com/currency/historical-rates/"

"End Date","EUR/USD","EUR/JPY","",""
"2026-03-03","1.1250","180.5000","",""

"Period Average","1.2","181"
"Period Low","1.1","179"
"Period High","1.3","182"
"""
VENDORS = {
    "xe table": "Historical rate table: 2026-03-03 17:00 UTC\n"
    "Currency,Name,Units per EUR,EUR per unit\nUSD,US Dollar,1.125,0.8889\nJPY,Yen,180.5,0.00554",
    "xe table, older": "Mar 3, 2026\nCurrency code;Currency name;Units per EUR;EUR per Unit\n"
    "USD;US Dollar;1,1250;0,8889\nJPY;Yen;180,5;0,00554",
    "xe from": xe("from", {"USD": 1.125, "JPY": 180.5}),
    "xe to": xe("to", {"USD": 1.125, "JPY": 180.5}),
    "xe period": json.dumps(
        {
            "from": "EUR",
            "amount": 1,
            "to": {
                code: [{"mid": mid, "timestamp": "2026-03-03T00:00:00Z"}]
                for code, mid in [("USD", 1.125), ("JPY", 180.5)]
            },
        }
    ),
    "xe csv": "Terms and privacy\nto,amount,timestamp,quotecurrency,mid\n"
    "EUR,1.0,2026-03-03T00:00:00Z,USD,1.125\nEUR,1.0,2026-03-03T00:00:00Z,JPY,180.5",
    "oanda converter": CONVERTER,
    "oanda sides": 'Date,EUR/USD bid,EUR/USD ask,EUR/JPY\n"Mar 3, 2026",1.1249,1.1251,180.5',
    "oanda candles": json.dumps(
        {
            "quotes": [
                oanda("USD", average_bid="1.12", average_ask="1.13", **DAY),
                oanda("JPY", average_bid="180", average_midpoint="180.5", **DAY),
            ]
        }
    ),
    "oanda spot": json.dumps(
        {
            "meta": {"request_time": "2026-03-03T10:00:00+00:00"},
            "quotes": [oanda("USD", midpoint="1.125"), oanda("JPY", bid="180", ask="181")],
        }
    ),
    "oanda first version": json.dumps(
        {
            "base_currency": "EUR",
            "quotes": {
                "USD": {"bid": "1.12", "ask": "1.13", "date": "2026-03-03T21:00:00+0000"},
                "JPY": {"midpoint": "180.5", "date": "2026-03-03T21:00:00+0000"},
            },
        }
    ),
    "oanda csv": "base_currency,quote_currency,open_time,average_bid,average_ask,average_midpoint\n"
    "EUR,USD,2026-03-03T00:00:00+00:00,1.12,1.13,\nEUR,JPY,2026-03-03T00:00:00+00:00,1.0,2.0,180.5",
}


@pytest.mark.parametrize("name", VENDORS)
def test_xe_and_oanda_give_the_midpoint_for_one_unit_of_the_base(tmp_path, name):
    stage = Stager(tmp_path)
    stage("fx-rates", VENDORS[name])
    assert stage.rows(
        "distinct on (3) rate_date, base_currency_code, quote_currency_code, rate"
    ) == [
        ("2026-03-03", "EUR", "USD", "1.125"),
        ("2026-03-03", "EUR", "JPY", "180.5"),
    ]


@pytest.mark.parametrize(
    ("content", "said"),
    [
        (xe("from", {"USD": 112.5}, amount=100), "one unit"),
        (CONVERTER.replace("MID", "BID"), "only a bid"),
        (CONVERTER.replace("Daily", "Monthly"), "more than a day"),
        (CONVERTER.replace("0%", "0.5%"), "margin"),
        (VENDORS["oanda candles"].replace("03T23", "31T23"), "more than a day"),
    ],
    ids=range(5),
)
def test_a_rate_that_is_not_a_days_midpoint_for_one_unit_is_refused(tmp_path, content, said):
    assert said in Stager(tmp_path).refusal("fx-rates", content).cause


@FILES
def test_a_damaged_file_is_read_or_refused(tmp_path, content):
    chance = random.Random(1)
    for _ in range(10):
        try:
            Stager(tmp_path)("fx-rates", mutated(content, chance))
        except LoaderError as problem:
            assert problem.code is not Code.USAGE_INVALID


def test_a_table_with_no_day_is_asked_for_one(pulled):
    table = [{"Currency": "USD", "Units per EUR": "1.125"}]
    assert "--set rate_date=" in submit(pulled, "fx-rates", table, "--dry-run").stderr


def test_a_wide_table_is_not_taken_for_euros(pulled):
    wide = [{"Date": "2026-03-02", "USD": "0.73", "JPY": "0", "CAD": "1"}]
    assert submit(pulled, "fx-rates", wide).json["error"]["code"] == "IMPORT_SCHEMA_MISMATCH"
    options = ["--dry-run", "--mapping", "wide", "--set"]
    assert (
        "base is wrong"
        in submit(pulled, "fx-rates", wide, *options, "base_currency_code=USD").stderr
    )
    found = submit(pulled, "fx-rates", wide, *options, "base_currency_code=CAD").ok().json
    assert [row["rate"] for row in found["rows"]] == ["0.73", "1"]
    assert [row["_reason"] for row in found["quarantined"]] == ["The rate is not above zero."]


RATES = """\
2026-07-01 USD CAD 1.35
2026-07-01 CAD MXN 12
2026-07-01 EUR CAD 1.5
2026-07-01 EUR USD 1.2
2026-07-01 EUR IDR 19000
2026-07-03 EUR GBP 0.9
2026-07-01 AUD EUR 0.6
2026-07-07 EUR GBP 0.8
2026-07-01 XAU CAD 1000000000"""
SALES = [(1, "CAD", "100"), (1, "USD", "100"), (1, "MXN", "0.003"), (2, "CAD", "100")]
SALES += [(2, "GBP", "9"), (3, "XAU", "99999"), (6, "GBP", "9"), (7, "GBP", "9")]


@pytest.fixture(scope="module")
def converted(shared, blank_project):
    def make(folder):
        project, feed = blank_project.copy(folder), Feed(folder / "feed")
        feed.bootstrap(
            bookings=[
                booking(str(at), total, currencyCode=code, bookedAt=f"2026-07-0{day}T20:00:00Z")
                for at, (day, code, total) in enumerate(SALES)
            ]
        )
        project.pull(feed)
        header = ["date", "base", "quote", "rate"]
        rates = [dict(zip(header, line.split(), strict=True)) for line in RATES.splitlines()]
        imported(project, "fx-rates", [rates[0] | {"rate": "9"}])
        imported(project, "fx-rates", rates)
        models = ["+reporting_sales", "+reporting_journal", "+rate_exceptions"]
        project.build("--exclude-resource-type", "test", "--select", *models)

    return Product(shared("converted", make))


def test_the_rate_in_force_is_direct_inverse_or_crossed(converted):
    assert converted.query(
        "select currency_code, status, rate::text, day(rate_date) from finance.exchange_rates "
        "where date_day = '2026-07-06' and currency_code != 'XAU' order by 1"
    ) == [
        ("AUD", "cross", "0.900000000000000000", 1),
        ("CAD", "identity", "1.000000000000000000", None),
        ("EUR", "direct", "1.500000000000000000", 1),
        ("GBP", "cross", "1.666666666666666667", 1),
        ("IDR", "cross", "0.000078947368421053", 1),
        ("MXN", "inverse", "0.083333333333333333", 1),
        ("USD", "direct", "1.350000000000000000", 1),
    ]


def test_a_day_with_a_missing_or_stale_rate_has_no_total(converted):
    assert converted.query(
        "select day(booked_date), net_sales_amount, is_converted from bi.reporting_sales order by 1"
    ) == [
        (1, Decimal("235.0003"), True),
        (2, None, False),
        (3, None, False),
        (6, 15, True),
        (7, None, False),
    ]
    assert converted.query(
        "select day(date_day), currency_code, problem, day(rate_date) "
        "from finance.rate_exceptions order by 1"
    ) == [(2, "GBP", "missing", None), (3, "XAU", "too large", 1), (7, "GBP", "stale", 1)]


def test_the_journal_balances_in_the_reporting_currency(converted):
    assert converted.query(
        "select day(posting_date), sum(debit_amount), sum(credit_amount) "
        "from finance.reporting_journal where day(posting_date) in (1, 2, 6) group by 1 order by 1"
    ) == [(1, Decimal("235.0003"), Decimal("235.0003")), (2, None, None), (6, 15, 15)]
