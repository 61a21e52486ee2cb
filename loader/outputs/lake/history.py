"""Checks that the warehouse's history continues what it has already exported to the lake."""

import hashlib

from loader.base.errors import Code, LoaderError
from loader.outputs.lake.commits import Commit, LoaderState
from loader.warehouse.database import Connection

# The lake combines loader and run numbers into one integer. See macros/spark/lake.sql.
MOST_LOADERS, MOST_RUNS = 200, 10_000_000
# Rows are only ever appended to these. A package pulled again after a restore gives the same row.
_SERIES = {
    "loads": """
        select load_id, organization_id, sha256, null as run_id from ops.packages union all
        select load_id, organization_id, concat(sha256, kind, epoch_us(decided_at)), run_id
        from ops.import_runs where load_id is not null order by load_id
    """,
    "period closes": "from ops.period_closes order by close_id",
    "batches": "select batch_id, epoch_us(created_at) from ops.export_batches order by 1",
    "voided batches": "select batch_id from ops.export_batches where voided_at is not null "
    "order by voided_at, batch_id",
    "erasures": "select organization_id, customer_id from ops.erasures order by erased_at, 1, 2",
}


class WarehouseHistory:
    def __init__(self, connection: Connection) -> None:
        first = "select sha256, epoch_us(committed_at) from ops.packages order by load_id limit 1"
        if not (found := connection.execute(first).fetchall()):
            advice = "Run `loader pull` first."
            raise LoaderError(Code.USAGE_INVALID, "Nothing is loaded yet.", advice=advice)
        # This survives a restore, and differs between two warehouses that pull the same packages.
        self.identity = digest(found)
        self.facts = {name: connection.execute(query).fetchall() for name, query in _SERIES.items()}
        self.organizations = sorted({load[1] for load in self.facts["loads"]})
        self.load_id = int(self.facts["loads"][-1][0])
        if max(load[3] or 0 for load in self.facts["loads"]) >= MOST_RUNS:
            cause = f"A lake holds fewer than {MOST_RUNS:,} import runs from one warehouse."
            raise LoaderError(Code.LAKE_CONFLICT, cause)

    def summary(self) -> dict[str, tuple[int, str]]:
        return {name: (len(facts), digest(facts)) for name, facts in self.facts.items()}

    def state_in(self, head: Commit) -> LoaderState:
        """This warehouse's state in the lake. Fails if it conflicts with what the lake holds."""
        others = [loader for key, loader in head.loaders.items() if key != self.identity]
        fed = {organization for loader in others for organization in loader.organizations}
        if taken := sorted(fed.intersection(self.organizations)):
            raise LoaderError(
                Code.LAKE_CONFLICT,
                "Another warehouse already exports the same organization to this lake.",
                advice="Export it from that warehouse only, or start a new lake.",
                organization=", ".join(taken),
            )
        if len(others) >= MOST_LOADERS:
            raise LoaderError(
                Code.LAKE_CONFLICT, f"At most {MOST_LOADERS} warehouses can share a lake."
            )
        own = head.loaders.get(self.identity, LoaderState(len(others) + 1))
        for name, (count, held) in own.lineage.items():
            if digest(self.facts[name][:count]) != held:
                how = "lacks" if len(self.facts[name]) < count else "differs in"
                cause = f"The warehouse {how} {name} that it exported before. Was it restored?"
                raise LoaderError(Code.LAKE_CONFLICT, cause)
        return own


def digest(facts: object) -> str:
    return hashlib.sha256(repr(facts).encode()).hexdigest()[:24]
