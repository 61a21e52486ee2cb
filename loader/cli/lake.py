"""`loader export lake`."""

from __future__ import annotations

from loader.cli.common import print_json
from loader.cli.opening import open_warehouse


def export_lake(location: str, forget: bool, as_json: bool) -> None:
    from loader.base import settings
    from loader.base.progress import counted
    from loader.outputs.lake import export, storage

    location = storage.absolute(location)
    with open_warehouse() as (connection, data):
        if forget:
            export.forget(connection, location)
            facts, text = {}, "Erasure and retention will no longer be applied to that lake."
        else:
            done = export.ship(connection, data, location, settings.load().http)
            facts = vars(done)
            text = f"Exported {counted(done.loads, 'new load')} and {counted(done.rows, 'row')}."
            if rewritten := done.rewritten_files:
                text += f" Removed personal data from {counted(rewritten, 'earlier file')}."
            text += f" The lake is at commit {done.commit}."
    if as_json:
        print_json({"ok": True, **facts})
    else:
        print(text)
