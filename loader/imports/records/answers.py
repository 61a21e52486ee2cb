"""`ops.import_answers`: how a run's file was read, for the next file of its layout and account."""

from dataclasses import dataclass

import msgspec

from loader.base.dbt_sql import IS_REVERSED
from loader.base.layout import Layout
from loader.imports.records.runs import Run
from loader.warehouse import database
from loader.warehouse.database import Connection

# Answers count once their run is committed, so that approval covers them too.
_STANDING = f"from ops.import_runs where status = 'committed' and not {IS_REVERSED}"
_LATEST = f"""
    select signature, account, answers, run_id
    from ops.import_answers join ({_STANDING}) using (run_id)
    where organization_id = ? and kind = ?
    qualify run_id = max(run_id) over (partition by signature, account)
    order by run_id desc
"""


@dataclass(frozen=True)
class Answers:
    signature: str
    # Empty if neither the file nor the command names one.
    account: str
    layout: Layout
    run_id: int | None = None


def latest(connection: Connection, organization_id: str, kind: str) -> list[Answers]:
    """The answers in force for each layout and account, newest first."""
    found = connection.execute(_LATEST, [organization_id, kind]).fetchall()
    return [
        Answers(signature, account, msgspec.json.decode(text, type=Layout), run_id)
        for signature, account, text, run_id in found
    ]


def layouts(connection: Connection) -> set[tuple[str, str]]:
    """Each input, with the signature of each layout that has been imported as it."""
    query = f"""
        select distinct kind, signature from ops.import_answers join ({_STANDING}) using (run_id)
    """
    return set(connection.execute(query).fetchall())


def save(connection: Connection, run: Run, answers: Answers) -> None:
    given = {name: value for name, value in msgspec.to_builtins(answers.layout).items() if value}
    row = {"run_id": run.run_id, "signature": answers.signature, "account": answers.account}
    text = msgspec.json.encode(given).decode()
    database.insert(connection, "ops.import_answers", row | {"answers": text})
