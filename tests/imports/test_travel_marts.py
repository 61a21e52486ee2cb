"""The travel marts and memos, built once from documents that were imported out of order."""

import json
from datetime import UTC, datetime

import pytest

from support import travel
from support.imports import imported, reversed_run
from support.packages import Feed, booking
from support.product import Product
from support.travel import FLIGHT, RETURN, lcc

DAY = "2020-08-0{}T00:00:00Z".format
SOLD = {"flight_number": "8001", "departure_time": "07:10"}
OWN_STATUSES = """\
1,flight,ds,requested
2,flight,ZZ,flown
1,memo,billed,not posted
1,memo word,waived,open
1,document,TASF,debit memo
"""
FLIGHT_STATUSES = {
    "XX; HK": "confirmed",
    "no-show": "no show",
    "UU": "waitlisted",
    "DS": "requested",
    "ZZ": "unknown",
    "HKX": "unknown",
    "UN": "cancelled",
}


def ticket(number, total=None, **fields):
    return {"ticket_number": f"125240000000{number}", "total_amount": total} | fields


def billed(number, total, code="TKTT", **fields):
    own = {"document_number": f"125240000000{number}", "transaction_code": code}
    return own | {"issue_date": "2026-08-02", "currency": "EUR", "total_amount": total} | fields


def import_all(project):
    def send(content, *options, kind="travel-documents"):
        path = project.folder / "document"
        path.write_text(content if isinstance(content, str) else json.dumps(content))
        return imported(project, kind, path, *options)

    send(
        {
            "lcc_bookings": [
                lcc("SHRUNK", DAY(3), FLIGHT),
                lcc("MINUTE", "2020-08-01T00:00:40Z", RETURN),
            ]
        }
    )
    changes = [
        {"supplier_ref": "SHRUNK", "snapshot_at": DAY(2), "status": "UN"} | FLIGHT,
        {"supplier_ref": "MOVED", "departure_time": "08:00"} | FLIGHT,
        {"supplier_ref": "MOVED", "previous_departure_date": "2026-09-08", "status": "TK"}
        | (RETURN | {"departure_date": "2026-09-09"}),
    ]
    send({"snapshot_at": DAY(6), "schedule_changes": changes})
    send(travel.NOTICE_17)
    tickets = [ticket(1, 100), ticket(2), ticket(4, 50, status="void"), ticket(5, 70)]
    bookings = [
        lcc("SHRUNK", DAY(1), FLIGHT, RETURN),
        lcc("MINUTE", "2020-08-01T00:00:10Z", FLIGHT),
        lcc("MOVED", DAY(1), FLIGHT | SOLD, RETURN | SOLD),
        lcc("PAID", DAY(1), FLIGHT, RETURN, tickets=tickets, currency_code="EUR")
        | {"booking_reference": "b-77", "passengers": [{"passenger_name": "DOE/JANE"}]},
    ]
    bookings += [
        lcc("CODES", DAY(1), *(FLIGHT | {"status": code} for code in FLIGHT_STATUSES)),
        lcc("DROPPED", DAY(1), FLIGHT, RETURN | {"status": "B"}, status="Cancelled by agent"),
    ]
    send({"lcc_bookings": bookings})
    send(travel.TRAVELPORT_TICKET)
    flown = '<flown_status><segment supplier_ref="{}" origin_code="AMS" destination_code="LGW" '
    flown += 'departure_date="2026-09-08" status="no_show"/></flown_status>'
    send(flown.format("PAID"))
    send(flown.format("MINUTE"), "--set", "snapshot_at=2020-07-01T00:00:00Z")
    reversed_run(project, send({"lcc_bookings": [lcc("PAID", DAY(9))]}))
    send(travel.offer_17("97.80", "48.90"))

    lines = [billed(1, 100), billed(2, 135), billed(4, 50), billed(5, 70, currency="USD")]
    lines += [billed(1, -20, "RFND"), billed(8, 5, "ADMA", related_ticket="1252400000001")]
    imported(project, "bsp-agtdata", [*lines, billed(9, 7)])

    memo = {"issue_date": "2026-08-02", "currency": "EUR", "amount": 30}
    statuses = [("ADM", ""), ("ACM", "New"), ("ADM", "In dispute"), ("ADM", "Paid")]
    statuses += [("ADM", "Waived"), ("ADM", "Deleted")]
    memos = [
        memo | {"memo_number": f"M{number}", "type": type_, "status": status}
        for number, (type_, status) in enumerate(statuses)
    ]
    imported(project, "bsp-memos", memos)
    # Release 0.2.0 stored no word.
    project.execute("update raw.import_bsp_memos set provider_status = null where _row = 6")
    imported(project, "arc-report", [billed(7, 9, "Credit Memo"), billed(6, 3, "TASF")])

    stay = {"supplier_code": "BEDS", "check_in_date": "2026-09-01", "check_out_date": "2026-09-03"}
    rooms = [{"room_type": "Double", "total_amount": 240, "currency_code": "EUR"}]
    hotels = [
        {"hotel_id": "full", "snapshot_at": "2020-01-02T00:00:00Z", "ttl_seconds": 900},
        {
            "hotel_id": "full",
            "snapshot_at": "2020-01-01T00:00:00Z",
            "ttl_seconds": 900,
            "rooms": rooms,
        },
        {"hotel_id": "open", "expires_at": "2026-08-10T00:00:01Z", "rooms": rooms},
    ]
    send(stay | {"hotels": hotels}, kind="hotel-availability")


