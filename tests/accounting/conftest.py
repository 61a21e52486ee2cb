"""One project, built three times. Two random organizations are exported between the builds."""

import random
import shutil
from datetime import date, timedelta

import pytest
from accounting.reading import EXPORTED, JOURNALS, export

from loader.outputs.accounting import writing
from loader.warehouse import database, freezing
from support.histories import random_feed
from support.imports import imported
from support.packages import Feed, booking, csv_bytes, customer, item, payment, tax
from support.product import Product

RANDOM = ["org2", "org4"]
JULY = "2026-07-10T12:00:00-07:00"
EXPORT_MODELS = ["+bridgehead.marts.d365", "+bridgehead.marts.finance.exports"]
SEED_ROWS = {
    "statuses": [",booking,on hold,active"],
    "accounts": ["1,receivable,*,00410,Guest Ledger"],
    "export_settings": [
        f"{name},{target},{setting}"
        for name in RANDOM
        for target in JOURNALS
        for setting in ("voucher_lines,3", "file_lines,20")
    ],
}
HOSTILE = customer(
    "x:9/é",
    firstName='=HYPERLINK("a,b")\r\n😀',
    lastName="Þ" * 300,
    email="not an address",
    phone="(redacted)",
    city="two\nlines",
)


def mappable(feed):
    """A random history in words that the seeds know, since any other blocks an export."""
    usual = {"bookingStatus": "confirmed", "itemStatus": "active"}
    usual |= {"transactionStatus": "completed", "ledgerEntry": "credit"}
    methods = ["Cash", "Visa", "Gift Certificate", "Voucher"]
    for package in feed.packages:
        for name, rows in package.rows.items():
            for row in rows:
                row |= {key: word for key, word in usual.items() if row.get(key) == ""}
                row |= {key: "CAD" for key in row if key.endswith("edCurrencyCode")}
                if row.get("transactionMethodName") not in (None, *methods):
                    row["transactionMethodName"] = methods[len(row["transactionMethodName"]) % 4]
            package.files[f"{name}.csv"] = (csv_bytes(name, rows), len(rows))
    return feed


def sale(key, total, **fields):
    currency = {"currencyCode": fields.get("currencyCode", "CAD")}
    return {
        "bookings": [booking(key, total, **fields)],
        "booking_items": [item(key, f"{key}-1", total, travelDate="2026-12-01", **currency)],
    }


def together(*sales):
    return {name: [row for rows in sales for row in rows[name]] for name in sales[0]}


def feeds(folder):
    found = {name: mappable(random_feed(folder / name, int(name[3:]), 11)) for name in RANDOM}
    plain = found["1"] = Feed(folder / "plain")
    taxed = {"taxAmount": "5.00", "totalAmount": "105.00", "balanceDueAmount": "105.00"}
    plain.bootstrap(
        **together(
            sale("old", "40.00", bookedAt=JULY), sale("a", "100.00", **taxed), sale("b", "20.50")
        ),
        taxes=[tax("a")],
        customers=[customer("11", phone="+1 604 555 0100 ext 2"), {"customerId": "12"}, HOSTILE],
    )
    plain.daily(**sale("late", "7.00", bookedAt=JULY), customers=[customer("13")])
    plain.daily(customers=[customer("14")])
    found["yen"] = Feed(folder / "yen", "yen", currencyCode="JPY")
    found["yen"].bootstrap(**sale("y", "1200.50", currencyCode="JPY"))
    found["odd"] = Feed(folder / "odd", "odd")
    found["odd"].bootstrap(
        **sale("o", "100.00"), booking_transactions=[payment("o", transactionMethodName="Barter")]
    )
    # The same bookings three times: with rates, with none, and with rates and a cutover.
    usd, august = {"currencyCode": "USD"}, "2026-08-01T12:00:00-07:00"
    for name in ("fx", "rateless", "cut"):
        found[name] = Feed(folder / name, name)
        found[name].bootstrap(
            **together(
                sale("home", "40.00", bookedAt="2026-07-05T12:00:00-07:00"),
                sale("more", "2.00", bookedAt="2026-07-20T12:00:00-07:00"),
                sale("usd", "100.00", bookedAt=JULY, balanceDueAmount="40.00", **usd),
            ),
            booking_transactions=[payment("usd", "1", "60.00", occurredAt=august, **usd)],
        )
        late = [sale("late", "7.00", bookedAt=JULY)] if name == "cut" else []
        next_sale = sale("next", "10.00", bookedAt="2026-08-02T12:00:00-07:00", **usd)
        found[name].daily(**together(next_sale, *late))
    return found


def import_rates(project, name, rate_on):
    days = [date(2026, 7, 1) + timedelta(n) for n in range(60)]
    rows = [{"date": day, "base": "USD", "quote": "CAD", "rate": rate_on(day)} for day in days]
    imported(project, "fx-rates", rows, "--organization", name)


