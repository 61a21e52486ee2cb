"""Forks each dbt command of the tests from a process that has already imported dbt.

It is still real dbt, in a process of its own. Only work that cannot change a result is saved:
imports, compiling the same Jinja again, and formatting debug messages that nothing logs.
"""

import atexit
import gc
import hashlib
import json
import marshal
import os
import signal
import subprocess
import sys
import tempfile
from contextlib import suppress
from functools import cache
from pathlib import Path

# Windows cannot fork, and the system libraries of macOS do not survive it.
IS_AVAILABLE = sys.platform == "linux"
CACHE = Path(__file__).parents[2] / ".pytest_cache" / "jinja"
TIMEOUT_SECONDS = 500


def run(arguments, folder, env=None):
    """Returns dbt's exit status and its output. One command runs at a time."""
    os.umask(umask := os.umask(0o077))
    with tempfile.NamedTemporaryFile("r", errors="replace") as output:
        env = dict(os.environ if env is None else env)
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
    _cache_compiled_templates()
    _skip_unlogged_debug_events()
    gc.freeze()
    for line in sys.stdin:
        if not (pid := os.fork()):
            _become_dbt(*json.loads(line))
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
    """Also builds the serializers and JSON schemas that dbt would build on first use."""
    import dbt.adapters.duckdb
    import dbt.cli.main
    import dbt.task.build  # noqa: F401
    from dbt.artifacts.resources import ModelConfig, NodeConfig, SeedConfig, TestConfig
    from dbt.contracts.graph.manifest import Manifest
    from dbt.contracts.project import PackageConfig, Project, ProjectFlags

    import loader.project.dbt_plugin  # noqa: F401

    configs = (ModelConfig, NodeConfig, SeedConfig, TestConfig)
    for contract in (*configs, PackageConfig, Project, ProjectFlags):
        contract.json_schema()
    Manifest.from_msgpack(Manifest().to_msgpack())
    # The same text, but `dumps` is written in C and `dump` is not.
    json.dump = lambda value, file, **options: file.write(json.dumps(value, **options))


def _cache_compiled_templates():
    """Jinja's own bytecode cache does not cover templates that are made from strings."""
    from importlib.metadata import version

    from dbt_common.clients.jinja import MacroFuzzEnvironment

    versions = [sys.version, version("jinja2"), version("dbt-common")]
    compile_template = MacroFuzzEnvironment.compile
    CACHE.mkdir(parents=True, exist_ok=True)

    def cached(environment, source, *more, **options):
        if more or options or not isinstance(source, str):
            return compile_template(environment, source, *more, **options)
        key = repr([versions, type(environment).__name__, source])
        file = CACHE / hashlib.sha256(key.encode()).hexdigest()
        with suppress(OSError, EOFError):  # Not there yet, or another process is writing it.
            return marshal.loads(file.read_bytes())
        code = compile_template(environment, source)
        with suppress(OSError):
            file.write_bytes(marshal.dumps(code))
        return code

    MacroFuzzEnvironment.compile = cached


def _skip_unlogged_debug_events():
    from dbt_common.events.base_types import EventLevel
    from dbt_common.events.event_manager import EventManager

    fire = EventManager.fire_event

    def fire_if_logged(manager, e, level=None, *more, **options):
        is_debug = (level or e.level_tag()) == EventLevel.DEBUG
        if not is_debug or any(logger.level == EventLevel.DEBUG for logger in manager.loggers):
            fire(manager, e, level, *more, **options)

    EventManager.fire_event = fire_if_logged


if __name__ == "__main__":
    _serve()