@pytest.fixture(scope="module")
def built(shared, blank_project):
    def make(folder):
        project = blank_project.copy(folder)
        feed = Feed(folder / "feed", start=datetime(2026, 8, 9, tzinfo=UTC))
        feed.bootstrap(
            end=datetime(2026, 8, 10, tzinfo=UTC), bookings=[booking("7", bookingReference="B77")]
        )
        project.pull(feed)
        import_all(project)
        with (folder / "seeds/travel_statuses.csv").open("a") as seed:
            seed.write(OWN_STATUSES)
        marts = "+reconciliation_exceptions +pnrs +tickets +segments +fares +hotel_availability"
        project.dbt("build", "--select", marts, "--exclude-resource-type", "test").ok()

    return Product(shared("travel", make))


def flights(built, ref):
    columns = "origin_code, departure_date, departure_time, flight_number, booking_class"
    query = f"select concat_ws(' ', {columns}, segment_status) from travel.segments"
    rows = built.query(f"{query} where supplier_ref = ? order by segment_number", ref)
    return [text for (text,) in rows]


def test_the_newest_snapshot_wins_whole_over_older_snapshots_and_notices(built):
    assert flights(built, "SHRUNK") == ["LGW 2026-09-01 confirmed"]
    assert flights(built, "MINUTE") == ["AMS 2026-09-08 confirmed"]


def test_newer_notices_change_only_what_they_give_in_the_order_of_their_times(built):
    assert flights(built, "MOVED") == [
        "LGW 2026-09-01 08:00:00 12 J confirmed",
        "AMS 2026-09-09 confirmed",
    ]


def test_a_document_with_no_time_is_as_new_as_its_import_and_a_reversed_one_is_gone(built):
    assert flights(built, "PAID") == ["LGW 2026-09-01 flown", "AMS 2026-09-08 no show"]


def test_the_seed_says_what_a_status_means_and_an_organization_can_add_to_it(built):
    query = "select supplier_status, segment_status from travel.segments where supplier_ref = ?"
    assert dict(built.query(query, "CODES")) == {
        code.upper(): meaning for code, meaning in FLIGHT_STATUSES.items()
    }


def test_cancelling_a_booking_cancels_the_flights_that_were_not_flown(built):
    assert built.query("select supplier_ref from travel.pnrs where is_cancelled") == [("DROPPED",)]
    assert flights(built, "DROPPED") == ["LGW 2026-09-01 cancelled", "AMS 2026-09-08 flown"]


def test_a_memo_is_signed_once_and_the_seed_says_whether_it_posts(built):
    assert dict(built.query("select memo_number, amount from intermediate.int_memos")) == {
        "1252400000006": 3,
        "1252400000007": -9,
        "1252400000008": 5,
        "M0": 30,
        "M1": -30,
        "M2": 0,
        "M3": 0,
        "M4": 30,
        "M5": 0,
    }


def test_a_pnr_has_its_booking_and_an_offer_is_only_a_fare(built):
    assert built.query(
        "select supplier_ref, booking_id, passenger_name, segment_count, ticket_count, "
        "strftime(snapshot_at, '%d %X') from travel.pnrs "
        "where supplier_ref not in ('CODES', 'DROPPED') order by 1"
    ) == [
        ("MINUTE", None, None, 1, 0, "01 00:00:00"),
        ("MOVED", None, None, 2, 0, "01 00:00:00"),
        ("PAID", "7", "DOE/JANE", 2, 5, "01 00:00:00"),
        ("SHRUNK", None, None, 1, 0, "03 00:00:00"),
    ]
    assert flights(built, "OF4111111111111111") == []
    assert built.query(
        "select supplier_ref, is_offer, route, total_amount::text, hour(expires_at) "
        "from travel.fares"
    ) == [("OF4111111111111111", True, "LGW-AMS", "97.8000", 9)]


def test_a_ticket_alone_finds_its_booking_and_gives_its_price(built):
    assert built.query(
        "select ticket_number[-1], primary_ticket_number[-1], ticket_status, total_amount::integer "
        "from travel.tickets where booking_id = '7' order by 1"
    ) == [
        ("1", None, "issued", 100),
        ("2", None, "issued", 130),
        ("3", "2", "issued", None),
        ("4", None, "void", 50),
        ("5", None, "issued", 70),
    ]


def test_bsp_documents_match_their_tickets_and_a_difference_is_an_exception(built):
    assert built.query(
        "select line_amount::integer, record_key[-1] from finance.reconciliation_matches "
        "where (record_type, rule_name, booking_id) = ('ticket', 'ticket number', '7') order by 1"
    ) == [(-20, "1"), (5, "1"), (50, "4"), (70, "5"), (100, "1"), (135, "2")]
    assert built.query(
        "select open_amount::integer, problem, booking_id "
        "from finance.reconciliation_exceptions where item_type != 'memo' order by 1"
    ) == [
        (5, "it differs from its ticket", "7"),
        (7, "no record fits", None),
        (50, "it differs from its ticket", "7"),
        (70, "its ticket is in another currency", "7"),
    ]


def test_availability_is_the_newest_answer_and_expires_by_the_cursor(built):
    assert built.query(
        "select hotel_id, room_type, room_count, is_expired "
        "from travel.hotel_availability order by 1"
    ) == [("full", None, 0, True), ("open", "Double", None, False)]
