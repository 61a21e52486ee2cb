"""One operator's August at five gateways, as each of them reports it."""

import json
from datetime import UTC, datetime

ADYEN = """\
Merchant Account,Psp Reference,Merchant Reference,Creation Date,TimeZone,Type,\
Modification Reference,Gross Currency,Gross Debit (GC),Gross Credit (GC),Net Currency,\
Net Debit (NC),Net Credit (NC),Commission (NC),Markup (NC),Interchange (NC),Batch Number
Fjord,P1,BK-A100,2026-08-04 01:30:00,CEST,Settled,M1,CAD,,1200.00,CAD,,1176.00,,4.00,20.00,7
Fjord,P2,BK-B100,2026-08-04 10:00:00,CEST,Settled,M2,USD,,100.00,CAD,,132.00,3.00,,,7
Fjord,,,2026-08-05 10:00:00,CEST,Balancetransfer,To next batch,,,,CAD,1308.00,,,,,7
Fjord,,,2026-08-05 10:00:00,CEST,Balancetransfer,From last batch,,,,CAD,,1308.00,,,,8
Fjord,P1,BK-A100,2026-08-06 10:00:00,CEST,Refunded,M3,CAD,200.00,,CAD,200.00,,,,,8
Fjord,P0,,2026-08-06 11:00:00,CEST,Chargeback,M4,CAD,50.00,,CAD,57.50,,7.50,,,8
Fjord,,,2026-08-07 10:00:00,CEST,Fee,Fees for July,,,,CAD,0.25,,,,,8
Fjord,,,2026-08-07 10:00:00,CEST,Fee,Fees for July,,,,CAD,0.25,,,,,8
Fjord,,,2026-08-07 10:00:00,CEST,DepositCorrection,Deposit,,,,CAD,50.00,,,,,8
Fjord,,,2026-08-07 10:00:00,CEST,MerchantPayout,"TX80XT batch 8, Fjord",,,,CAD,900.00,,,,,8
Fjord,,,2026-08-07 10:00:00,CEST,MerchantPayout,"TX81XT batch 8, Fjord",,,,CAD,100.00,,,,,8
"""

SQUARE_SALES = """\
Date,Time,Time Zone,Total Collected,Cash,Other Tender,Fees,Net Total,Transaction ID,Payment ID,\
Description,Event Type,Deposit ID,Deposit Date,Transaction Status
2026-08-13,2:30:00 PM,Pacific Time (US & Canada),"$1,310.00",$10.00,$0.00,-$34.00,"$1,276.00",\
S1,Y1,BK-C100,Payment,D1,2026-08-14,Complete
2026-08-13,15:00:00,Pacific Time (US & Canada),$15.00,$15.00,$0.00,$0.00,$15.00,\
S2,Y2,Hat,Payment,,,Complete
2026-08-13,16:00:00,Pacific Time (US & Canada),($100.00),$0.00,$0.00,$2.00,($98.00),\
S3,Y1,Total refund of BK-C100,Refund,D1,2026-08-14,Complete
"""
SQUARE_TRANSFERS = """\
Deposit Date,Payment Date,Type,Transaction ID,Payment ID,Collected,Fees,Deposited,Deposit ID
08/14/26,08/13/26,Charge,S1,Y1,"$1,310.00",-$34.00,"$1,266.00",D1
08/14/26,08/13/26,Refund,S3,Y1,-$100.00,$2.00,-$98.00,D1
08/14/26,08/13/26,Novelty,,,-$8.00,$0.00,-$8.00,D1
"""

