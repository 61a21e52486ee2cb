"""What each travel sample holds, for `check_samples`. The figures are model-read from the files."""

from typing import Any

SHOWN = {
    "pnr": "supplier_ref currency_code total_amount",
    "passenger": "passenger_name passenger_type",
    "segment": "carrier_code flight_number origin_code destination_code "
    "departure_date departure_time",
    "ticket": "ticket_number passenger_name total_amount",
    "fare": "base_amount tax_amount total_amount",
}
REFUSED = {"gds/amadeus_TicketInitRefundRS.xml": "calculation of a refund"}
READ = {
    "gds/amadeus_PNR_Reply_14_2.xml": {"pnr": ["YMUQL9"], "passenger": ["BOWIE/DAVID ADT"]},
    "gds/amadeus_flight_order.json": {
        "pnr": ["2ZYVAL EUR 689.21"],
        "passenger": ["MARTIN/STEPHANE ADT", "MARTIN/JULES INF", "MARTIN/EMILIE CHD"],
        "segment": [
            "IB 3403 ORY MAD 2018-09-22 10:15:00",
            "IB 3118 MAD LIS 2018-09-26 23:05:00",
            "IB 3109 LIS MAD 2018-10-04 12:35:00",
            "IB 3444 MAD ORY 2018-10-04 16:05:00",
        ],
        # In the file itself, the first two totals are 1.00 more than their base and tax.
        "fare": [
            "126.00 73.94 200.94",
            "106.00 73.94 180.94",
            "10.00 31.33 41.33",
            "100.00",
            "166.00",
        ],
    },
    "gds/sabre_orders_view.json": {
        "pnr": ["TOSGCZ USD 146.60"],
        "passenger": ["THOMPSON/PAM ADT"],
        "segment": ["UA 338 DEN DFW 2019-04-20 20:36:00", "UA 1824 DFW DEN 2019-04-25 19:37:00"],
        "fare": ["109.77 36.83 146.60"],
    },
    "gds/travelport_AirCreateReservation.2ADT1CNN.xml": {
        "pnr": ["62XJNY"],
        "passenger": ["SKYWALKER/ANAKIN ADT", "DARTH/VAIDER ADT", "SKYWALKERJR/ANAKIN CNN"],
        "segment": ["A3 967 KBP ATH 2016-11-10 18:35:00", "A3 614 ATH CDG 2016-11-11 16:15:00"],
        "fare": ["668.00 1328.00 1996.00"] * 3,
    },
    "gds/travelport_getTicket_XF_ZP.xml": {
        "pnr": ["X6631S"],
        "ticket": ["0579902896659 IVANOV/FEDIRMR 9944.00"],
    },
    "gds/travelport_importBooking.fq.complex.xml": {
        "pnr": ["TCDMFA"],
        "passenger": ["KOT/ANNAMRS ADT", "KOT/PETRMR CNN", "KOT/DANIL ADT"],
        "segment": [
            "KL 1386 KBP AMS 2017-11-23 14:00:00",
            "KL 643 AMS JFK 2017-11-23 17:10:00",
            "KL 644 JFK AMS 2017-12-02 21:35:00",
            "KL 3096 AMS KBP 2017-12-03 13:10:00",
        ],
        "ticket": [
            "0749902930648 KOT/ANNAMRS 14719.00",
            "0749902930649 KOT/PETRMR 13421.00",
            "0749902930650 KOT/DANIL 14719.00",
        ],
        "fare": [
            "5192.00 9527.00 14719.00",
            "5192.00 9527.00 14719.00",
            "3894.00 9527.00 13421.00",
        ],
    },
    "ndc/amadeus_OrderViewRS_create.xml": {
        "pnr": ["AA001HLSXQ4A2 USD 97.80"],
        "passenger": ["SEAVER/TOM ADT", "SEAVER/TIM ADT"],
        "segment": ["AA 4388 JFK BOS 2024-02-22 17:29:00"],
        "fare": ["31.63 17.27 48.90"] * 2,
    },
    "ndc/amadeus_OrderViewRS_paid.xml": {
        "pnr": ["AA001HT5T9XA2 USD 1478.10"],
        "passenger": ["SEAVER/TOM ADT", "SEAVER/TIM ADT"],
        "segment": [
            "AA 2643 JFK CLT 2023-10-18 10:25:00",
            "AA 724 CLT DUB 2023-10-18 16:50:00",
            "AA 8060 SNN LHR 2023-10-25 07:40:00",
            "AA 105 LHR JFK 2023-10-25 12:20:00",
        ],
        "ticket": [
            "0015744843107 SEAVER/TOM 739.05",
            "0015744843108 SEAVER/TOM",
            "0015744843109 SEAVER/TIM 739.05",
            "0015744843110 SEAVER/TIM",
        ],
        "fare": ["200.00 539.05 739.05"] * 2,
    },
    "ndc/nemo_OrderChangeNotif_17_2.xml": {
        "pnr": ["ORD682026 RUB 45666.00"],
        "passenger": ["TESTOV/NADIC TESTOVICH ADT"],
        "segment": ["S7 2621 DME TJM 2020-04-18 01:25:00"],
        "fare": ["42900.00 2766.00 45666.00"],
    },
    "ndc/travelsoft_OrderViewRS_19_2.xml": {
        "pnr": ["544759 EUR 447.92"],
        "passenger": ["ADT", "ADT"],
        "segment": ["BA 482 LHR BCN 2021-06-01 19:15:00", "BA 487 BCN LHR 2021-06-10 20:40:00"],
        "fare": ["162.00 162.00", "162.00 162.00", "0.00 61.96 61.96", "0.00 61.96 61.96"],
    },
}


def faults(name: str, result: Any) -> list[str]:
    if name in REFUSED:
        return [] if REFUSED[name] in str(result["error"]) else ["it was not refused as expected"]
    if result["error"]:
        return [str(result["error"])]
    got: dict[str, list[str]] = {}
    for row in result["rows"]:
        if (columns := SHOWN.get(row["record_type"])) and row["is_removed"] == "false":
            values = filter(None, map(row.get, columns.split()))
            got.setdefault(row["record_type"], []).append(" ".join(values))
    return [
        f"{type_}: {got.get(type_)}" for type_ in SHOWN if got.get(type_) != READ[name].get(type_)
    ]
