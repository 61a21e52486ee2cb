"""`loader export lake`."""

from __future__ import annotations

from loader.cli.common import print_json


def export_lake(location: str, forget: bool, as_json: bool) -> None:
    from loader.base import settings
    from loader.base.progress import counted
    from loader.outputs.lake import export

    config, data = settings.load(), settings.data_dir()
    if forget:
        export.forget(data, location, config.warehouse.wait_seconds)
        facts, told = {}, "Forgotten. Erasure and retention no longer reach that lake."
    else:
        done = export.export(data, location, config)
        facts = vars(done)
        told = f"Exported {counted(done.loads, 'new load')}, {counted(done.rows, 'row')}."
        if done.rewritten_files:
            told += f" Blanked details in {counted(done.rewritten_files, 'earlier file')}."
        told += f" The lake is at commit {done.commit}."
    if as_json:
        print_json({"ok": True, **facts})
    else:
        print(told)
