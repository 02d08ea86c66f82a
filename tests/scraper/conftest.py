import pytest
from sqlalchemy import select

from tests.support.archives import archive, location, sqlite_archive  # noqa: F401
from tests.support.news_site import news_site  # noqa: F401
from webapp.archive.tables.core import articles, texts


@pytest.fixture(autouse=True)
def site(news_site):  # noqa: F811
    """Used by every test here, so that none can reach a real site."""
    return news_site


@pytest.fixture
def stored():
    def rows_by_address(opened):
        with opened.read() as connection:
            query = select(articles, texts.c.text).join(texts).order_by(articles.c.id)
            return {row.url: row for row in connection.execute(query)}

    return rows_by_address


@pytest.fixture
def add_days(site):
    def add(count, month="2026-03", **options):
        """One article a day, from the first of the month. Returns their addresses."""
        return [
            site.add_article(
                f"Crash {day}", ["A bus overturned in Lucea."], f"{month}-{day:02}T09:00", **options
            )
            for day in range(1, count + 1)
        ]

    return add
