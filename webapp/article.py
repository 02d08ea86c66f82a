"""An article on its way in, from a scraper or a file."""

import datetime as dt
from typing import NamedTuple


class Article(NamedTuple):
    text: str  # as given; without `title`, its first line is the headline
    title: str | None = None
    published: dt.datetime | dt.date | None = None  # a datetime carries its zone
    url: str | None = None  # canonical, so that one article has one address
    source: str = "import"  # "gleaner", "observer", "star", "jis", "import" or "sample"
    author: str | None = None
    id: str | int | None = None  # the user's own name for it, as given
    premium: bool = False  # behind a paywall: `text` is the public description at most
