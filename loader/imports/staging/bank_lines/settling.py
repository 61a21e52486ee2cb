"""Settles the staged rows of a bank statement: their signs, their fees and which of them count."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from loader.base import sql
from loader.base.layout import Layout
from loader.imports.readers import headers
from loader.imports.readers.base import IncomingFile, Table, mismatch
from loader.imports.staging import currency_names
from loader.imports.staging.bank_lines import balance_rows, books, choosing, proof, words
from loader.imports.staging.bank_lines.books import STATED, Book, Line, script
from loader.imports.staging.bank_lines.choosing import Chooser
from loader.imports.staging.bank_lines.proof import Proof
from loader.warehouse.database import Connection

# These columns hold a person's answers. Only a bank statement, or an input like it, has them.
ANSWERS = ("positive_is", "balance_is", "fee_is", "doubtful_rows", "balance_before")
_SURVEY = f"""
    select
        count(coalesce(fee_amount, net_amount)) > 0,
        count(coalesce(direction, money_in, money_out)) > 0,
        {", ".join(f"any_value({name})" for name in ANSWERS)}
    from staged
"""
_KINDS = """
    select _row, lower(coalesce(transaction_code, split_part(first_text, ' ', 1))) from bank_figures
"""


def applies(source: IncomingFile, reader: str) -> bool:
    """The other formats give every sign, and are checked against their own opening balances."""
    return source.kind.columns.keys() >= set(ANSWERS) and reader not in ("mt940", "bai2", "camt")


@dataclass
class Settler:
    connection: Connection
    source: IncomingFile
    sent: Table
    found: headers.Match

    def settle(self) -> None:
        execute = self.connection.execute
        execute(script("figures.sql"))
        [(has_fees, is_marked, *said)] = execute(_SURVEY).fetchall()
        has_nets = bool(has_fees and self._take_nets())
        answers = self._answers(said) | ({"fee_is": "included"} if has_nets else {})
        listed = books.read(self.connection)
        evidence = words.Words(self.connection, self.source, self.sent.header)

        def chooser() -> Chooser:
            return Chooser(listed, evidence, answers, is_marked, self._is_named, self.sent.is_exact)

        balances = self._balance_rows(chooser())
        for line in balances:
            line.role = "balance"
        listed = [Book(book.lines) for book in listed] if balances else listed
        proofs = chooser().running()
        chosen = chooser().choose(proofs) if proofs else self._without_balance(chooser())
        lines = [line for book in listed for line in book.lines if line.role or line.lacks_sign]
        verdicts = self._verdicts(chosen, lines) | {each.row: "balance" for each in balances}
        self._apply(chosen, verdicts, has_nets)
        self.source.warnings += _described(chosen, verdicts, listed)
        if len(chosen.untested) == 1 and not (chosen.reading.sign or chosen.ties or answers):
            self.source.warnings.append("The one amount has no sign, and was read as money in.")
        if unmarked := [
            x for x in lines if x.lacks_sign and not x.role and x.row not in chosen.shown
        ]:
            self.source.mismatches.append(
                f"Rows that are not marked as money in or out: {len(unmarked):,}, "
                f"from line {unmarked[0].line}."
            )

    def marks(self) -> set[int]:
        """The position of the column whose marks the tidying took for the signs, if any."""
        query = "select place - 1 from bank_marks"
        found = [] if self.sent.is_exact else self.connection.execute(query).fetchall()
        return {at for (at,) in found}

    def _take_nets(self) -> bool:
        """A gross amount beside a net one shows the fee, even if no column gives it."""
        at = self.found.positions
        name = headers.key(self.sent.header[at["amount"]]) if "amount" in at else ""
        if name.startswith(("gross", "brut")) and "fee_amount" not in at:
            fee = "spelled(abs(figure(amount) - figure(net_amount)))"
            self.connection.execute(f"update staged set fee_amount = {fee}")
        return bool(self.connection.execute(script("fees.sql")).fetchall()[0][0])

    def _answers(self, said: list[str | None]) -> dict[str, str]:
        answers = {name: value for name, value in zip(ANSWERS, said, strict=True) if value}
        for name, value in answers.items():
            if value not in (self.source.kind.columns[name].choices or [value]):
                raise choosing.ask(name, f"That is no answer for {name}")
        given = self.source.given
        # A mapping's own SQL, like our template, gives the amount as we keep it.
        if "amount" in given.sql and "fee_is" not in given.values:
            answers["fee_is"] = "included"
        if "amount" in given.sql or ("entry_date" in self.sent.header and not self.sent.is_exact):
            answers.setdefault("positive_is", "in")
        return answers

    @cached_property
    def _is_named(self) -> bool:
        """Whether the columns for money in and out are the ones that the header calls so."""
        names = list(map(currency_names.without_currency, self.sent.header))
        by_name = headers.match(self.source.kind.columns, names, Layout()).positions
        return all(
            by_name.get(column) is not None or column not in self.found.positions
            for column in ("money_in", "money_out")
        )

    def _balance_rows(self, chooser: Chooser) -> list[Line]:
        readings = [*chooser.readings()]
        readings += [each._replace(skips=True) for each in readings]
        proved, doubtful = balance_rows.Finder(self.connection, readings).find(chooser.books)
        answer = chooser.answers.get("doubtful_rows")
        if doubtful and not answer:
            lines = " and ".join(f"line {each.line}" for each in doubtful[:2])
            doubt = f"The amount on {lines} may be a balance and not an entry"
            raise choosing.ask("doubtful_rows", doubt)
        return proved + doubtful * (answer == "left-out")

    def _without_balance(self, chooser: Chooser) -> Proof:
        """Hold the file, and ask what its balance would have shown."""
        tried = [
            proof.attempt(chooser.books, each, is_thorough=True) for each in chooser.readings()
        ]
        best = min(tried, key=lambda each: len(each.breaks))
        cause = (
            "The balance does not follow from the amounts, however they are read. "
            f"Breaks: {len(best.breaks):,}, from line {min(best.breaks)}."
        )
        if chooser.is_unsigned and len(set(best.shown.values()) - {0}) > 1:
            advice = "Download it again whole. Its amounts have no signs, so the balance must run."
            raise mismatch(cause, advice)
        if not best.ties and all(map(_is_no_running_balance, chooser.books)):
            self.connection.execute("update staged set balance_amount = null")
            self.source.warnings.append(
                "The balances were not used: they never change, or the rows are in no order."
            )
        else:
            self.source.mismatches.append(cause)
        # A balance that mostly runs still shows the sign and the fee.
        is_close = best.ties > len(best.breaks) and not chooser.is_unsigned
        if is_close:
            return chooser.choose([each for each in tried if len(each.breaks) == len(best.breaks)])
        lines = [line for book in chooser.books for line in book.lines]
        return chooser.choose([Proof(each, untested=lines) for each in chooser.readings()])

    def _verdicts(self, chosen: Proof, doubted: list[Line]) -> dict[int, str]:
        """The new status of each row that does not count, or that counts despite its status."""
        verdicts = {each.row: "moves nothing" for each in chosen.skipped}
        for line in doubted:
            if line.role == "unbooked" and chosen.shown.get(line.row):
                verdicts[line.row] = "booked"
            elif line.role == "memo" and chosen.shown.get(line.row) == 0:
                verdicts[line.row] = "moves nothing"
        if not chosen.skipped and not any(each.role == "memo" for each in doubted):
            return verdicts
        # A row that no balance tests goes with the tested rows of its type.
        kind = dict(self.connection.execute(_KINDS).fetchall())
        untested = {each.row for each in chosen.untested}
        idle = {kind[row] for row, verdict in verdicts.items() if verdict == "moves nothing"}
        moving = {kind[row] for row in kind.keys() - untested if chosen.shown.get(row, 1)}
        for line in chosen.untested:
            is_suspect = line.role == "memo" or (not line.role and kind[line.row] in idle - {""})
            if is_suspect and kind[line.row] not in moving:
                verdicts[line.row] = "moves nothing"
        return verdicts

    def _apply(self, chosen: Proof, verdicts: dict[int, str], has_nets: bool) -> None:
        reading = chosen.reading
        rows = sorted(verdicts.keys() | {row for row, sign in chosen.shown.items() if sign})
        # One text is far quicker to hand over than a list.
        listed = ";".join(
            f"{row},{chosen.shown.get(row) or ''},{verdicts.get(row, '')}" for row in rows
        )
        self.connection.execute(
            f"""
            create or replace temp table bank_reading as select
                {reading.sign or 1} as usual_sign, {reading.is_owed} as is_owed,
                {reading.adds_fee} as adds_fee, {has_nets} as has_nets,
                {sql.text(listed)} as verdicts;
            {script("apply.sql")}
            """
        )


def _is_no_running_balance(book: Book) -> bool:
    """Some exports repeat today's balance on each row, or list only some rows, in no order."""
    stated = [each for each in book.lines if each.balance is not None]
    if any(each.role in STATED for each in book.lines):
        return False
    is_fixed = len({each.balance for each in stated}) == 1 and len({x.day for x in stated}) > 2
    return is_fixed or min(book.turns) >= max(3, len(book.lines) / 3)


def _described(chosen: Proof, verdicts: dict[int, str], listed: list[Book]) -> Iterator[str]:
    reading, has_fees = chosen.reading, any(x.fee for book in listed for x in book.lines)
    signs = set(chosen.shown.values())
    ways = {
        "money in and money out change places": reading.sign < 0,
        "the amounts without a sign take it from the balance": not reading.sign
        and signs >= {1, -1},
        "every amount is money out": not reading.sign and signs - {0} == {-1},
        "the balance is what is owed": reading.is_owed,
        "each fee comes on top of its amount": reading.adds_fee,
        "each amount is net of its fee": has_fees and not reading.adds_fee,
    }
    if said := "; ".join(text for text, is_so in ways.items() if is_so):
        how = (
            "The balance runs with this reading" if chosen.ties else "The file was read as follows"
        )
        yield f"{how}: {said}."
    for verdict, text in (
        ("balance", "Rows that are balances and not entries"),
        ("moves nothing", "Rows that move no money"),
        ("booked", "Rows that are not marked as booked, but count because the balance has them"),
    ):
        if rows := {row for row, own in verdicts.items() if own == verdict}:
            first = min(x.line for book in listed for x in book.lines if x.row in rows)
            yield f"{text}: {len(rows):,}, from line {first}."
