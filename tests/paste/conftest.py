import pytest

from tests.support.archives import sqlite_archive  # noqa: F401
from tests.support.browser import serve, visit  # noqa: F401
from tests.support.news_site import news_site  # noqa: F401
from webapp.app import create_app


@pytest.fixture
def client(own_archive):
    return create_app().test_client()
