"""Suppliers' documents become rows, or are refused for what they are."""

import json

import pytest

from loader.imports.records import cards
from support import travel
from support.imports import submit

KIND = "travel-documents"
IN_CENTS = '<CurrencyMetadata MetadataKey="{}"><Decimals>2</Decimals></CurrencyMetadata>'


def said(stage, columns):
    """Each row's values that are not empty."""
    return [text for (text,) in stage.rows(f"concat_ws(' ', record_type, {columns})")]


def test_an_order_keeps_no_card_or_birth_date_and_its_original_no_card(pulled):
    (pulled.folder / "order.xml").write_text(travel.ORDER_21)
    submit(pulled, KIND, pulled.folder / "order.xml").ok()
    columns = "passenger_name, origin_code, departure_time, arrival_date, supplier_status"
    assert pulled.query(
        f"select concat_ws(' ', record_type, {columns}, ticket_number, total_amount) "
        "from raw.import_travel_documents where _is_accepted and supplier_ref = 'O21' order by _row"
    ) == [
        ("pnr",),
        ("passenger DOE/JANE",),
        ("segment CDG 16:00:00 2026-09-02 K",),
        ("fare 881.10",),
        ("ticket DOE/JANE 6072400000001",),
    ]
    kept = str(pulled.query("from raw.import_travel_documents"))
    assert [secret for secret in ("4111", "737", "1980") if secret in kept] == []
    [original] = (pulled.data / "archive").glob("*/*")
    masked = travel.ORDER_21.replace("4111111111111111", "X" * 16).replace("737", "XXX")
    assert original.read_text() == masked


def test_masked_json_stays_sound_and_keeps_an_id_that_looks_like_a_card(tmp_path):
    card = "4111111111111111"
    sent = {"orderId": card, "number": int(card), "cvv": 123, "text": f"CCVI{card}/1230"}
    (tmp_path / "sent").write_text(json.dumps(sent))
    cards.copy(tmp_path / "sent", tmp_path / "kept", None, True)
    assert json.loads((tmp_path / "kept").read_text()) == {
        "orderId": card,
        "number": int("9" * 16),
        "cvv": 999,
        "text": f"CCVI{'X' * 16}/1230",
    }


@pytest.mark.parametrize(
    ("total", "each", "metadata", "due"),
    [
        ("9780", "4890", IN_CENTS.format("EUR"), "97.80"),
        ("97.80", "97.80", IN_CENTS.format("EUR"), "97.80"),
        ("9780", "4890", "", "9780.00"),
    ],
)
def test_a_fare_is_for_all_its_passengers_and_in_cents_only_if_so_declared(
    stage, total, each, metadata, due
):
    stage(KIND, travel.offer_17(total, each, metadata))
    assert said(stage, "passenger_count, total_amount") == ["offer", "segment", f"fare 2 {due}"]


def test_cents_are_never_guessed(stage):
    refusal = stage.refusal(KIND, travel.offer_17("9780", "4890", IN_CENTS.format("C1")))
    assert "does not give the decimals" in refusal.cause


def test_an_ndc_message_is_read_as_json_too(stage):
    price = {"TotalAmount": {"CurCode": "USD", "value": 10.5}}
    item = {"@OrderItemID": "I1", "Price": price}
    order = {"OrderID": "J1", "OrderItem": [item], "TotalPrice": price, "not a name": "\0"}
    stage(KIND, json.dumps({"data": {"ns2:IATA_OrderViewRS": {"Response": {"Order": order}}}}))
    assert said(stage, "document_type, supplier_ref, record_id, currency_code, total_amount") == [
        "pnr booking J1 USD 10.50",
        "fare booking J1 I1/1 USD 10.50",
    ]


def test_an_amadeus_pnr_has_its_tickets_in_lines_of_text(stage):
    stage(KIND, travel.AMADEUS_PNR)
    assert set(stage.column("snapshot_at")) == {"2026-08-01T09:05:00Z"}
    columns = "passenger_name, supplier_status, carrier_code, departure_date, departure_time"
    assert said(stage, f"{columns}, ticket_number, issue_date, base_amount, total_amount") == [
        "pnr",
        "passenger DOE/JANE",
        "passenger DOE/TOT",
        "segment HK AF 2026-09-01 07:10:00",
        "ticket DOE/TOT V AF 057-2400000001 2026-08-01 12.50",
        "fare 10.00 12.50",
    ]


def test_a_travelport_price_is_on_the_first_ticket_of_a_conjunction(stage):
    stage(KIND, travel.TRAVELPORT_RECORD)
    assert said(stage, "supplier_ref, ticket_number, primary_ticket_number, total_amount")[2:] == [
        "fare GAL123 9000.00",
        "ticket GAL123 0742400000001 9000.00",
        "ticket GAL123 0742400000002 0742400000001",
    ]


