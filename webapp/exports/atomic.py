"""Writing a file so that a failure leaves the old one as it was."""

import os
import secrets
import shutil
from collections.abc import Iterable
from pathlib import Path

from geoparser.errors import YaadMapError


def write_atomically(path: Path, chunks: Iterable[bytes]) -> None:
    try:
        if path.exists() and not path.is_file():  # a pipe or a device cannot be replaced
            with path.open("wb") as file:
                file.writelines(chunks)
        else:
            _replace(path.resolve(), chunks)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise YaadMapError(f"Cannot write {path}: {error.strerror or error}.") from error


def _replace(path: Path, chunks: Iterable[bytes]) -> None:
    draft = path.with_name(f".yaadmap-{secrets.token_hex(4)}.part")
    try:
        with draft.open("xb") as file:
            if path.exists():
                shutil.copymode(path, draft)
            file.writelines(chunks)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
