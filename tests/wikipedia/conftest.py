import gzip
import json

import pytest

from tests.gazetteer.conftest import run  # noqa: F401
from tests.support.archives import archive, location, postgres_url, sqlite_archive  # noqa: F401
from tests.support.wikipedia import ImitationWikipedia


@pytest.fixture(autouse=True)
def wikipedia(monkeypatch):
    """In every test, so that none can reach the real site."""
    with ImitationWikipedia() as site:
        monkeypatch.setenv("YAADMAP_MIRROR_WIKIPEDIA", site.address)
        monkeypatch.setenv("YAADMAP_PACE", "0")
        monkeypatch.delenv("YAADMAP_CONTACT", raising=False)
        yield site


@pytest.fixture(scope="session")
def rows(shared):
    def rows(name):
        with gzip.open(shared / "wikipedia" / f"{name}.jsonl.gz") as file:
            return [json.loads(line) for line in file]

    return rows
