"""Invented reports, and test clients on an archive that holds a few awkward ones."""

import datetime as dt

import pytest

from tests.support.archives import article
from webapp.app import create_app
from webapp.archive.ingest import store

AWKWARD = "St Ann's Bay `don` held with J${5}m <b>cash</b> {{ 7*7 }} </script><!-- {% raw %} é 🚨"
FORMULA = '=HYPERLINK("http://127.0.0.1/","Shop robbed")'
SECRETS = ("Frankfield", "frankfield", "schoolgirl", "canefield")  # of the sensitive report


def killing(where, published, **fields):
    return article(f"A man was shot and killed in {where} yesterday.", str(published), **fields)


def killings(where, count, last="2026-06-30", every=5):
    last = dt.date.fromisoformat(last)
    return [killing(where, last - dt.timedelta(days=every * number)) for number in range(count)]


@pytest.fixture
def stocked(archive):
    """Six incidents: four with a point, one known only by parish, and one sensitive."""
    store(
        archive,
        [
            killing(
                "May Pen, Clarendon", "2026-03-04", title="Man killed", url="https://news.example/a?x=1&y=2"
            ),
            article("A shop was robbed in Linstead, St Catherine, yesterday.", "2026-02-10", title=FORMULA),
            article("A man was robbed in St Ann's Bay, St Ann, yesterday.", "2026-01-20", title=AWKWARD),
            article("A farmer was shot and killed in Manchester yesterday.", "2025-12-01"),
            article("A driver died in a crash in Lucea, Hanover.", None),
            article(
                "A schoolgirl was raped and robbed in a canefield in Frankfield, Clarendon, yesterday.",
                "2026-03-10",
                title="Attack on schoolgirl in Frankfield",
                url="https://news.example/schoolgirl-frankfield",
            ),
        ],
    )
    return archive


@pytest.fixture
def client(stocked):
    return create_app(stocked).test_client()


@pytest.fixture
def editor(stocked):
    return signed_in(create_app(stocked))


def signed_in(app):
    client = app.test_client()
    client.get(f"/?token={app.config['SETTINGS'].token}")
    return client
