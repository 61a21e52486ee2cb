"""How a statement's balance, and failing that its words, decide what its figures mean."""

import pytest

from loader.imports.questions import Unanswered
from support.imports import imported, reversed_run, submit

BOOKED = "(status in ('balance', 'moves nothing') or is_unbooked(status)) is not true"


def table(text):
    """Rows are separated by spaces, and `@3` is the third of March."""
    return text.replace(" ", "\n").replace("_", " ").replace("@", "2026-03-0")


def entries(stage, text, values=None, **layout):
    staged = stage("bank-statement", text, values=values or {}, **layout)
    assert staged.mismatches == []
    amount = "spelled(coalesce(figure(amount), figure(money_in), -figure(money_out)))"
    shown = f"if({BOOKED}, {amount} || coalesce('/' || fee_amount, ''), null)"
    return " ".join(filter(None, stage.column(shown))).replace(".00", "")


def asked(stage, text, **layout):
    held = stage.refusal("bank-statement", text, **layout)
    assert isinstance(held, Unanswered), held
    return [each.setting.removeprefix("values.") for each in held.questions]


def ofx(*rows, kind="STMTRS"):
    listed = "".join(
        f"<STMTTRN><TRNTYPE>{type_}<DTPOSTED>2026030{day}<TRNAMT>{amount}<FITID>{key}<NAME>{name}"
        for day, (type_, amount, key, name) in enumerate(rows, 1)
    )
    return f"<OFX><{kind}><CURDEF>EUR<ACCTID>7<BANKTRANLIST>{listed}</BANKTRANLIST></{kind}></OFX>"


@pytest.mark.parametrize(
    ("text", "due"),
    [
        ("Date,Amount,Fee,Balance @1,50,0,60 @2,-20,1,39 @3,0,4,35", "50 -21/1 -4/4"),
        ("Date,Amount,Fee,Balance @1,50,0,60 @2,-20,-1,40", "50 -20/1"),
        ("Date,Gross,Fee,Net @1,50,-2,48 @2,-50,1,-49", "48/2 -49/-1"),
        ("Date,Gross,Net @1,50,48 @2,-9,-9", "48/2 -9"),
        # The fee has a line of its own.
        ("Date,Amount,Fee,Balance @1,50,0,60 @2,-20,1,40 @2,-1,0,39", "50 -20 -1"),
        # The first row moves no money, as the third of the same type shows.
        ("Date,Type,Amount,Balance @1,V,-7,60 @2,K,-7,53 @3,V,-4,53 @4,K,9,62", "-7 9"),
        ("Date,Amount,Balance @1,50,60 @2,-7, @3,-20,40 @4,-1,39", "50 -20 -1"),
        ("Date,Type,Amount,Balance @1,Sale,50,60 @2,Hold,-7,53 @3,Sale,-2,51", "50 -7 -2"),
        ("Date,Status,Amount,Balance @1,,50,60 @2,Pending,-7,53 @3,,-2,51", "50 -7 -2"),
        ("Date,Status,Amount,Balance @1,,50,60 @2,,-2,58 @3,Pending,-7,51", "50 -2"),
        # A day's rows are not in the order of their balances.
        ("Date,Amount,Balance @1,5,5 @2,-1,11 @2,7,12 @2,-3,8 @3,-2,6", "5 -1 7 -3 -2"),
        ("Date,Amount,Balance @1,50,50 @2,20,30 @3,5,35", "50 -20 5"),
        ("Date,Text,Amount,Balance @1,Opening_balance,,80 @2,A,20,60 @3,B,5,65", "-20 5"),
        ("Date,Text,Amount,Balance @1,Ida_Rask,50,50 @2,A,-7,43", "50 -7"),
        ("Date,Amount,Kind @1,5,Einnahme @2,3,Ausgabe", "5 -3"),
        ("Date,Text,Amount @1,Sald0,10 @2,A,5 @3,B,-9", "10 5 -9"),
        ("Date,Text,Amount @1,Saldo_iniziale,70 @2,A,-5 @3,Saldo_finale,65", "-5"),
        ("Date,Text,Amount @1,Balance_payment,70 @2,A,-5 @3,Balance_payment,65", "70 -5 65"),
        ("Date,Text,Debit,Credit,Balance @1,A,9,,59 @2,Payment_-_thank_you,,50,9", "-9 50"),
        ("Date,Text,Debit,Credit,Balance @1,Deposit,9,,59 @2,ATM,,50,9", "9 -50"),
        ("Date,Text,Amount @1,Stripe_payout,70 @2,A,5 @3,B,6 @4,C,7 @5,D,-1", "70 5 6 7 -1"),
    ],
)
def test_the_file_itself_shows_how_to_read_it(stage, text, due):
    assert entries(stage, table(text)) == due


