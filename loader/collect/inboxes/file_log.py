"""`ops.inbox_files`: the result of importing each file, and whether to try it again."""

import hashlib
from dataclasses import asdict, dataclass

import msgspec

from loader.base import files
from loader.base.dbt_sql import IS_REVERSED
from loader.collect.inboxes.locations import ListedFile
from loader.imports.pipeline import Importer
from loader.imports.records import runs
from loader.imports.staging import seed_tables
from loader.landing import kinds
from loader.warehouse import database

# These keys of a declaration do not affect how a file is read.
_WORDING = {"about", "owner", "frequency", "feeds", "notes"}
_VERDICT = f"""
    case
        when {runs.STANDS} then 'stands'
        when status = 'declined' or {IS_REVERSED} then 'unwanted'
        when status = 'rejected' then 'rejected'
        else 'quarantined'
    end
"""


@dataclass(frozen=True)
class SeenFile:
    run_id: int
    # One of: `stands` (committed or staged), `unwanted` (declined or reversed), `rejected`, and
    # `quarantined` (no row was accepted).
    verdict: str
    # Hashes of the settings it was read with: the user's own, and those plus the built-in ones.
    own_terms: str
    all_terms: str
    # For a file that is held back, the value of `FileLog.landed` when it was last tried.
    held_at: str | None = None


class FileLog:
    def __init__(self, inbox: str, importer: Importer) -> None:
        self._inbox, self._connection = inbox, importer.connection
        kind, layout = importer.request.kind, importer.request.layout
        self._scope, self._sheet = (importer.organization_id, kind.name), layout.sheet
        self.own_terms, self.all_terms = _terms(inbox, importer)

    def fingerprint(self, entry: ListedFile) -> str:
        listed = ascii(entry.name), entry.size_bytes, entry.modified
        return _hash(self._inbox, self._scope, entry.checksum or listed)

    def of_finished_zip(self, entry: ListedFile) -> str:
        """With other settings a ZIP is opened again, since a reversed file in it is then due."""
        return _hash(self.fingerprint(entry), self.own_terms)

    def recall(self, fingerprints: list[str]) -> dict[str, SeenFile]:
        found = self._connection.execute(
            f"""
            select fingerprint, run_id, {_VERDICT}, own_terms, all_terms, held_at
            from ops.inbox_files join ops.import_runs using (run_id)
            where fingerprint in (select unnest(from_json(?, '["varchar"]')))
            """,
            [msgspec.json.encode(fingerprints).decode()],
        ).fetchall()
        return {fingerprint: SeenFile(*rest) for fingerprint, *rest in found}

    def of_content(self, sha256: str | None) -> SeenFile | None:
        """The run that decides this content, under any name, from any inbox or imported by hand."""
        found = self._connection.execute(
            f"""
            select run_id, {_VERDICT}, coalesce(own_terms, $5), coalesce(all_terms, $6), held_at
            from ops.import_runs left join ops.inbox_files using (run_id)
            where {runs.SAME_FILE} and (status != 'rejected' or inbox = $7)
            order by {runs.STANDS} desc, run_id desc, all_terms = $6 desc limit 1
            """,
            [*self._scope, sha256, self._sheet, self.own_terms, self.all_terms, self._inbox],
        ).fetchall()
        return SeenFile(*found[0]) if found else None

    def has_new_settings(self, seen: SeenFile) -> bool:
        """A declined or reversed file is retried only if the user's own settings have changed."""
        if seen.verdict == "unwanted":
            return seen.own_terms != self.own_terms
        return seen.verdict != "stands" and seen.all_terms != self.all_terms

    def landed(self) -> str:
        """A hash that changes whenever a cross-file check might come out differently."""
        found = self._connection.execute(
            """
            select count(*), count(decided_at), (select max(close_id) from ops.period_closes)
            from ops.import_runs where organization_id = ? and kind = ? and status != 'rejected'
            """,
            self._scope,
        ).fetchall()
        return _hash(found)

    def tried(self, run: runs.Run, is_held_back: bool) -> SeenFile:
        assert run.run_id
        is_rejected = run.status == "rejected"
        held_at = self.landed() if is_rejected and is_held_back else None
        verdict = "rejected" if is_rejected else "stands"
        return SeenFile(run.run_id, verdict, self.own_terms, self.all_terms, held_at)

    def note(self, fingerprint: str, seen: SeenFile) -> None:
        row = {"inbox": self._inbox, "fingerprint": fingerprint, **asdict(seen)}
        del row["verdict"]
        with database.transaction(self._connection):
            self.forget(fingerprint)
            database.insert(self._connection, "ops.inbox_files", row)

    def forget(self, fingerprint: str) -> None:
        self._connection.execute("delete from ops.inbox_files where fingerprint = ?", [fingerprint])

    def renew_standing(self) -> None:
        """Give the imported files the hashes of the current settings.

        A reversed file is imported again when its settings change. Without this, a change that was
        made before the reversal would count as one, and would undo it.
        """
        self._connection.execute(
            f"""
            update ops.inbox_files set own_terms = $1, all_terms = $2
            where inbox = $3 and all_terms != $2
                and run_id in (select run_id from ops.import_runs where {runs.STANDS})
            """,
            [self.own_terms, self.all_terms, self._inbox],
        )


def _terms(inbox: str, importer: Importer) -> tuple[str, str]:
    settings, kind = importer.settings, importer.request.kind
    mapping, values = settings.inboxes[inbox].mapping, settings.inboxes[inbox].values
    layouts = [
        settings.imports.locale(importer.organization_id),
        settings.mappings.get(mapping or ""),
    ]
    path = kinds.paths()[kind.name]
    declared = msgspec.toml.decode(path.read_text("utf-8-sig")) if path.parent == kinds.OWN else {}
    own = _hash(mapping, values, _what_is_set(declared), [_what_is_set(each) for each in layouts])
    seeds = [files.sha256(seed_tables.path_of(name)) for name in kind.seeds]
    limits = importer.limit_mb, settings.imports.cross_row
    return own, _hash(own, _what_is_set(kind), *limits, *seeds)


def _what_is_set(fields: object) -> dict[str, object]:
    plain = msgspec.to_builtins(fields) or {}
    return {name: value for name, value in plain.items() if value and name not in _WORDING}


def _hash(*parts: object) -> str:
    return hashlib.sha256(msgspec.json.encode(parts, order="deterministic")).hexdigest()[:32]
