"""Opens the port of the receiver or the workbench."""

import socket

from loader.base.errors import Code, LoaderError


def on(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=2048)
    except OSError as problem:
        cause = f"Port {port} cannot be opened: {problem.strerror}."
        advice = "Check --host, or choose another --port."
        raise LoaderError(Code.USAGE_INVALID, cause, advice=advice) from None
    # Connections inherit this option. Without it, each response is delayed by 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
