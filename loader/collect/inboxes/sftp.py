"""An inbox on an SFTP server. Its host key is verified before any credential is sent."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

import paramiko
from fsspec.implementations.sftp import SFTPFileSystem
from paramiko.hostkeys import HostKeyEntry, InvalidHostKey
from paramiko.pkey import UnknownKeyType
from paramiko.ssh_exception import IncompatiblePeer

from loader.base.errors import Code, LoaderError
from loader.base.settings import Http, Inbox, secret
from loader.collect.inboxes.folders import FolderInbox
from loader.collect.inboxes.locations import ListedFile, unavailable

_ASK = "Ask the server's owner for its key, and put it in `host_key` or known_hosts."
# Silence paramiko, whose messages name the server.
logging.getLogger("paramiko").addHandler(logging.NullHandler())


class _RefuseUnknownHost(paramiko.MissingHostKeyPolicy):
    def missing_host_key(self, client: object, hostname: str, key: paramiko.PKey) -> None:
        raise unavailable(f"The server's host key is unknown: {key.fingerprint}.", _ASK)


class _SftpFileSystem(SFTPFileSystem):  # type: ignore[misc]
    """fsspec's own connection cannot be told which host keys to trust."""

    cachable = False

    def _connect(self) -> None:
        self.ftp = self.ssh_kwargs["session"]


class SftpInbox(FolderInbox):
    def __init__(self, location: str, inbox: Inbox, http: Http) -> None:
        host, port, user, root = _parts(location)
        self._client = paramiko.SSHClient()
        self._client.set_missing_host_key_policy(_RefuseUnknownHost())
        _trust(self._client, host if port == 22 else f"[{host}]:{port}", inbox)
        password = secret(inbox.password_env) if inbox.password_env else None
        key = _private_key(inbox.key_file, password) if inbox.key_file else None
        if not key and not password:
            raise LoaderError(Code.USAGE_INVALID, "SFTP needs `key_file` or `password_env`.")
        seconds = http.timeout_seconds
        try:
            with self.reading():
                self._client.connect(
                    *(host, port, user, None if key else password, key),
                    allow_agent=False,
                    look_for_keys=False,
                    timeout=seconds,
                    banner_timeout=seconds,
                    auth_timeout=seconds,
                    channel_timeout=seconds,
                )
                session = self._client.open_sftp()
                session.sock.settimeout(seconds)
        except BaseException:
            self.close()
            raise
        super().__init__(_SftpFileSystem(host, session=session), root, inbox)

    def finished(self, entries: list[ListedFile]) -> list[ListedFile]:
        """The server's clock may be hours out, so watch for changes instead."""
        return self.unchanged_after(self.inbox.settle_seconds, entries)

    def modified(self, info: dict[str, Any]) -> float:
        return float(info["mtime"].timestamp())

    def close(self) -> None:
        self._client.close()

    @contextmanager
    def reading(self) -> Iterator[None]:
        try:
            with super().reading():
                yield
        except paramiko.BadHostKeyException as problem:
            cause = f"The server's host key has changed, to {problem.key.fingerprint}."
            raise unavailable(cause, f"Another server may be posing as it. {_ASK}") from None
        except paramiko.AuthenticationException:
            advice = "Check the user, and `key_file` or `password_env`."
            raise unavailable("The server refused the login.", advice) from None
        except IncompatiblePeer:
            cause = (
                "The server offers no host key, key exchange or cipher that is still safe. It may "
                "have only SHA-1, as in ssh-rsa and ssh-dss."
            )
            advice = "Ask its owner to turn on ssh-ed25519 or rsa-sha2-256, and a SHA-2 exchange."
            raise unavailable(cause, advice) from None
        except UnicodeDecodeError:
            raise unavailable("A file's name is not UTF-8.", "Have it renamed.") from None
        except (paramiko.SSHException, paramiko.SFTPError, EOFError):
            raise unavailable("The connection could not be made, or broke.") from None


def _parts(location: str) -> tuple[str, int, str, str]:
    try:
        parts = urlsplit(location)
        if parts.hostname and parts.username and parts.password is None:
            path = unquote(parts.path) or "/~"
            root = f".{path[2:]}" if f"{path}/".startswith("/~/") else path
            return parts.hostname, parts.port or 22, unquote(parts.username), root
    except ValueError:
        pass
    cause = "An SFTP location is sftp://USER@HOST:PORT/FOLDER, with no password in it."
    raise LoaderError(Code.USAGE_INVALID, cause, advice="A password goes in `password_env`.")


def _trust(client: paramiko.SSHClient, name: str, inbox: Inbox) -> None:
    try:
        if inbox.host_key:
            entry = HostKeyEntry.from_line(f"{name} {inbox.host_key.strip()}")
            if not entry or not entry.key:
                raise ValueError
            client.get_host_keys().add(name, entry.key.get_name(), entry.key)
        elif (path := Path(inbox.known_hosts).expanduser()).exists():
            for key in _known_keys(path.read_text("utf-8", "replace"), name):
                client.get_host_keys().add(name, key.get_name(), key)
    except (InvalidHostKey, paramiko.SSHException, ValueError, OSError):
        cause = f"`{'host_key' if inbox.host_key else 'known_hosts'}` cannot be read."
        advice = 'Give the server\'s key as host_key = "ssh-ed25519 AAAA...".'
        raise LoaderError(Code.USAGE_INVALID, cause, advice=advice) from None


def _known_keys(known_hosts: str, name: str) -> list[paramiko.PKey]:
    """The server's keys that are not revoked. paramiko would refuse the file for one odd line."""
    lines = [line.split() for line in known_hosts.splitlines()]
    revoked = {fields[3] for fields in lines if fields[:1] == ["@revoked"] and fields[3:]}
    found = []
    for fields in (each for each in lines if each[2:] and each[0][0] not in "#@"):
        with suppress(InvalidHostKey, paramiko.SSHException, ValueError, AssertionError):
            hosts = fields[0].split(",")
            hashed = (paramiko.HostKeys.hash_host(name, x) for x in hosts if x.startswith("|1|"))
            if {name, *hashed} & {*hosts} and fields[2] not in revoked:
                entry = HostKeyEntry.from_line(" ".join(fields[:3]))
                found += [entry.key] if entry and entry.key else []
    return found


def _private_key(file: str, passphrase: str | None) -> paramiko.PKey:
    encoded: Any = passphrase and passphrase.encode()  # Annotated as str, but it needs bytes.
    try:
        return paramiko.PKey.from_path(Path(file), encoded)
    except (paramiko.SSHException, UnknownKeyType, ValueError, TypeError, OSError):
        advice = "Check its path. If it has a passphrase, `password_env` must hold it."
        raise LoaderError(Code.USAGE_INVALID, "`key_file` cannot be read.", advice=advice) from None
