"""A file's bytes as text, streamed."""

import codecs
import io
import re
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain
from typing import IO

from geoparser.errors import InputError, TooLargeError

MAX_LINE_LENGTH = 16_000_000  # room for the longest text with every character written as a JSON escape
_BLOCK = 1 << 16
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
_UNDECODED = re.compile("[\ud800-\udfff]")


def peek(file: IO[bytes]) -> tuple[bytes, IO[bytes]]:
    """A file's first bytes, and the file to go on with, which still holds them. Works on pipes too."""
    if file.seekable():
        start = file.tell()
        head = file.read(io.DEFAULT_BUFFER_SIZE)
        file.seek(start)
        return head, file
    buffered = file if isinstance(file, io.BufferedReader) else io.BufferedReader(file)  # type: ignore[type-var]
    return buffered.peek(), buffered


def text_pieces(file: IO[bytes], name: str) -> Iterator[str]:
    """Bytes that do not fit the file's encoding come out as surrogates, for `require_decoded` to find."""
    head, file = peek(file)
    pieces = iter(partial(file.readline, _BLOCK), b"")
    if b"\0" in head[:8]:  # its bytes cannot be cut into lines before they are decoded
        yield from _decode(head, pieces, name)
        return
    for piece in pieces:
        # ASCII reads the same in each encoding, so the first line that holds more is the one to judge by.
        if not piece.isascii():
            sample = piece if piece.endswith(b"\n") else piece + next(pieces, b"")
            yield from _decode(sample, chain([sample], pieces), name)
            return
        yield piece.decode()


def _decode(sample: bytes, pieces: Iterator[bytes], name: str) -> Iterator[str]:
    import chardet

    encoding = chardet.detect(sample, include_encodings=_ENCODINGS)["encoding"]
    if encoding is None:
        raise InputError(f"{name} is not text. Save it as text, HTML, JSON Lines, CSV or XLSX.")
    try:
        yield from codecs.iterdecode(pieces, encoding, "surrogateescape")
    except UnicodeError as error:
        raise InputError(f"{name} is cut off or damaged: it is not {encoding} throughout.") from error


def require_decoded(text: str) -> str:
    if has_surrogates(text):
        raise InputError("it mixes two character encodings. Save the file again as UTF-8.")
    return text


def has_surrogates(text: str) -> bool:
    try:
        text.encode()
    except UnicodeEncodeError:
        return True
    return False


def without_surrogates(text: str) -> str:
    """Half an emoji, which JSON can spell, becomes one replacement character, so offsets hold."""
    return _UNDECODED.sub("\ufffd", text) if has_surrogates(text) else text


def lines_of(pieces: Iterable[str]) -> Iterator[str]:
    """Lines with their endings. Of a line past MAX_LINE_LENGTH, only enough is kept to tell that it is."""
    parts: list[str] = []
    length = 0
    for piece in pieces:
        for part in io.StringIO(piece, newline=""):
            if parts and parts[-1].endswith("\r") and part != "\n":
                yield "".join(parts)
                parts, length = [], 0
            if length <= MAX_LINE_LENGTH or part.endswith(("\r", "\n")):
                parts.append(part)
                length += len(part)
            if part.endswith("\n"):
                yield "".join(parts)
                parts, length = [], 0
    if parts:
        yield "".join(parts)


def whole_text(pieces: Iterable[str], name: str, limit: int) -> str:
    text = io.StringIO(newline="")
    for piece in pieces:
        text.write(piece)
        if text.tell() > limit:
            raise TooLargeError(
                f"{name} has more than {limit:,} characters, the limit for a file of its kind."
            )
    return text.getvalue()