def test_travelports_conjuncted_tickets_are_each_read_once(stage):
    nested = """<TicketInfo Number="0742300000001" Status="X"><Name First="JANE" Last="DOE"/>
      <ConjunctedTicketInfo Number="0742300000002" Status="X"/>
      <ConjunctedTicketInfo Number="0742300000003"/>
      <ConjunctedTicketInfo Number="0742300000004" Status="X"/>
      <ExchangedTicketInfo Number="0742200000009"/></TicketInfo>
      <TicketInfo Number="0742300000004" Status="X" AirPricingInfoRef="f"/></DocumentInfo>"""
    stage(KIND, travel.TRAVELPORT_RECORD.replace("</DocumentInfo>", nested))
    columns = "ticket_number, primary_ticket_number, supplier_status, passenger_name, total_amount"
    assert sorted(said(stage, columns)[3:]) == [
        "ticket 0742300000001 X DOE/JANE",
        "ticket 0742300000002 0742300000001 X DOE/JANE",
        "ticket 0742300000003 0742300000001 X DOE/JANE",
        "ticket 0742300000004 0742300000001 X",
        "ticket 0742400000001 N 9000.00",
        "ticket 0742400000002 0742400000001 N",
    ]


def test_an_amadeus_range_of_numbers_is_a_ticket_for_each(stage):
    def tickets(content):
        stage(KIND, content)
        found = said(stage, "ticket_number, primary_ticket_number, total_amount")
        return [row.removeprefix("ticket ") for row in found if row.startswith("ticket")]

    assert tickets(travel.AMADEUS_PNR.replace("057-2400000001", "057-2400000099-01")) == [
        "057-2400000099 12.50",
        "0572400000100 057-2400000099",
        "0572400000101 057-2400000099",
    ]
    numbers = ["057-2400000001-02", "057-2400000090-3"]
    order = {"type": "flight-order", "id": "1", "tickets": [{"documentNumber": n} for n in numbers]}
    assert tickets(json.dumps(order)) == [numbers[0], f"0572400000002 {numbers[0]}", numbers[1]]


def test_amadeus_and_sabre_orders_are_read_with_their_tickets(stage):
    pricing = {"travelerId": "1", "travelerType": "CHILD", "price": {"total": "80.10"}}
    amadeus = {
        "type": "flight-order",
        "associatedRecords": [
            {"reference": "AIR111"},
            {"reference": "GDS222", "originSystemCode": "GDS"},
        ],
        "travelers": [{"id": "1", "name": {"firstName": "JO", "lastName": "DOE"}}],
        "flightOffers": [
            {"price": {"currency": "EUR", "total": "80.10"}, "travelerPricings": [pricing]}
        ],
        "tickets": [{"documentNumber": "057-2400000001", "travelerId": "1"}],
    }
    columns = "supplier_ref, passenger_name, passenger_type, ticket_number, total_amount"
    stage(KIND, json.dumps({"data": amadeus}))
    assert said(stage, columns) == [
        "pnr GDS222 80.10",
        "passenger GDS222 DOE/JO CHD",
        "fare GDS222 DOE/JO CHD 80.10",
        "ticket GDS222 DOE/JO 057-2400000001",
    ]
    each = {"baseAmount": {"amount": "40", "code": "USD"}, "totalTaxAmount": {"amount": "1.05"}}
    sabre = {
        "id": "abc",
        "pnrLocator": "SAB333",
        "orderItems": [{"id": "1", "fareDetails": [{"paxRefIds": ["A", "B"], "price": each}]}],
        "ticketingDocumentInfo": [{"document": {"number": "0162400000001"}, "price": each}],
    }
    stage(KIND, json.dumps({"order": sabre}))
    assert said(stage, columns) == [
        "pnr SAB333",
        "fare SAB333 82.10",
        "ticket SAB333 0162400000001 41.05",
    ]


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (
            "<OrderViewRS><Errors><Error>No</Error></Errors></OrderViewRS>",
            "error",
        ),
        ("<IATA_OfferPriceRS><Error><Code>9</Code></Error></IATA_OfferPriceRS>", "error"),
        ("<PNR_Reply><generalErrorInfo/></PNR_Reply>", "error"),
        ('{"errors": [{"status": 400}]}', "error"),
        ("<PNR_Reply><pnrHeader/></PNR_Reply>", "never saved"),
        ("<IATA_OrderChangeRQ><Order><OrderID>1</OrderID></Order></IATA_OrderChangeRQ>", "request"),
        ("<OrderViewRS><Response><Order/><Order/></Response></OrderViewRS>", "several"),
        ("<OrderViewRS><Response/></OrderViewRS>", "no order ID"),
        ('<OrderViewRS xmlns="urn:other"><Order OrderID="1"/></OrderViewRS>', "root element"),
        (f"<OrderViewRS><Pax/>{'<Pax/>' * 1000}</OrderViewRS>", "1,000"),
        ('{"a": ' * 50 + "1" + "}" * 50, "nested"),
    ],
    ids=lambda text: text[:20],
)
def test_what_is_no_booking_is_refused_as_what_it_is(stage, content, reason):
    assert reason in stage.refusal(KIND, content).cause


def test_a_snapshot_is_quarantined_whole_and_never_replaces_another_suppliers(pulled):
    def send(*bookings):
        (pulled.folder / "sent.json").write_text(json.dumps({"lcc_bookings": bookings}))
        return submit(pulled, KIND, pulled.folder / "sent.json")

    sound = travel.lcc("A", None, travel.FLIGHT, supplier_code="U2")
    send(sound, travel.lcc("B", None, travel.FLIGHT, {"origin_code": "AMS"})).ok()
    query = "select distinct supplier_ref, _is_accepted from raw.import_travel_documents order by 1"
    assert pulled.query(query) == [("A", True), ("B", False)]
    assert "from another supplier" in send(sound | {"supplier_code": "FR"}).output
