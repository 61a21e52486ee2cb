"""The queries of docs/cookbook.md, for the tests and the benchmark."""

import re
from pathlib import Path

PAGE = Path(__file__).parents[1] / "docs/cookbook.md"


def queries() -> dict[str, str]:
    found = re.findall(r"^## ([^\n]+)\n.*?```sql\n(.*?)```", PAGE.read_text("utf-8"), re.M | re.S)
    return dict(found)
