"""Every export from the command line, and the feed, /api/parse and the paste page over HTTP."""

import tempfile
from functools import partial
from pathlib import Path

import click
import requests

from benchmarks import generate
from benchmarks.archive import ROUNDS, row, run, seconds, serving, spread
from webapp.archive import counts
from webapp.archive.database import Archive
from webapp.exports.formats import FORMATS


def time_exports(location: str, folder: Path) -> None:
    for name in FORMATS:
        took, memory = run(location, "export", "-o", str(path := folder / f"incidents.{name}"))
        row(
            f"`export`, {name}",
            f"{took:.1f} s, {memory:.0f} MB of memory, a file of {path.stat().st_size / 1e6:.1f} MB",
        )


def time_texts(url: str) -> None:
    texts = [article.text for article in generate.retold(ROUNDS)]
    with requests.Session() as session:
        session.hooks["response"].append(lambda response, **_: response.raise_for_status())
        row("`/feed.atom`", spread([seconds(session.get, f"{url}/feed.atom") for _ in texts]))
        for path, body in (("/api/parse", "json"), ("/paste", "data")):
            posts = [partial(session.post, url + path, **{body: {"text": text}}) for text in texts]
            row(f"`{path}`, one article", spread([seconds(post) for post in posts]))


def main(articles: int = 100_000) -> None:
    with tempfile.TemporaryDirectory() as name:
        location = str(Path(name) / "large.db")
        with Archive.open(location) as archive:
            generate.build(archive, articles)
            row(f"{articles:,} articles, {counts.overview(archive).incidents:,} incidents", "result")
        print("|---|---|")
        time_exports(location, Path(name))
        with serving(location) as (url, _):
            time_texts(url)


if __name__ == "__main__":
    click.command()(click.option("--articles", default=100_000, show_default=True)(main))()
