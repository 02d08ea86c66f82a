"""Editors' accounts, for a shared server."""

import datetime as dt
import re
import secrets
import unicodedata
from functools import cache
from typing import NamedTuple

from sqlalchemy import select
from werkzeug.security import check_password_hash, generate_password_hash

from geoparser.errors import InputError
from webapp.archive.database import Archive
from webapp.archive.tables.editing import editors

SHORTEST_PASSWORD, LONGEST_PASSWORD = 10, 1_000
_NAME = re.compile(r"[^\W_][\w .@'’-]{0,59}")
_RESERVED = "owner"  # what the log calls whoever has the link that `serve` prints
_EDITORS = select(editors.c.name, editors.c.session_key, editors.c.added).order_by(editors.c.login)


class Editor(NamedTuple):
    name: str
    session_key: str
    added: str


def login_of(name: str) -> str:
    return _tidy(name).casefold()


def check_new_name(archive: Archive, name: str) -> None:
    if not _NAME.fullmatch(_tidy(name)):
        raise InputError(
            "A name has up to 60 letters, digits, spaces and . @ ' - _, and starts with a letter or digit."
        )
    if login_of(name) == _RESERVED:
        raise InputError(
            f"The log uses {_RESERVED!r} for the link that `yaadmap serve` prints. Choose another name."
        )
    if known := _named(archive, name):
        raise InputError(f"{known.name} is an editor already. `yaadmap editor password` sets a new password.")


def add(archive: Archive, name: str, password: str) -> Editor:
    credentials = _credentials(password)
    added = dt.datetime.now(dt.UTC).isoformat(timespec="seconds")
    with archive.write() as connection:
        check_new_name(archive, name)
        connection.execute(
            editors.insert().values(login=login_of(name), name=_tidy(name), added=added, **credentials)
        )
        return find(archive, name)


def set_password(archive: Archive, name: str, password: str) -> Editor:
    """Also ends the editor's sessions."""
    credentials = _credentials(password)
    with archive.write() as connection:
        find(archive, name)
        connection.execute(editors.update().where(editors.c.login == login_of(name)).values(credentials))
        return find(archive, name)


def remove(archive: Archive, name: str) -> Editor:
    """Their sessions end. Their corrections stay."""
    with archive.write() as connection:
        editor = find(archive, name)
        connection.execute(editors.delete().where(editors.c.login == login_of(name)))
    return editor


def listed(archive: Archive) -> list[Editor]:
    with archive.read() as connection:
        return [Editor(*row) for row in connection.execute(_EDITORS)]


def find(archive: Archive, name: str) -> Editor:
    if editor := _named(archive, name):
        return editor
    raise InputError(f"There is no editor called {name!r}. `yaadmap editor list` shows them.")


def with_session(archive: Archive, session_key: str) -> Editor | None:
    with archive.read() as connection:
        row = connection.execute(_EDITORS.where(editors.c.session_key == session_key)).first()
    return Editor(*row) if row else None


def authenticate(archive: Archive, name: str, password: str) -> Editor | None:
    """An unknown name takes as long as a wrong password."""
    if len(password) > LONGEST_PASSWORD or not _NAME.fullmatch(_tidy(name)):
        return None
    query = _EDITORS.add_columns(editors.c.password_hash).where(editors.c.login == login_of(name))
    with archive.read() as connection:
        row = connection.execute(query).first()
    right = check_password_hash(row.password_hash if row else _decoy(), _as_typed_anywhere(password))
    return Editor(row.name, row.session_key, row.added) if row and right else None


def _named(archive: Archive, name: str) -> Editor | None:
    return next((editor for editor in listed(archive) if login_of(editor.name) == login_of(name)), None)


def _credentials(password: str) -> dict[str, str]:
    if not SHORTEST_PASSWORD <= len(password) <= LONGEST_PASSWORD:
        raise InputError(f"A password has from {SHORTEST_PASSWORD} to {LONGEST_PASSWORD:,} characters.")
    if not _as_typed_anywhere(password).isprintable():
        raise InputError("The password holds a character that cannot be typed into the sign-in form.")
    return {
        "password_hash": generate_password_hash(_as_typed_anywhere(password), "scrypt"),
        "session_key": secrets.token_hex(16),
    }


def _as_typed_anywhere(text: str) -> str:
    """Keyboards differ in how they spell an accent."""
    return unicodedata.normalize("NFKC", text)


def _tidy(name: str) -> str:
    return " ".join(_as_typed_anywhere(name).split())


@cache
def _decoy() -> str:
    return generate_password_hash(secrets.token_hex(16), "scrypt")
