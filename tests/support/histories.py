"""Seeded random package histories, and a plain Python model of the state that they must end in."""

import random
from collections import Counter
from datetime import date, datetime, time, timedelta
from decimal import Decimal

from loader.landing.datasets import DATASETS
from loader.landing.declaration import snake_case
from support.packages import Feed
from support.six_decimals import ZERO_DATES, balanced_feed

HISTORIES, NIGHTS = 8, 7
# The organization whose figures all add up at six decimals.
BALANCED = "balanced"
ZONES = ["America/Vancouver", "Asia/Kathmandu", "Pacific/Auckland", "Europe/Lisbon"]
IDS = ["1", "2", "3", "7", "007", "x:9"]
WORDS = ["NULL", "NA", " padded ", "a,b", 'say "hi"', "two\nlines", "Þóra", "=1+1", "\\N"]
ENUMS = {
    "bookingStatus": ["confirmed", "confirmed", "Cancelled", "on hold"],
    "itemStatus": ["active", "active", "cancelled"],
    "transactionStatus": ["completed", "completed", "pending", "failed"],
    "ledgerEntry": ["credit", "credit", "debit"],
    "currencyCode": ["CAD"] * 6 + ["USD"],
    "customerSequence": ["1", "1", "2"],
}
PARSERS = {
    "integer": int,
    "money": Decimal,
    "precise": Decimal,
    "boolean": lambda text: text == "true",
    "date": date.fromisoformat,
    "time": time.fromisoformat,
    "timestamp": datetime.fromisoformat,
}


def random_value(rng, header, kind, now):
    if rng.random() < (0.85 if header in ("cancelledAt", "parentLineItemId") else 0.1):
        return rng.choice(["", *ZERO_DATES]) if kind in ("date", "timestamp") else ""
    if header in ENUMS:
        return rng.choice(ENUMS[header])
    moment = now - timedelta(minutes=rng.randrange(1, 20_000))
    return {
        "id": rng.choice(IDS),
        "integer": str(rng.randrange(12)),
        "money": str(Decimal(rng.randrange(-5_000, 10**6)).scaleb(-rng.choice([0, 2, 2, 4, 6, 6]))),
        "precise": f"{Decimal(rng.randrange(10**14)).scaleb(-14):f}",
        "boolean": rng.choice(["true", "false"]),
        "date": (now + timedelta(days=rng.randrange(-4, 9))).date().isoformat(),
        "time": moment.time().isoformat(),
        "timestamp": moment.isoformat().replace("+00:00", rng.choice(["Z", "+05:45", "-00:30"])),
    }.get(kind, rng.choice(WORDS))


def random_rows(rng, name, now):
    """Few IDs, so that rows collide. Some children have no booking in their package."""
    dataset = DATASETS[name]
    keys = (
        rng.sample(IDS, rng.randrange(5)) if dataset.key else rng.choices(IDS, k=rng.randrange(16))
    )
    rows = [
        {h: random_value(rng, h, column.type, now) for h, column in dataset.columns.items()}
        | {dataset.required[0]: key}
        for key in keys
    ]
    return rows + rng.sample(rows, min(len(rows), rng.randrange(2)))


def random_feed(folder, seed, nights):
    rng = random.Random(seed)
    feed = Feed(folder, f"org{seed}", timeZone=rng.choice(ZONES))
    for night in range(nights + 1):
        now = feed.cursor or feed.start - timedelta(days=1)
        rows = {name: random_rows(rng, name, now) for name in DATASETS if name != "organization"}
        if night == 1 and rng.random() < 0.5:
            feed.organization["timeZone"] = rng.choice(ZONES)
        package = feed.daily(**rows) if night else feed.bootstrap(**rows)
        for name in DATASETS:
            if night and seed % 2 and rng.random() < 0.2:
                del package.files[f"{name}.csv"], package.rows[name]
    return feed


def histories(folder):
    """Each organization's feed."""
    feeds = {f"org{n}": random_feed(folder / f"org{n}", n, NIGHTS) for n in range(HISTORIES)}
    return feeds | {BALANCED: balanced_feed(folder / BALANCED, BALANCED, 1, NIGHTS)}


def reference_state(packages):
    """The guide's processing rules, said as simply as they can be."""
    state = {name: [] for name in DATASETS}
    for package in packages:
        emitted = {row["bookingId"] for row in package.rows.get("bookings", [])}
        for name, rows in package.rows.items():
            if DATASETS[name].parent:
                kept = [row for row in state[name] if row["bookingId"] not in emitted]
                state[name] = kept + [row for row in rows if row["bookingId"] in emitted]
            else:
                key = DATASETS[name].key[0]
                state[name] = list({row[key]: row for row in state[name] + rows}.values())
    return state


def assert_core_matches(product, packages_by_organization):
    states = {key: reference_state(sent) for key, sent in packages_by_organization.items()}
    for name, dataset in DATASETS.items():
        columns = ", ".join(map(snake_case, dataset.columns))
        rows = f"core.{dataset.model or name} where organization_id in ?"
        held = product.query(f"select organization_id, {columns} from {rows}", list(states))
        due = [
            (organization, *(_typed(row.get(h), c.type) for h, c in dataset.columns.items()))
            for organization, state in states.items()
            for row in state[name]
        ]
        assert Counter(held) == Counter(due), name


def _typed(text, kind):
    return PARSERS.get(kind, str)(text) if text and text not in ZERO_DATES else None


def digests(product, *schemas, file="warehouse.duckdb"):
    """Each table's row count and a checksum of its rows. Fetching the rows takes far longer."""
    names = "select table_schema || '.' || table_name from information_schema.tables"
    tables = product.query(f"{names} where table_schema in ?", schemas, file=file)
    sums = [f"select '{name}', count(*), sum(hash(t)) from {name} as t" for (name,) in tables]
    return {name: digest for name, *digest in product.query(" union all ".join(sums), file=file)}
