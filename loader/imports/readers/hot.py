"""Reads IATA BSP's HOT file. `dish/masking.py` has already masked it and checked its revision."""

from collections.abc import Iterator

from loader.imports.readers import decoding
from loader.imports.readers.base import IncomingFile, Reading, Row, Table, mismatch
from loader.imports.readers.dish import controls, records, transactions
from loader.imports.readers.dish.controls import Controls
from loader.imports.readers.dish.records import RecordLayout
from loader.imports.readers.dish.transactions import Transaction

TITLE = "a HOT file"
_ENDS_TRANSACTION = {"BFH01", "BCH02", "BOH03", "BKT06", *controls.LEVELS}


def recognises(source: IncomingFile) -> bool:
    return records.is_hot(source.head)


def read(source: IncomingFile) -> Reading:
    known, text = records.layout(source.given.record_layout), decoding.whole(source)
    if not recognises(source) or not text.lstrip().startswith("BFH"):
        raise mismatch("The file does not start with a HOT header, BFH01.", "Download it again.", 1)
    records.refuse_if_cut_short(text, known)
    return Reading({"": Table(transactions.HEADER, _rows(source, text, known), is_exact=True)})


def _rows(source: IncomingFile, text: str, known: RecordLayout) -> Iterator[Row]:
    steps = {t: (add, known.cutter(t, names)) for t, (add, names) in transactions.STEPS.items()}
    opening, types = known.cutter("BKT06", "NRID TREC TACN"), known.types
    checked, unknown = Controls(source.mismatches), set()
    current: Transaction | None = None
    line, sequence, period_end = 0, 0, ""
    for found in known.record.finditer(text):
        record = found[0]
        type_ = record[:3] + record[11:13]
        if type_ not in types:
            if not record.strip(records.BLANK):
                continue
            if not records.START.match(record):
                raise mismatch(
                    "This is not a DISH record, or the file has another encoding.",
                    records.DOWNLOAD_AGAIN,
                    line + 1,
                )
            unknown.add(type_)
        line += 1
        try:
            due, sequence = sequence + 1, int(record[3:11])
            if sequence != (1 if type_ == "BFH01" else due):
                checked.report("sequence", f"Line {line} is record {sequence}, and not {due}.")
            if step := steps.get(type_):
                if current is None:
                    raise ValueError("no BKT06 before it")
                step[0](current, *step[1](record))
            elif type_ in _ENDS_TRANSACTION:
                if current:
                    yield current.row(line - current.line, checked)
                current = None
                if type_ == "BKT06":
                    if not period_end:
                        raise ValueError("no billing period, BCH02, before it")
                    net_reporting, count, airline = opening(record)
                    current = Transaction(line, period_end, net_reporting, count, airline)
                elif type_ == "BCH02":
                    period_end = records.day(*known.cutter(type_, "BAED")(record))
                elif type_ == "BFH01":
                    _refuse_test(*known.cutter(type_, "TPST")(record))
                elif type_ in controls.LEVELS:
                    _total(checked, known, type_, line, record)
        except ValueError as problem:
            cause = f"The HOT file's record {type_} has {problem}."
            raise mismatch(cause, records.DOWNLOAD_AGAIN, line) from None
    checked.close()
    if unknown:
        named = ", ".join(sorted(unknown)[:10])
        source.warnings.append(f"Records of unknown types were masked, and not read: {named}.")


def _refuse_test(status: str) -> None:
    if status == "TEST":
        cause = "The HOT file is marked TEST, so it is not a real billing."
        raise mismatch(cause, "Ask BSP for the production file.")


def _total(checked: Controls, known: RecordLayout, level: str, line: int, record: str) -> None:
    written, *figures = known.cutter(level, f"CUTP {controls.FIELDS}")(record)
    stated = tuple(map(records.amount, figures))
    # A file with no documents may name no currency.
    if any(stated) or written.strip():
        currency, scale = records.currency(written)
        code = known.cutter(level, "TRNC")(record)[0].strip() if level == "BOT93" else ""
        checked.total(level, line, currency, code, tuple(units * scale for units in stated))
