import pytest

from tests.support.archives import archive, location, postgres_url, sqlite_archive  # noqa: F401
from tests.support.browser import serve, visit  # noqa: F401
from webapp.app import create_app


@pytest.fixture
def app(archive):  # noqa: F811
    app = create_app(archive)
    app.testing = True
    yield app
    app.extensions["site"].close()


@pytest.fixture
def editor(app):
    client = app.test_client()
    client.get(f"/?token={app.config['SETTINGS'].token}")
    return client
