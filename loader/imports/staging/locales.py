"""Works out a file's decimal mark and date order, from its own values or from a setting."""

from collections.abc import Iterable

from loader.base import sql
from loader.base.errors import Code, LoaderError
from loader.imports.questions import Question, Unanswered
from loader.imports.readers.base import IncomingFile, invalid
from loader.imports.staging import dates, numbers
from loader.landing.faults import shape
from loader.warehouse.database import Connection

# A line, a column and its value.
Place = tuple[int, str, str]
_MARKS = {".": "a decimal point", ",": "a decimal comma"}
_ORDERS = {"dmy": "the day first", "mdy": "the month first", "ymd": "the year first"}
_WHERE = "in the command, in a mapping, or under [imports] in loader.toml."


def decimal_mark(
    connection: Connection,
    table: str,
    types: dict[str, str],
    setting: str | None,
    source: IncomingFile,
) -> str:
    """`types` has each column of numbers. A value that only one mark can read is evidence."""
    first: dict[str, Place] = {}
    for column, type_ in types.items():
        value = sql.name(column)
        dot, comma = (f"regexp_full_match({value}, {sql.text(numbers.dressed(m))})" for m in ".,")
        # A rate with a dot has a decimal point, and 1,250 can only be a count in thousands.
        leans = "false" if type_ == "money" else f"contains({value}, '.')"
        if type_ == "integer":
            leans = f"contains({value}, ',') and not contains({value}, ',000')"
        found = connection.execute(
            f"""
            select
                case when dot and comma then if({leans}, 'leans', 'either')
                    when dot then '.' when comma then ',' else 'neither' end,
                min(_line), arg_min({value}, _line)
            from (
                select _line, {value}, {dot} as dot, {comma} as comma from {table}
                where regexp_matches({value}, '[0-9][.,][0-9]|^-?[.,][0-9]')
                    and not starts_with({value}, '{numbers.EXACT}')
            )
            group by 1
            """
        ).fetchall()
        for sort, line, text in found:
            first[sort] = min(first.get(sort, (line, column, text)), (line, column, text))
    shown = {mark: first[mark] for mark in _MARKS if mark in first}
    if len(shown) > 1:
        raise _contradiction(shown, _MARKS, "Write every number in the same way.")
    mark = next(iter(shown), setting)
    if "either" in first and not mark:
        doubt = "could have thousands or decimals"
        raise _open(first["either"], doubt, "Which is the decimal mark?", "decimal", _MARKS)
    if setting and mark != setting and ("either" in first or ("leans" in first and mark == ",")):
        line, column, _ = shown[str(mark)]
        cause = f"The value has {_MARKS[str(mark)]}, but `decimal` is set to {_MARKS[setting]}."
        raise invalid(cause, line, column, f"Correct the file, or change `decimal` {_WHERE}")
    if shown:
        source.proved["decimal"] = str(mark)
    return mark or "."


def date_order(values: Iterable[Place], setting: str | None, source: IncomingFile) -> str:
    """The order to read in. A value that no order can read is left to the check of its type."""
    ruled_out: dict[str, Place] = {}
    undecided: dict[tuple[str, str], Place] = {}
    only: dict[str, Place] = {}
    short_year = False
    for place in values:
        days = dates.readings(place[2], "date")
        if not days or dates.ANY in days:
            continue
        # Year first in two digits is rare enough to need dashes, or the setting.
        if "ymd" in days and setting != "ymd" and "-" not in place[2][:3]:
            short_year, days = True, {key: day for key, day in days.items() if key != "ymd"}
        for order in _ORDERS:
            if order not in days:
                ruled_out[order] = min(ruled_out.get(order, place), place)
            elif len(days) == 1:
                only[order] = min(only.get(order, place), place)
            for other in days:
                if order in days and days[other] != days[order]:
                    undecided[order, other] = min(undecided.get((order, other), place), place)
    if setting in ruled_out:
        line, column, _ = ruled_out[setting]
        cause = f"`date_order` is set to {_ORDERS[setting]}, but this date does not fit that order."
        raise invalid(cause, line, column, f"Correct the file, or change `date_order` {_WHERE}")
    if setting:
        return setting
    left = [order for order in _ORDERS if order not in ruled_out]
    if len(only) > 1:
        raise _contradiction(only, _ORDERS, "Write every date in the same way, such as YYYY-MM-DD.")
    doubts = [place for pair, place in undecided.items() if set(pair) <= set(left)]
    if doubts or not left:
        place = min(doubts) if doubts else max(ruled_out.values())
        asked = "In which order are its day, month and year?"
        raise _open(place, "could be more than one date", asked, "date_order", left or _ORDERS)
    if len(left) == 1:
        source.proved["date_order"] = left[0]
    if short_year:
        source.warnings.append(f"Dates with two-digit years were read with {_ORDERS[left[0]]}.")
    return left[0]


def _open(place: Place, doubt: str, asked: str, setting: str, choices: Iterable[str]) -> Unanswered:
    line, column, text = place
    cause = f"The file has {shape(text)}, which {doubt}, and no other value shows which is meant."
    where: dict[str, str | int] = {"line": line, "column": column}
    return Unanswered(
        Question(f"{cause} {asked}", setting, (*choices,), code=Code.VALUE_INVALID, where=where)
    )


def _contradiction(shown: dict[str, Place], words: dict[str, str], advice: str) -> LoaderError:
    (one, (earlier, _, _)), (other, (line, column, _)), *_ = sorted(
        shown.items(), key=lambda item: item[1]
    )
    cause = f"The value has {words[other]}, but one on line {earlier} has {words[one]}."
    return invalid(cause, line, column, advice)
