"""A real SFTP server on loopback, for a folder. It can only be read."""

import io
import os
import socket
import threading
from contextlib import suppress

import paramiko
from cryptography.hazmat.primitives import serialization as written
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

PASSWORD = "SECRET-password"


def new_key(path=None, passphrase=None):
    locked = written.BestAvailableEncryption(passphrase) if passphrase else written.NoEncryption()
    text = Ed25519PrivateKey.generate().private_bytes(
        written.Encoding.PEM, written.PrivateFormat.OpenSSH, locked
    )
    if path:
        path.write_bytes(text)
    return paramiko.Ed25519Key(file_obj=io.StringIO(text.decode()), password=passphrase)


def public(key):
    return f"{key.get_name()} {key.get_base64()}"


class SftpServer:
    def __init__(self, folder):
        self.folder, self.key, self.user_key = folder, new_key(), None
        self.logins, self.opened, self._transports = [], [], []
        self._socket = socket.create_server(("127.0.0.1", 0))
        self.port = self._socket.getsockname()[1]
        threading.Thread(target=self._serve, daemon=True).start()

    def close(self):
        with suppress(OSError):
            self._socket.shutdown(socket.SHUT_RDWR)
        self._socket.close()
        for transport in self._transports:
            transport.close()

    def _serve(self):
        with suppress(OSError):
            while True:
                transport = paramiko.Transport(self._socket.accept()[0])
                self._transports.append(transport)
                transport.add_server_key(self.key)
                transport.set_subsystem_handler("sftp", paramiko.SFTPServer, _Files)
                transport.start_server(threading.Event(), _Door(self))


class _Door(paramiko.ServerInterface):
    def __init__(self, owner):
        self.owner = owner

    def get_allowed_auths(self, username):
        return "password,publickey"

    def check_auth_password(self, username, password):
        return self._admit(username, password == PASSWORD)

    def check_auth_publickey(self, username, key):
        return self._admit(username, key == self.owner.user_key)

    def check_channel_request(self, kind, chanid):
        return paramiko.OPEN_SUCCEEDED

    def _admit(self, username, is_right):
        self.owner.logins.append(username)
        return paramiko.AUTH_SUCCESSFUL if is_right else paramiko.AUTH_FAILED


class _Files(paramiko.SFTPServerInterface):
    def __init__(self, door):
        self.owner = door.owner

    def list_folder(self, path):
        if not (folder := self._at(path)).is_dir():
            return paramiko.SFTP_NO_SUCH_FILE
        return [paramiko.SFTPAttributes.from_stat(p.stat(), p.name) for p in folder.iterdir()]

    def stat(self, path):
        if not self._at(path).exists():
            return paramiko.SFTP_NO_SUCH_FILE
        return paramiko.SFTPAttributes.from_stat(self._at(path).stat())

    def open(self, path, flags, attr):
        if flags & (os.O_WRONLY | os.O_RDWR) or "forbidden" in path:
            return paramiko.SFTP_PERMISSION_DENIED
        self.owner.opened.append(self._at(path).name)
        handle = paramiko.SFTPHandle(flags)
        handle.readfile = self._at(path).open("rb")
        return handle

    def _at(self, path):
        return self.owner.folder / path.lstrip("/")