@pytest.mark.parametrize(
    ("text", "answer", "due"),
    [
        ("Date,Amount,Fee @1,50,0 @2,-20,1", "fee_is=extra", "50 -21/1"),
        ("Date,Amount,Fee,Balance @1,50,2,60 @2,-20,0,40", "fee_is=included", "50/2 -20"),
        ("Date,Text,Amount @1,A,9 @2,Paiement_-_merci,-5", "positive_is=out", "-9 5"),
        ("Date,Text,Amount @1,A,9 @2,B,8 @3,Online_payment,-5", "positive_is=out", "-9 -8 5"),
        ("Date,Card_Member,Amount @1,A,9 @2,A,-5", "positive_is=out", "-9 5"),
        ("Date,Type,Amount @1,Purchase,9 @2,Other,-5", "positive_is=out", "-9 5"),
        ("Date,Amount,Balance @1,9,19 @2,5,24", "positive_is=out", "-9 -5"),
        ("Date,Amount,Balance @1,9,19 @2,5,24", "positive_is=in", "9 5"),
        ("Date,Amount,Balance @1,9,19 @2,-5,24", "positive_is=in", "9 -5"),
        ("Date,Debit,Credit,Balance @1,9,,59 @2,,50,9", "balance_is=owed", "-9 50"),
        ("Date,Debit,Credit,Balance @1,9,,59 @2,,50,9", "balance_is=held", "9 -50"),
        ("Date,Amount,Balance @1,9,40 @2,5,35 @3,1,36", "balance_before=49.00", "-9 -5 1"),
        ("Date,Text,Amount @1,X,70 @2,A,-5 @3,B,-6 @4,Y,59", "doubtful_rows=left-out", "-5 -6"),
        (
            "Date,Text,Amount @1,X,70 @2,A,-5 @3,B,-6 @4,Y,59",
            "doubtful_rows=entries",
            "70 -5 -6 59",
        ),
        ("Date,Text,Amount @1,Saldo_awal,70 @2,A,-5", "doubtful_rows=left-out", "-5"),
        ("Date,Text,Amount,Balance @1,Vortrag,50,50 @2,A,-7,43", "doubtful_rows=left-out", "-7"),
        ("Date,Amount,Balance @1,9,40 @1,-5,40 @2,-1,39", "doubtful_rows=entries", "9 -5 -1"),
    ],
)
def test_a_file_that_could_mean_two_things_is_asked_about(stage, text, answer, due):
    column, value = answer.split("=")
    assert asked(stage, table(text)) == [column]
    assert entries(stage, table(text), {column: value}) == due


@pytest.mark.parametrize(
    "text",
    [
        "Date,Amount,Balance @1,-9,40 @2,-5,30",
        "Date,Amount,Balance @1,-9,40 @2,-5,40",
        "Date,Text,Amount @1,Opening_balance,70 @2,A,-5 @3,Closing_balance,60",
        "Date,Amount,Balance Closing_balance,,60 Opening_balance,,70 @2,-5,",
    ],
)
def test_a_balance_that_no_reading_explains_holds_the_file(stage, text):
    [mismatch] = stage("bank-statement", table(text)).mismatches
    assert mismatch.startswith("The balance does not follow from the amounts")


def test_unsigned_amounts_with_a_broken_balance_cannot_be_overridden(stage):
    text = table("Date,Amount,Balance @1,9,40 @2,5,35 @3,1,36 @4,2,90")
    assert "the balance must run" in str(stage.refusal("bank-statement", text))


def test_text_that_runs_on_to_rows_of_its_own_stays_with_its_entry(stage):
    text = "Date,Text,Amount @1,Transfer,5 ,BK-1, ,Ida_Rask, @2,Fee,-1 ,Closing_balance,"
    assert entries(stage, table(text)) == "5 -1"
    assert stage.column("narrative") == ["Transfer BK-1 Ida Rask", "Fee"]


def test_a_figure_that_is_no_running_balance_is_not_used(stage):
    staged = stage("bank-statement", table("Date,Amount,Balance @1,-9,40 @2,5,40 @3,-1,40"))
    assert (staged.mismatches, stage.column("balance_amount")) == ([], [None] * 3)
    assert "balances were not used" in staged.warnings[0]


def test_the_balance_tells_apart_columns_that_no_header_names(stage):
    text = table("Date,A,B,Balance @1,,50,60 @2,7,,53 @3,2,,51")
    assert entries(stage, text, columns={"money_in": "A", "money_out": "B"}) == "50 -7 -2"
    card = table("Date,A,B,Balance @1,50,,60 @2,7,,67 @3,2,,69")
    assert asked(stage, card, columns={"money_in": "A", "money_out": "B"}) == ["balance_is"]


def test_ofx_without_signs_takes_them_from_the_types(stage):
    rows = [("DEBIT", 5, 1, "A"), ("PAYMENT", 7, 2, "B"), ("DEP", 9, 3, "C")]
    assert entries(stage, ofx(*rows)) == "-5 -7 9"
    assert entries(stage, ofx(*rows, kind="CCSTMTRS")) == "-5 7 9"
    assert stage("bank-statement", ofx(*rows, ("XFER", 1, 4, "D"))).mismatches
    assert asked(stage, ofx(*rows[1:])) == ["positive_is"]
    assert entries(stage, ofx(*rows[1:]), {"positive_is": "out"}) == "-7 9"
    assert entries(stage, ofx(*rows[1:]), {"positive_is": "in"}) == "7 9"