PAYPAL = """\
Date,Time,TimeZone,Name,Type,Status,Currency,Gross,Fee,Net,Transaction ID,Invoice Number,Balance,\
Balance Impact
08/17/2026,09:00:00,PDT,Ines Moe,General Authorization,Completed,CAD,400.00,0.00,400.00,A0,,0.00,\
Memo
08/17/2026,09:05:00,PDT,Ines Moe,Express Checkout Payment,Completed,CAD,400.00,-12.00,388.00,A1,\
BK-D100,388.00,Credit
08/17/2026,09:05:00,PDT,,Payment Hold,Pending,CAD,-388.00,0.00,-388.00,A2,,0.00,Debit
08/18/2026,09:00:00,PDT,,Payment Release,Completed,CAD,388.00,0.00,388.00,A3,,388.00,Credit
08/18/2026,10:00:00,PDT,Al Vik,Website Payment,Completed,USD,200.00,-10.00,190.00,A4,\
BK-E100,190.00,\
Credit
08/18/2026,10:01:00,PDT,,General Currency Conversion,Completed,USD,-190.00,0.00,-190.00,A5,\
,0.00,Debit
08/18/2026,10:01:00,PDT,,General Currency Conversion,Completed,CAD,250.00,0.00,250.00,A6,\
,638.00,Credit
08/19/2026,10:00:00,PDT,Print Shop,Website Payment,Completed,CAD,-18.00,0.00,-18.00,A7,,620.00,Debit
08/20/2026,10:00:00,PDT,,General Withdrawal,Pending,CAD,-600.00,0.00,-600.00,A8,,20.00,Debit
08/21/2026,10:00:00,PDT,,General Withdrawal,Completed,CAD,-600.00,0.00,-600.00,A8,,20.00,Memo
"""
PAYPAL_SETTLEMENT = """\
"RH",2026/08/21 02:00:00 -0700,"A","M1",009
"FH",01
"CH","Transaction ID","Invoice ID","Transaction Event Code","Transaction Initiation Date",\
"Transaction Debit or Credit","Gross Transaction Amount","Gross Transaction Currency",\
"Fee Debit or Credit","Fee Amount","Fee Currency","Custom Field"
"SB","A1","BK-D100","T0006",2026/08/17 09:05:00 -0700,"CR",40000,"CAD","DR",1200,"CAD",""
"SB","A8","","T0400",2026/08/20 10:00:00 -0700,"DR",60000,"CAD","",,"",""
"SF","CAD",40000,60000,0,1200,"CR",0,"CR",2000,2
"SC",2
"FF",2
"""

STRIPE_HISTORY = """\
id,Type,Source,Amount,Fee,Net,Currency,Created (UTC),Available On (UTC),Description,Transfer,\
Transfer Date (UTC),booking (metadata)
txn_1,charge,ch_1,"1.500,00","45,00","1.455,00",cad,2026-08-10 19:00,2026-08-12 00:00,,po_1,\
2026-08-12 00:00,BK-F100
txn_2,adjustment,du_1,"-40,00","15,00","-55,00",cad,2026-08-11 19:00,2026-08-11 19:00,,po_1,\
2026-08-12 00:00,
txn_3,payout,po_1,"-1.400,00","0,00","-1.400,00",cad,2026-08-12 01:00,2026-08-12 00:00,,po_1,,
txn_4,charge,ch_2,"70,00","2,00","68,00",cad,2026-08-28 19:00,2026-08-31 00:00,BK-G100,po_2,\
2026-08-31 00:00,
"""
STRIPE_REPORT = """\
balance_transaction_id,created_utc,currency,gross,fee,net,reporting_category,source_id,\
automatic_payout_id,automatic_payout_effective_at
txn_1,2026-08-10 19:00:00,cad,1500.00,45.00,1455.00,charge,ch_1,po_1,2026-08-12 00:00:00
txn_2,2026-08-11 19:00:00,cad,-40.00,15.00,-55.00,dispute,du_1,po_1,2026-08-12 00:00:00
"""

NOON = int(datetime(2026, 8, 24, 19, tzinfo=UTC).timestamp())


def stripe_page(ids, has_more):
    """Each line adds 1.00 to the balance."""
    usual = {"object": "balance_transaction", "type": "stripe_fee", "created": NOON}
    money = {"currency": "cad", "amount": 100, "fee": 0, "net": 100}
    lines = [usual | money | {"id": id_} for id_ in ids]
    return json.dumps({"object": "list", "has_more": has_more, "data": lines})


def razorpay_page(settlements, start=0, **more):
    """A line of 1.00 for each letter, in the settlement of that name."""
    usual = {"type": "adjustment", "currency": "CAD", "created_at": NOON, "settled_at": NOON}
    money = {"amount": 100, "credit": 100, "debit": 0, "fee": 0, "tax": 0}
    items = [
        usual | money | {"entity_id": f"adj_{at}", "settlement_id": name}
        for at, name in enumerate(settlements, start)
    ]
    return json.dumps({"entity": "collection", "count": len(items), "items": items} | more)
