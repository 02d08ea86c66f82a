"""The invented reports that are shown while the archive is empty. They have a store of their own."""

import datetime as dt
import hashlib
import tempfile
import time
from contextlib import suppress
from functools import cache
from pathlib import Path

import orjson

from geoparser import version
from geoparser.document import JAMAICA
from geoparser.resources import DATA
from webapp.archive.database import Archive
from webapp.archive.ingest import store
from webapp.archive.location import data_folder
from webapp.archive.schema import MIGRATIONS
from webapp.article import Article
from webapp.profile import chosen_profile

_KEPT_FOR = 180 * 24 * 3600  # seconds; a server that is still running may have an earlier store open


def sample_articles(today: dt.date | None = None) -> list[Article]:
    """The reports, moved by whole weeks so that the latest is recent and "on Friday" stays true."""
    rows = [orjson.loads(line) for line in (DATA / "sample" / "reports.jsonl").read_bytes().splitlines()]
    days = [dt.date.fromisoformat(row["published"]) for row in rows]
    shift = dt.timedelta(weeks=((today or dt.datetime.now(JAMAICA).date()) - max(days)).days // 7)
    return [
        Article(row["text"], published=day + shift, source="sample", id=row["id"])
        for row, day in zip(rows, days, strict=True)
    ]


def open_sample() -> Archive:
    """The sample's store, which is built once a week and after an upgrade."""
    articles = sample_articles()
    schema = [path.read_bytes() for path in sorted(MIGRATIONS.glob("versions/*.py"))]
    name = hashlib.sha256(repr((articles, version(chosen_profile()), schema)).encode()).hexdigest()[:16]
    try:
        archive = Archive.open(data_folder() / "sample" / f"{name}.db", is_sample=True)
    except OSError:  # a service's user may have no home to write in
        archive = Archive.open(Path(_temporary_folder().name) / f"{name}.db", is_sample=True)
    if archive.is_empty():
        with archive.write():
            store(archive, articles)
        for old in (data_folder() / "sample").glob("*.db*"):
            with suppress(OSError):
                if old.stat().st_mtime < time.time() - _KEPT_FOR:
                    old.unlink()
    return archive


@cache
def _temporary_folder() -> "tempfile.TemporaryDirectory[str]":
    return tempfile.TemporaryDirectory(prefix="yaadmap-sample-")
