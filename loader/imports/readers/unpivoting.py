"""A wide table, with a column for each currency or month, as one row for each cell."""

import re
from collections.abc import Iterator

from loader.base.errors import Code, LoaderError
from loader.base.layout import Unpivot
from loader.imports.readers.base import Row, Table


def header(names: list[str], rule: Unpivot) -> list[str]:
    """The header with its wide columns left blank, so that the others keep their positions."""
    wide = _wide(names, rule)
    kept = ["" if at in wide else name for at, name in enumerate(names)]
    return kept + [rule.name, rule.value] * bool(wide)


def table(sent: Table, rule: Unpivot, nulls: tuple[str, ...]) -> Table:
    wide = _wide(sent.header, rule)
    kept = [at for at in range(len(sent.header)) if at not in wide]

    def rows() -> Iterator[Row]:
        for row in sent.rows:
            cells, exact = [row.cells[at] for at in kept], row.native or []
            native = [place for place, at in enumerate(kept) if at in exact]
            for at, name in wide.items():
                if row.cells[at].strip() not in ("", *nulls):
                    own = native + [len(kept) + 1] * (at in exact)
                    yield Row(row.line, [*cells, name, row.cells[at]], own or None)

    return Table([*(sent.header[at] for at in kept), rule.name, rule.value], rows())


def _wide(names: list[str], rule: Unpivot) -> dict[int, str]:
    try:
        pattern = re.compile(rule.headers, re.I)
    except re.error:
        cause = "The `headers` of `unpivot` is not a regular expression."
        raise LoaderError(Code.USAGE_INVALID, cause, advice="Correct the mapping.") from None
    return {at: name.strip() for at, name in enumerate(names) if pattern.fullmatch(name.strip())}
