"""Histories of payments, imports and decisions, and a way to reconcile many in one dbt run."""

import json
import random
from collections import Counter, defaultdict
from datetime import date, timedelta

import duckdb

PAYERS = [None, None, "guest a|guest b"]


def day(number):
    return date(2026, 8, 1) + timedelta(number)


class History:
    """One organization's loads. Each method is one load, and returns its number."""

    def __init__(self):
        self.rows, self.load = defaultdict(list), 1
        self.rows["int_loads"].append({"load_id": 1, "time_zone": "UTC"})

    def imported(self, kind, rows, layout="csv", **parts):
        self.load += 1
        run = {"run_id": self.load, "load_id": self.load, "kind": kind, "layout": layout}
        self.rows["stg_import_runs"].append(run)
        for part, sent in {"": rows, **{f"_{k}": v for k, v in parts.items()}}.items():
            self.rows[f"input_{kind.replace('-', '_')}{part}"] += [
                {"currency_code": "CAD", "_run_id": self.load, "_load_id": self.load, "_row": n}
                | row
                for n, row in enumerate(sent)
            ]
        return self.load

    def bank(self, lines, opening=None, layout="csv"):
        """Lines are (day, amount, text), and perhaps other columns."""
        own = {"account_id": "main", "statement_number": 1}
        rows = [
            own | {"entry_date": day(d), "amount": a, "narrative": t} | dict(*other)
            for d, a, t, *other in lines
        ]
        stated = []
        if opening is not None:
            closing = {
                "closing_date": day(lines[-1][0]),
                "closing_amount": opening + sum(line[1] for line in lines),
            }
            stated = [own | closing | {"opening_amount": opening}]
        return self.imported("bank-statement", rows, layout, statements=stated)

    def gateway(self, lines):
        """Lines are (ID, type, day, gross, other columns)."""
        rows = [
            {"gateway": "stripe", "transaction_id": key, "line_type": kind, "created_date": day(d)}
            | {"gross_amount": gross, "fee_amount": 1, "net_amount": gross - 1}
            | other
            for key, kind, d, gross, other in lines
        ]
        return self.imported("gateway-settlement", rows)

    def booking(self, key, payments):
        """A new version. Payments are (ID, day, amount, method), and perhaps other columns."""
        self.load += 1
        own = {"booking_key": key, "booking_id": key, "_load_id": self.load}
        self.rows["int_booking_versions"].append(own | {"booking_reference": f"BK-{key}100"})
        self.rows["stg_booking_items"].append(own | {"customer_id": f"guest {key}"})
        self.rows["int_settlement_entries"] += [
            own
            | {"account_role": "clearing", "transaction_id": name, "currency_code": "CAD"}
            | {"occurred_date": day(d), "occurred_at": f"{day(d)} 12:00:00Z"}
            | {"amount": amount, "detail": method}
            | dict(*other)
            for name, d, amount, method, *other in payments
        ]
        return self.load

    def decide(self, line_key, action, record_key=None):
        row = {"line_key": line_key, "action": action, "record_key": record_key}
        return self.imported("matches", [row])

    def state(self, number, amount, account="main", kind="bank"):
        row = {"account_id": account, "account_type": kind, "balance_date": day(number)}
        return self.imported("stated-balances", [row | {"amount": amount}])

    def cut_over(self, number, amounts):
        """Opening balances, by account code."""
        rows = [{"account_code": code, "amount": amount} for code, amount in amounts.items()]
        books = {"cutover_date": day(number), "home_currency_code": "CAD"}
        self.rows["int_books"].append(books | {"_load_id": self.imported("opening-balances", rows)})

    def reverse(self, run):
        self.load += 1
        for rows in self.rows.values():
            for row in rows:
                if row.get("_run_id") == run:
                    row.setdefault("_reversed_load_id", self.load)
        return self.load

    def as_of(self, load):
        """The history as it was known just after that load."""
        earlier = History()
        for name, rows in self.rows.items():
            earlier.rows[name] = [
                {k: v for k, v in row.items() if k != "_reversed_load_id" or v <= load}
                for row in rows
                if row.get("_load_id", row.get("load_id")) <= load
            ]
        return earlier

    def paused(self, load, until):
        """The same history, with the loads after `load` numbered from just after `until`."""
        later = History()
        later.load = self.load + until - load
        for name, rows in self.rows.items():
            later.rows[name] = [
                {k: v + until - load if k.endswith("load_id") and v > load else v for k, v in pairs}
                for pairs in map(dict.items, rows)
            ]
        return later


