"""What a statement's own words say about which way its money went."""

import re
from dataclasses import dataclass
from functools import cached_property

from loader.imports.readers.base import IncomingFile
from loader.imports.staging.bank_lines.proof import Proof
from loader.warehouse.database import Connection
from loader.warehouse.tables import has_table

SAMPLE_ROWS = 2000
_CARD = re.compile(
    r"card ?(member|holder|no\b|num|#)|last (4|four)|credit (card|limit)|\bmcc\b|merchant categ"
    r"|kreditkarte|karteninhaber|carte de cr[eé]dit|tarjeta de cr[eé]dito|creditcard"
    r"|\b(visa|mastercard|amex|american express)\b"
)
# How a card's issuer describes the payment of its bill.
_THANKS = re.compile(
    r"(payment|pymt|autopay|paiement|zahlung|betaling|pago|pagamento)\b.{0,25}"
    r"\b(thank|received|merci|reçu|dank|erhalten|bedankt|ontvangen|gracias|recibido|recebido)"
    r"|thank you.{0,12}payment"
)
# Money in on a card, and money out on a bank account.
_REPAID = re.compile(
    r"\b(refund|return|cash ?back|statement credit|payments? and credits)"
    r"|(^|\|)((online|internet|mobile|auto|automatic|directpay|electronic|web) )*"
    r"(payment|pymt|autopay|paiement|zahlung|pago)[-\d #]*(\||$)"
)
_IN = re.compile(
    r"\b(deposit|payout|salary|top.?up|(payment|transfer|money|received) from|wire in|stripe"
    r"|interest (paid|earned)|gutschrift|eingang|dépôt|remise|ingreso|abono|storting)"
    r"|(^|\|)(credit|dep|directdep)(\||$)"
)
# These could go either way, but a card's statement seldom has them.
_BANKED = re.compile(
    r"\b(e-?transfer|transfer|trf|cheque|ach|sepa|bacs|wire|virement|überweisung|transferencia)\b"
)
# This is added to the text of a row that has the reference of one of our bookings.
_BOOKING = re.compile(r"\|our booking$")
_OUT = re.compile(
    r"\b(purchase|withdrawal|atm\b|(payment|transfer) to|interest charge|abhebung|retrait|achat"
    r"|compra|(monthly|annual|service|account|bank|late|plan) (fee|charge))|(^|\|)debit(\||$)"
)
_TEXTS = f"""
    select _row, units, lower(concat_ws('|', transaction_code, narrative, counterparty))
    from bank_figures where units != 0 and _row <= {SAMPLE_ROWS}
"""
_WITH_BOOKINGS = f"""
    with words as (
        select _row, unnest(regexp_extract_all(
            upper(concat_ws(' ', payer_reference, counterparty, narrative)),
            '[A-Z0-9][A-Z0-9_-]{{4,}}'
        )) as word
        from staged where _row <= {SAMPLE_ROWS}
    )
    select distinct words._row from raw.bookings join words on upper(bookingReference) = word
"""


@dataclass(frozen=True)
class Tally:
    """How the words fit one reading."""

    ins: list[str]
    outs: list[str]
    is_card: bool

    @cached_property
    def agreeing(self) -> int:
        return _count(self.ins, _IN, _THANKS) + _count(self.outs, _OUT)

    @cached_property
    def opposed(self) -> int:
        return _count(self.outs, _IN, _THANKS) + _count(self.ins, _OUT)

    @property
    def is_borne_out(self) -> bool:
        """Whether the words settle it, where the balance would also run the other way round."""
        is_card = _count(self.ins, _THANKS) or (self.is_card and len(self.outs) > len(self.ins))
        return bool(is_card or self.agreeing > 1) and self.opposed * 10 <= self.agreeing

    @property
    def doubt(self) -> str | None:
        """Why the money may have gone the other way."""
        ins, outs = len(self.ins), len(self.outs)
        if _count(self.outs, _THANKS) and (ins >= outs or not self.agreeing):
            return "A row that thanks you for a payment would be money out"
        if self.opposed > self.agreeing and (ins >= outs or self.opposed > 1):
            return "The rows' own words say that the money went the other way"
        if self.is_card and ins >= outs and 2 * _count(self.ins, _IN, _THANKS) < ins:
            return "The file looks like a card's, and yet most rows would be money in"
        is_lopsided = ins >= 4 * outs or (ins > outs == _count(self.outs, _REPAID))
        if ins > 1 and is_lopsided and 10 * _count(self.ins, _IN, _BANKED, _BOOKING) < ins:
            return "Most rows would be money in, and few of them say so"
        return None


@dataclass
class Words:
    connection: Connection
    source: IncomingFile
    header: list[str]

    def tally(self, proof: Proof, left_out: set[int]) -> Tally:
        ins, outs = list[str](), list[str]()
        for row, amount, text in self._texts:
            sign = proof.shown.get(row, proof.reading.sign or 1)
            if sign and row not in left_out:
                (ins if sign * amount > 0 else outs).append(text)
        titles = [cell for row in self.source.titles for cell in row.cells]
        return Tally(ins, outs, bool(_CARD.search("|".join([*self.header, *titles]).lower())))

    def say_money_in(self, rows: set[int]) -> bool:
        own = [text for row, _, text in self._texts if row in rows]
        is_doubtful = _count(own, _OUT, _REPAID) or len(own) < min(len(rows), SAMPLE_ROWS)
        return not is_doubtful and _count(own, _IN, _BOOKING) == len(own)

    @cached_property
    def _texts(self) -> list[tuple[int, int, str]]:
        has_bookings = has_table(self.connection, "raw.bookings")
        ours = set(self.connection.execute(_WITH_BOOKINGS).fetchall() if has_bookings else ())
        return [
            (row, units, text[:280] + "|our booking" * ((row,) in ours))
            for row, units, text in self.connection.execute(_TEXTS).fetchall()
        ]


def _count(texts: list[str], *patterns: re.Pattern[str]) -> int:
    return sum(any(pattern.search(text) for pattern in patterns) for text in texts)