def test_an_ofx_card_with_positive_spending_is_asked_about(stage):
    text = ofx(("OTHER", 5, 1, "A"), ("OTHER", -7, 2, "B"), kind="CCSTMTRS")
    assert asked(stage, text) == ["positive_is"]
    assert entries(stage, text, {"positive_is": "out"}) == "-5 7"


def test_ofx_entries_that_are_balances_are_found_in_any_language(stage):
    rows = [("CREDIT", 70, "", "Devir"), ("DEBIT", -5, 1, "A"), ("CREDIT", 65, "", "Kalan")]
    assert entries(stage, ofx(*rows)) == "-5"
    assert entries(stage, ofx(*((*row[:2], 1, row[3]) for row in rows))) == "70 -5 65"


def test_paypal_counts_what_its_balance_impact_counts(stage):
    text = table(
        "Date,Time,TimeZone,Name,Type,Status,Currency,Gross,Fee,Net,Invoice_Number,"
        "Balance,Balance_Impact "
        "@1,9:00,PST,Ida,Invoice_Sent,Completed,CAD,80.00,0.00,80.00,BK-7,5.00,Memo "
        "@2,9:00,PST,Ida,Website_Payment,Completed,CAD,80.00,-2.62,77.38,BK-7,82.38,Credit "
        "@3,9:00,PST,,General_Withdrawal,Pending,CAD,-80.00,0.00,-80.00,,2.38,Debit"
    )
    assert entries(stage, text) == "77.38/2.62 -80"
    assert stage.column("payer_reference") == ["BK-7", "BK-7", None]


def test_wise_gives_its_fees_once_in_either_kind_of_statement(stage):
    header = "TransferWise_ID,Date,Amount,Currency,Description,Running_Balance,Total_fees"
    compact = f"{header} T-1,02-03-2026,-41,EUR,Sent,9,1"
    assert entries(stage, table(compact)) == "-41/1"
    assert stage.column("entry_date") == ["2026-03-02"]
    flat = f"{header} T-1,02-03-2026,-40,EUR,Sent,9,1 T-1,02-03-2026,-1,EUR,Wise_Charges_for:,49,0"
    assert entries(stage, table(flat)) == "-40 -1"
    assert stage.column("transaction_code") == [None, "FEE"]


def test_a_conversion_in_wises_history_is_two_entries(stage):
    text = table(
        "ID,Status,Direction,Finished_on,Source_fee_amount,Source_name,Source_amount_(after_fees),"
        "Source_currency,Target_name,Target_amount_(after_fees),Target_currency "
        "1,COMPLETED,NEUTRAL,@1,0.40,Us,100.00,EUR,Us,108.00,USD "
        "2,COMPLETED,IN,@2,,Ida,30.00,GBP,Us,35.00,EUR "
        "3,REFUNDED,OUT,@3,0.10,Us,9.00,EUR,Ola,9.00,EUR"
    )
    assert entries(stage, text) == "-100.40/0.40 108 35"
    assert stage.column("currency_code") == ["EUR", "USD", "EUR", "EUR"]


def test_each_of_revoluts_products_and_currencies_has_its_own_balance(stage):
    personal = table(
        "Type,Product,Started_Date,Completed_Date,Amount,Fee,Currency,State,Balance "
        "ATM,Current,@1,@1,-20.00,1.00,EUR,COMPLETED,79.00 "
        "TRANSFER,Savings,@2,@2,5.00,0.00,EUR,COMPLETED,505.00 "
        "CARD,Current,@3,,-3.00,0.00,EUR,REVERTED,"
    )
    assert entries(stage, personal) == "-21/1 5"
    assert stage.column("account_id") == [None, "Revolut Savings", None]
    business = table(
        "Date_started_(UTC),Date_completed_(UTC),Orig_currency,Payment_currency,"
        "Amount,Total_amount,Fee,Balance "
        "@1,@2,EUR,USD,-20.00,-20.20,-0.20,79.80 @1,@1,USD,USD,50.00,50.00,0.00,100.00"
    )
    assert entries(stage, business) == "-20.20/0.20 50"
    assert stage.column("currency_code") == ["USD", "USD"]


def test_an_ofx_correction_is_blocked_while_the_first_entry_would_count_too(pulled):
    first, later = pulled.folder / "first.ofx", pulled.folder / "later.ofx"
    first.write_text(ofx(("DEBIT", "-6.00", "1", "Fuel")))
    later.write_text(ofx(("DEBIT", "-5.00", "2<CORRECTFITID>1<CORRECTACTION>REPLACE", "Fuel")))
    run = imported(pulled, "bank-statement", first)
    assert "replaces or deletes" in submit(pulled, "bank-statement", later).stderr
    reversed_run(pulled, run)
    imported(pulled, "bank-statement", later)
