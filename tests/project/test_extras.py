import subprocess
import sys

from support.product import ROOT

IMPORT_ALL = """
import importlib, pkgutil, sys
extras = '''adlfs aiohttp authlib botocore dlt fastapi flask flask_wtf joserfc limits openpyxl
paramiko pdfplumber psycopg pyarrow pypdfium2 pyrage pyspark s3fs starlette tomlkit uvicorn waitress
werkzeug wtforms'''
sys.modules.update(dict.fromkeys(extras.split()))
for module in pkgutil.walk_packages(["loader"], "loader."):
    if module.name not in ("loader.__main__", "loader.project.dbt_plugin"):
        try:
            importlib.import_module(module.name)
        except ImportError:
            print(module.name)
"""


def test_only_the_modules_behind_an_extra_need_its_libraries():
    done = subprocess.run(
        [sys.executable, "-c", IMPORT_ALL], cwd=ROOT, capture_output=True, text=True, check=True
    )

    # Most modules of these two packages need their extra.
    optional = ("loader.ui.", "loader.outputs.publishing.postgres.")
    assert [name for name in done.stdout.split() if not name.startswith(optional)] == [
        "loader.collect.inboxes.sftp",
        "loader.collect.receiver.guards",
        "loader.collect.receiver.server",
        "loader.collect.receiver.uploads",
        "loader.collect.receiver.webhooks",
        "loader.imports.readers.pdf.pages",
    ]