def import_random_rates(project, seed):
    rng = random.Random(seed)
    for name in RANDOM:
        import_rates(project, name, lambda _: f"1.{rng.randrange(250_000, 450_000)}")


def close(project, name, through):
    """`loader period` would first ask about all that is wrong with a random history."""
    with database.opened(project.data) as connection, database.transaction(connection):
        number = database.next_number(connection, "close_id", "ops.period_closes")
        connection.execute(
            "insert into ops.period_closes (close_id, organization_id, closed_through, "
            "after_load_id) select ?, ?, ?, max(load_id) from ops.loads",
            [number, name, through],
        )
        freezing.freeze(connection, number)


def crash(project, *arguments):
    def fail(*_):
        raise OSError(28, "No space left on device")

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(writing, "_check_vacant", fail)
        assert project.loader(*arguments).status == 75


def build(project, command, *options):
    """Build only what the exports read, and record that as a whole build, which they require."""
    project.dbt(command, "--no-write-json", "--select", *EXPORT_MODELS, *options).ok()
    project.execute(
        "update dbt_state.builds "
        "set is_publishable = true, passed_load_id = (select max(load_id) from ops.loads)"
    )


def make_stages(project, stages):
    for seed, rows in SEED_ROWS.items():
        with (project.folder / f"seeds/{seed}.csv").open("a") as file:
            file.writelines(f"{row}\n" for row in rows)
    sources = feeds(stages / "feeds")
    pairs = [(target, name) for target, names in EXPORTED.items() for name in names]

    def night(number, *command):
        for name, feed in sources.items():
            if name in RANDOM or len(feed.packages) >= number:
                sent = feed.packages[: number * 4 if name in RANDOM else number]
                project.loader("pull", "--source", feed.publish(*sent), "--name", name).ok()
        if number == 1:
            for name in ("fx", "cut"):
                import_rates(project, name, lambda day: {7: "1.3", 8: "1.4"}[day.month])
            balances = {"1200": "172.00", "2400": "-172.00"}
            opening = [
                {"balance_date": "2026-07-31", "account_code": code, "amount": amount}
                for code, amount in balances.items()
            ]
            imported(project, "opening-balances", opening, "--organization", "cut")
        import_random_rates(project, seed=number)
        build(project, *command)

    def keep(stage):
        shutil.copytree(project.data, stages / stage / "data")

    night(1, "build", "--indirect-selection", "empty")
    keep("first")
    for target, name in pairs:
        export(project, target, name, "--by", "booking" if name == "org4" else "day")
    close(project, "org4", "2026-07-31")
    night(2, "run", "--exclude", "config.materialized:bridgehead_view")
    keep("second")
    middle = [
        export(project, target, name, "--end-date", "2026-08-05")[0] for target, name in pairs
    ]
    for target, name in pairs:
        export(project, target, name, *(["--by", "month"] if target == "xero" else []))
    export(project, "xero", "cut")
    export(project, "xero", "1")

    # Before the third night, July is closed or reopened, and an account is remapped.
    for name in ("1", "org2", "cut"):
        close(project, name, "2026-07-31")
    close(project, "org4", "2026-06-30")
    accounts = project.folder / "seeds/accounts.csv"
    accounts.write_text(accounts.read_text().replace("2400,Deferred Revenue", "2410,Unearned"))
    night(3, "build", "--full-refresh", "--indirect-selection", "cautious")
    for (target, name), number in zip(pairs, middle, strict=True):
        crash(project, "export", target, "--organization", name)
        project.loader("batch", "void", number, "--reason", "Lost").ok()
        export(project, target, name)
    keep("third")


@pytest.fixture(scope="session")
def stages(shared, blank_project):
    return shared("accounting", lambda to: make_stages(blank_project.copy(to / "project"), to))


@pytest.fixture
def at(stages, tmp_path):
    """`at(stage)` is a copy of the data as it stood then."""
    return lambda stage: Product(stages / stage).copy(tmp_path / stage)


@pytest.fixture
def move_on(stages):
    """`move_on(project, stage)` stands in for a pull and a build, keeping the batches."""

    def move(project, stage):
        ours, old = project.data / "warehouse.duckdb", project.folder / f"before_{stage}.duckdb"
        ours.rename(old)
        shutil.copyfile(stages / stage / "data/warehouse.duckdb", ours)
        kept = [f"ops.export_{name}" for name in ("choices", "batches", "amounts", "rows")]
        copies = [f"delete from {name}; insert into {name} from earlier.{name}" for name in kept]
        project.execute(f"attach '{old}' as earlier; {'; '.join(copies)}")

    return move
