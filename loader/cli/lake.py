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
        facts, text = {}, "Erasure and retention will no longer be applied to that lake."
    else:
        done = export.export(data, location, config)
        facts = vars(done)
        text = f"Exported {counted(done.loads, 'new load')} and {counted(done.rows, 'row')}."
        if done.rewritten_files:
            text += f" Removed personal data from {counted(done.rewritten_files, 'earlier file')}."
        text += f" The lake is at commit {done.commit}."
    if as_json:
        print_json({"ok": True, **facts})
    else:
        print(text)
