"""Real, empty archives. Import the fixtures into a conftest.py.

`archive` runs a test on SQLite, and again on PostgreSQL when YAADMAP_TEST_POSTGRES is a server's URL.
"""

import datetime as dt
import os
import secrets
from contextlib import contextmanager

import psycopg
import pytest
from sqlalchemy import make_url

from webapp.archive.database import Archive
from webapp.archive.location import locate
from webapp.article import Article

POSTGRES = os.environ.get("YAADMAP_TEST_POSTGRES")


@contextmanager
def postgres_database(options=""):
    name = f"yaadmap_test_{secrets.token_hex(6)}"
    with psycopg.connect(POSTGRES, autocommit=True) as server:
        server.execute(f"CREATE DATABASE {name} {options}")
        try:
            yield make_url(POSTGRES).set(database=name).render_as_string(hide_password=False)
        finally:
            server.execute(f"DROP DATABASE {name} WITH (FORCE)")


@pytest.fixture
def postgres_url():
    if not POSTGRES:
        pytest.skip("needs a PostgreSQL server's URL in YAADMAP_TEST_POSTGRES")
    with postgres_database() as url:
        yield url


@pytest.fixture(params=["sqlite", "postgres"] if POSTGRES else ["sqlite"])
def location(request, own_archive, monkeypatch):
    """Where no archive is yet. YAADMAP_DB points there."""
    if request.param == "postgres":
        with postgres_database() as url:
            monkeypatch.setenv("YAADMAP_DB", url)
            yield locate()
    else:
        yield locate()


@pytest.fixture
def archive(location):
    with Archive.open(location) as opened:
        yield opened


@pytest.fixture
def sqlite_archive(own_archive):
    """For tests that the kind of database cannot affect."""
    with Archive.open() as opened:
        yield opened


def article(text, published="2026-03-04", **fields):
    return Article(text, published=published and dt.date.fromisoformat(published), **fields)