def reconcile(project, histories):
    """Run the reconciliation with dbt, with each history as an organization named by its key.

    Loading hundreds of histories from files would take too long. So the project's upstream models
    are replaced by tables that hold the histories' rows.
    """
    # The histories all count their loads from 1, so they share one row for each later load.
    last_load = max(history.load for history in histories.values())
    given = defaultdict(list, int_loads=[{"load_id": n} for n in range(2, last_load + 1)])
    for place, (name, history) in enumerate(histories.items(), start=1):
        given["organizations"].append({"organization_id": name})
        given["dim_organizations"].append({"organization_id": name, "as_of_date": day(33)})
        for table, rows in history.rows.items():
            given[table] += [_owned(row, name, place) for row in rows]
    manifest = json.loads((project.folder / "target/manifest.json").read_text())
    nodes = {node["name"]: node for node in manifest["nodes"].values()}
    with duckdb.connect(str(project.data / "warehouse.duckdb")) as connection:
        for table, rows in given.items():
            (file := project.folder / f"{table}.json").write_text(json.dumps(rows, default=str))
            _stand_in(connection, nodes[table], file)
    folders = ("bridgehead.intermediate.reconciliation", "bridgehead.marts.finance.reconciliation")
    project.dbt("run", "--full-refresh", "--select", *folders).ok()
    return project


def _owned(row, name, place):
    keys = {k: f"{name}|{v}" for k, v in row.items() if k.endswith("_key") and v}
    runs = {k: place * 1000 + v for k, v in row.items() if k.endswith("run_id")}
    return row | keys | runs | {"organization_id": name}


def _stand_in(connection, node, file):
    """A seed keeps its own rows as well, since they are every organization's defaults."""
    relation = node["relation_name"]
    types = {name: kind for name, kind, *_ in connection.execute(f"describe {relation}").fetchall()}
    rows = f"from read_json(?, columns = {types})"
    if node["resource_type"] == "seed":
        connection.execute(f"insert into {relation} {rows}", [str(file)])
    else:
        is_view = "view" in node["config"]["materialized"]
        connection.execute(f"drop {'view' if is_view else 'table'} {relation}")
        connection.execute(f"create table {relation} as {rows}", [str(file)])


def random_history(seed):
    """A history whose amounts, days and references collide, and its bank lines if known."""
    dice, history = random.Random(seed), History()
    pick = dice.choice

    def text():
        return pick(
            ["", "", f"BK-{pick('abc')}100", "BK-a100 BK-b100", "Bank fee", "po_first", "Deposit"]
        )

    def when():
        return pick([-90, 0, 0, 1, 2])

    def amount():
        return pick([10, 10, 20, 30, -10])

    entries = [(when(), amount(), f"{text()} {n}") for n in range(9)]
    entries.sort(key=lambda line: line[0])
    starts = [n for n, line in enumerate(entries) if n == 0 or entries[n - 1][0] != line[0]]
    # If every download starts at the start of a day, the result must be exactly the lines covered.
    is_tidy, downloads, runs = seed % 2, {}, []
    for _ in range(12):
        match pick(
            ["bank", "bank", "gateway", "booking", "booking", "booking", "decide", "reverse"]
        ):
            case "bank":
                first = pick(starts if is_tidy else range(9))
                last = dice.randint(first + 1, 9)
                opening = pick([None, sum(line[1] for line in entries[:first])])
                lines = entries[first:last][:: pick([1, -1]) if opening is None else 1]
                lines = [(*line, {"payer_ids": PAYERS[int(line[2][-1]) % 3]}) for line in lines]
                runs.append(history.bank(lines, opening, "csv" if opening is None else "mt940"))
                downloads[runs[-1]] = range(first, last)
            case "gateway":
                lines = [
                    (f"t{n}", pick(["charge", "charge", "fee", "payout"]), (d := when()), amount(),
                     {"narrative": text(), "payout_id": pick([None, "po_first"]),
                      "created_at": f"{day(d)} {pick([12, 15])}:00:00Z"})
                    for n in dice.sample(range(5), 3)
                ]  # fmt: skip
                runs.append(history.gateway(lines))
            case "booking":
                methods = ["Credit Card", "Bank Transfer", "Bank Transfer", "Cash", None]
                payments = [(pick(["p", "q", None]), when(), amount(), pick(methods)) for _ in "12"]
                history.booking(pick("abc"), payments)
            case "decide" if known := known_keys(history):
                runs.append(
                    history.decide(
                        pick(known[0]),
                        pick(["match", "match", "unmatch", "charge"]),
                        pick(known[1]),
                    )
                )
            case "reverse" if runs:
                run = runs.pop(dice.randrange(len(runs)))
                history.reverse(run)
                downloads.pop(run, None)
    covered = {n for numbers in downloads.values() for n in numbers}
    return history, Counter(
        (day(entries[n][0]), *entries[n][1:]) for n in covered
    ) if is_tidy else None


def known_keys(history):
    """Keys of lines and payments that a build has shown, since a decision can name no others."""
    lines = history.rows["input_bank_statement"]
    first = min((line["entry_date"] for line in lines), default=date.max)
    payments = [
        f"payment|{row['booking_id']}|{row['transaction_id']}|1"
        for row in history.rows["int_settlement_entries"]
        if row["transaction_id"] and row["occurred_date"] >= first
    ]
    keys = [f"bank|MAIN|CAD|{line['entry_date']}|{line['amount']}.0000|1" for line in lines]
    return (keys, payments) if payments else None
