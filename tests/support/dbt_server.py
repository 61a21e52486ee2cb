"""Forks each dbt command of the tests from a process that has already imported dbt.

It is still real dbt, in a process of its own. Only work that cannot change a result is saved:
dbt is imported once, and all the tests' projects share one cache of compiled Jinja.
"""

import atexit
import gc
import json
import os
import signal
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from functools import cache
from pathlib import Path

# Windows cannot fork, and the system libraries of macOS do not survive it.
IS_AVAILABLE = sys.platform == "linux"
CACHE = Path(__file__).parents[2] / ".pytest_cache" / "jinja"
TIMEOUT_SECONDS = 500


@contextmanager
def process(folder, env):
    os.umask(umask := os.umask(0o077))
    yield lambda arguments, more: _run(arguments, folder, {**env, **more}, umask)


def _run(arguments, folder, env, umask):
    """Returns dbt's exit status and its output. One command runs at a time."""
    with tempfile.NamedTemporaryFile("r", errors="replace") as output:
        request = [list(map(str, arguments)), str(Path(folder).resolve()), env, umask, output.name]
        print(json.dumps(request), file=_server().stdin, flush=True)
        return int(_server().stdout.readline()), output.read()


@cache
def _server():
    command = [sys.executable, "-P", __file__]
    server = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
    atexit.register(server.communicate)  # Waiting for it also lets `time` count dbt's CPU.
    return server


def _serve():
    gc.disable()
    _import_dbt()
    gc.freeze()
    is_warm = False
    for request in map(json.loads, sys.stdin):
        parsed = Path(request[1], "target", "partial_parse.msgpack")
        if not is_warm and (is_warm := parsed.exists()):
            _build_serializers(parsed)
            gc.collect()
            gc.freeze()
        if not (pid := os.fork()):
            _become_dbt(*request)
        print(os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]), flush=True)


def _become_dbt(arguments, folder, env, umask, output):
    from dbt.cli.main import cli
    from dbt_common.invocation import reset_invocation_id

    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(os.open(output, os.O_WRONLY), 1)
    os.dup2(1, 2)
    os.chdir(folder)
    os.umask(umask)
    os.environ.clear()
    os.environ.update(env)
    sys.argv[1:] = arguments
    signal.alarm(TIMEOUT_SECONDS)
    reset_invocation_id()
    gc.set_threshold(100_000)
    gc.enable()
    try:
        cli()
    except SystemExit as end:
        atexit._run_exitfuncs()  # The adapter closes the warehouse here.
        sys.stdout.flush()
        os._exit(end.code or 0)


def _import_dbt():
    """Also builds the JSON schemas that dbt would build on first use."""
    import dbt.adapters.duckdb
    import dbt.cli.main
    import dbt.task.build  # noqa: F401
    from dbt.adapters.duckdb import DuckDBCredentials
    from dbt.artifacts.resources import ModelConfig, NodeConfig, SeedConfig, TestConfig
    from dbt.contracts.graph import nodes, unparsed
    from dbt.contracts.project import Configuration, PackageConfig, Project, ProjectFlags

    import loader.project.dbt_plugin  # noqa: F401
    from loader.project import shortcuts

    shortcuts.take(CACHE)
    configs = (ModelConfig, NodeConfig, SeedConfig, TestConfig)
    others = (Configuration, DuckDBCredentials, PackageConfig, Project, ProjectFlags)
    parsed = (nodes.ModelNode, nodes.SeedNode, nodes.HookNode, unparsed.UnparsedUnitTest)
    tests = (nodes.GenericTestNode, nodes.SingularTestNode)
    for contract in (*configs, *others, *parsed, *tests):
        contract.json_schema()
    # The same text, but `dumps` is written in C and `dump` is not.
    json.dump = lambda value, file, **options: file.write(json.dumps(value, **options))


def _build_serializers(parsed):
    """dbt generates a class's serializers on first use, so read and write one project's nodes."""
    from dbt.contracts.graph.manifest import Manifest
    from dbt.parser.manifest import extended_mashumaro_encoder, extended_mashumuro_decoder

    manifest = Manifest.from_msgpack(parsed.read_bytes(), decoder=extended_mashumuro_decoder)
    manifest.to_msgpack(extended_mashumaro_encoder)
    manifest.build_flat_graph()
    manifest.fill_tracking_metadata = lambda: None  # It needs the flags of a running command.
    manifest.writable_manifest().to_dict(omit_none=False, context={"artifact": True})


if __name__ == "__main__":
    _serve()
