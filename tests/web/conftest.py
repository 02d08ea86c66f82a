import pytest

from tests.support.archives import archive, location, sqlite_archive  # noqa: F401
from tests.support.browser import serve, tile_server, visit  # noqa: F401
from tests.support.news_site import news_site  # noqa: F401
from tests.support.pages import NEWS, Reader
from webapp.archive.database import Archive
from webapp.archive.ingest import store


@pytest.fixture(scope="session")
def news(tmp_path_factory):
    """An archive that tests only read."""
    with Archive.open(tmp_path_factory.mktemp("news") / "archive.db") as opened:
        store(opened, NEWS)
        yield opened


@pytest.fixture(scope="session")
def visitor(news):
    return Reader(news)


@pytest.fixture(scope="session")
def editor(news):
    return Reader(news).sign_in()


@pytest.fixture
def site(serve, news):  # noqa: F811
    return serve(news)
