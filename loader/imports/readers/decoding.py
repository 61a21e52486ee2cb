"""A file as text: UTF-8, or the encoding that a person names. Nothing is guessed."""

import codecs
import re
from collections.abc import Iterator
from typing import TextIO

from loader.base.errors import Code, LoaderError
from loader.imports.questions import Question, Unanswered
from loader.imports.readers.base import IncomingFile

CHUNK = 2_000_000
_UNREADABLE = re.compile("[\0\ud800-\udfff]")
_ADVICE = "In Excel, use Save As with the type CSV UTF-8. Or name its encoding with --encoding."


def opened(source: IncomingFile) -> TextIO:
    """With line endings as they are. Go through `chunks` first, which refuses what is not text."""
    return _open(source, newline="")


def chunks(source: IncomingFile) -> Iterator[str]:
    """The whole text, with every line ended by LF."""
    line = 1
    cause = f"The file is not {source.given.encoding or 'UTF-8'} text."
    try:
        with _open(source, newline=None) as file:
            while chunk := file.read(CHUNK):
                is_plain = chunk.isascii() and "\0" not in chunk
                if not is_plain and (found := _UNREADABLE.search(chunk)):
                    line += chunk.count("\n", 0, found.start())
                    break
                line += chunk.count("\n")
                yield chunk
            else:
                return
    except UnicodeError:
        pass
    code = Code.IMPORT_ENCODING_INVALID
    if source.given.encoding:
        raise LoaderError(code, cause, advice=_ADVICE, line=line)
    text = f"{cause} Save it as CSV UTF-8, or say which encoding it has."
    usual = ("utf-16",) if b"\0" in source.head else ("windows-1252", "windows-1250")
    raise Unanswered(Question(text, "encoding", usual, True, code, {"line": line}))


def whole(source: IncomingFile) -> str:
    return "".join(chunks(source))


def _open(source: IncomingFile, newline: str | None) -> TextIO:
    try:
        name = codecs.lookup(source.given.encoding or "utf-8").name
        name = "utf-8-sig" if name == "utf-8" else name
        return source.path.open(encoding=name, errors="surrogateescape", newline=newline)
    except LookupError:
        advice = "Name one such as windows-1252 or utf-16."
        cause = "There is no encoding of that name."
        raise LoaderError(Code.USAGE_INVALID, cause, advice=advice) from None
