"""A loopback web server for a folder, which can be told to misbehave."""

import json
import threading
from collections import defaultdict
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, HTTPServer, ThreadingHTTPServer


def answer(status=200, body=b"", headers=None):
    def respond(handler):
        handler.send_response(status)
        for name, value in ({"Content-Length": len(body)} | (headers or {})).items():
            handler.send_header(name, str(value))
        handler.end_headers()
        handler.wfile.write(body)

    return respond


def redirect(url):
    return answer(302, headers={"Location": url})


def silence(handler):
    handler.rfile.read(1)  # Returns when the client gives up.


class Server:
    """`script[name]` holds the next answers for a file. Once they are used, it is served."""

    def __init__(self, folder, tls=None):
        self.script, self.requests = defaultdict(list), []
        server = self

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                server.requests.append((self.path, dict(self.headers)))
                name = self.path.partition("?")[0].lstrip("/")
                if server.script[name]:
                    respond = server.script[name].pop(0)
                elif (folder / name).is_file():
                    respond = answer(body=(folder / name).read_bytes())
                else:
                    respond = answer(404)
                with suppress(OSError):
                    respond(self)

            def log_message(self, *_):
                pass

        self._http = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        if tls:
            self._http.socket = tls.wrap_socket(self._http.socket, server_side=True)
        self.url = f"{'https' if tls else 'http'}://127.0.0.1:{self._http.server_port}"
        self.index = f"{self.url}/manifest.json"

    def hits(self, name):
        return sum(path.partition("?")[0] == f"/{name}" for path, _ in self.requests)

    def __enter__(self):
        threading.Thread(target=self._http.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *_):
        self._http.shutdown()
        self._http.server_close()


class Hook(HTTPServer):
    """Takes alerts."""

    def __init__(self):
        hook, self.status, self.messages = self, 200, []

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                message = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
                hook.messages += [message] if hook.status == 200 else []
                self.send_response(hook.status)
                self.end_headers()

            def log_message(self, *_):
                pass

        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"json://127.0.0.1:{self.server_port}/SECRET"
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def titles(self):
        return [message["title"].removeprefix("Bridgehead: ") for message in self.messages]
