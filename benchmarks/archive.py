"""The archive at size: opening, every query and request on new filters, import, reprocess and backup."""

import datetime as dt
import os
import random
import re
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path

import click
import orjson
import psutil
import requests

from benchmarks import generate, peers
from geoparser.gazetteer.index import embedded
from webapp.archive import counts, incidents, ingest, mentions
from webapp.archive.database import Archive
from webapp.archive.selection import Selection, select
from webapp.article import Article
from webapp.filters import TYPES, WEEKDAYS, Filter

Args = dict[str, str]
ROUNDS = 60
READERS = 20
WORDS: tuple[str, ...] = (
    "flood",
    "water lock-off",
    "dengue",
    "police",
    "shot dead",
    "school",
    "road",
    "man",
    "gun",
    "said",
    "court",
)
WORDS += ("family", "vehicle", "hospital", "residents", "charged", "home", "taxi", "investigating", "money")

QUERIES: dict[str, Callable[[Selection], object]] = {
    "map": lambda chosen: (counts.totals(chosen), counts.by_place(chosen), counts.by_parish(chosen)),
    "list": incidents.page,
    "charts": lambda chosen: [query(chosen) for query in (counts.timeline, counts.rhythm, counts.roads)],
    "mentions map": lambda chosen: (
        mentions.totals(chosen),
        mentions.by_place(chosen),
        mentions.by_parish(chosen),
    ),
    "mentions list": mentions.page,
}
PATHS = (
    "/",
    "/data/explore",
    "/api/incidents",
    "/api/places",
    "/api/hotspots",
    "/parish/{parish}",
    "/place/{place}",
)


def new_filter(dice: random.Random, search: bool = False) -> Args:
    """Mostly broad, since those cost most. The period's random ends keep any cache from helping."""
    today = dt.date.today()
    args = {
        "from": str(today - dt.timedelta(days=dice.choice((30, 365, 3_000, 3_600)) + dice.randrange(100))),
        "to": str(today - dt.timedelta(days=dice.randrange(20))),
    }
    optional = {
        "parish": ",".join(dice.sample(list(embedded().parishes), dice.randint(1, 3))),
        "type": dice.choice(("crime", "crashes", dice.choice(TYPES))),
        "source": dice.choice(list(generate.SOURCES)),
        "weekday": ",".join(dice.sample(WEEKDAYS, 2)),
    }
    args |= {name: value for name, value in optional.items() if dice.random() < 0.25}
    # Spelling the words differently each time defeats the cache of searches.
    words = "".join(dice.choice((char, char.upper())) for char in dice.choice(WORDS)) + "!" * dice.randrange(
        99
    )
    return args | ({"q": words} if search else {})


def seconds(work: Callable[..., object], *arguments: object) -> float:
    start = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - start


def row(name: str, result: str) -> None:
    print(f"| {name} | {result} |", flush=True)


def spread(times: Sequence[float]) -> str:
    slow = statistics.quantiles(times, n=20)[-1]
    return f"median {statistics.median(times) * 1000:.0f} ms, p95 {slow * 1000:.0f} ms"


def time_queries(location: str) -> None:
    dice = random.Random(1)
    with Archive.open(location) as archive:
        row("Python: load the columns, once for each process", f"{seconds(select, archive):.2f} s")

        def ask(query: Callable[[Selection], object], args: Args) -> None:
            query(select(archive, Filter.from_args(args, embedded())))

        for search in (False, True):
            for name, query in QUERIES.items():
                times = [seconds(ask, query, new_filter(dice, search)) for _ in range(ROUNDS)]
                row(f"Python: {name}{', with words' * search}", spread(times))
        row("Python: unlisted names", f"{seconds(mentions.unlisted, archive) * 1000:.0f} ms")
        year = select(archive, Filter(start=dt.date.today() - dt.timedelta(days=365)))
        took = seconds(lambda: sum(1 for _ in incidents.stream(year)))
        row("Python: incidents with their sources", f"{len(year.incident_ids) / took:,.0f} a second")


def yaadmap(location: str, *arguments: str) -> psutil.Popen:
    environment = os.environ | {"YAADMAP_DB": location, "PYTHONUNBUFFERED": "1"}
    return psutil.Popen(
        [sys.executable, "-m", "webapp", *arguments], env=environment, stdout=subprocess.PIPE, text=True
    )


def run(location: str, *arguments: str) -> tuple[float, float]:
    """Seconds, and the most megabytes that the command and its workers held together."""
    start, most = time.perf_counter(), 0
    with yaadmap(location, *arguments) as process:
        while process.poll() is None:
            with suppress(psutil.NoSuchProcess):
                most = max(most, sum(each.memory_info().rss for each in (process, *process.children())))
            time.sleep(0.05)
    if process.returncode:
        raise click.ClickException(f"yaadmap {arguments[0]} failed.")
    return time.perf_counter() - start, most / 1e6


@contextmanager
def serving(location: str) -> Iterator[tuple[str, psutil.Popen]]:
    with yaadmap(location, "serve", "--no-browser", "--port", "0") as server:
        try:
            url = re.findall(r"http://\S+", server.stdout.readline())[0]
            requests.get(f"{url}/api/hotspots", timeout=300).raise_for_status()
            yield url, server
        finally:
            server.terminate()


def request(
    session: requests.Session, url: str, path: str, dice: random.Random, search: bool = False
) -> None:
    args = new_filter(dice, search)
    if "{" in path:
        args.pop("parish", None)
        parishes = [place.id for place in embedded().parishes.values()]
        towns = [place.id for place in embedded().places.values() if place.level == "town"]
        path = path.format(parish=dice.choice(parishes), place=dice.choice(towns))
    session.get(url + path, params=args, timeout=300).raise_for_status()


def time_requests(url: str) -> None:
    dice = random.Random(2)
    with requests.Session() as session:
        for path, search in [(path, False) for path in PATHS] + [(path, True) for path in PATHS[:4]]:
            times = [seconds(request, session, url, path, dice, search) for _ in range(ROUNDS)]
            row(f"HTTP: `{path}`{', with words' * search}", spread(times))


def time_readers(url: str, location: str, news: Path) -> None:
    done, failures = threading.Event(), []

    def read(seed: int) -> list[float]:
        dice, times = random.Random(seed), []
        with requests.Session() as session:
            while not done.is_set():
                try:
                    times.append(
                        seconds(request, session, url, dice.choice(PATHS), dice, dice.random() < 0.2)
                    )
                except requests.RequestException as error:
                    failures.append(error)
        return times

    with ThreadPoolExecutor(READERS) as pool:
        readers = pool.map(read, range(READERS))
        try:
            run(location, "import", str(news))
        finally:
            done.set()
        times = [each for reader in readers for each in reader]
    row(
        f"HTTP: {READERS} readers during an import",
        f"{len(times):,} answers, {len(failures)} errors, {spread(times)}",
    )


def write_news(path: Path, articles: Iterable[Article]) -> int:
    """Returns the number of words."""
    words = 0
    with path.open("wb") as file:
        for article in articles:
            fields = {"text": article.text, "url": article.url, "published": article.published}
            file.write(orjson.dumps(fields) + b"\n")
            words += len(article.text.split())
    return words


def time_import(news: Path, location: str, articles: list[Article], what: str) -> None:
    words = write_news(news, articles)
    took, megabytes = run(location, "import", str(news))
    result = f"{words / took:,.0f} words a second, {megabytes:.0f} MB"
    if spacy := peers.run(peers.SPACY, [article.text for article in articles[:300]]):
        result += f"; {words / took / spacy.words_per_second:.1f} times {peers.SPACY} on one core"
    row(f"`import`, {len(articles):,} {what}", result)


def time_commands(folder: Path, location: str) -> None:
    news, empty = folder / "news.jsonl", str(folder / "empty.db")
    time_import(news, empty, list(generate.articles(20_000)), "generated articles, into an empty archive")
    time_import(
        news,
        str(folder / "briefs.db"),
        list(generate.retold(20_000)),
        "training briefs, into an empty archive",
    )
    time_import(news, location, list(generate.retold(5_000)), "training briefs, into the large archive")
    row("`import`, the same 5,000 again", f"{run(location, 'import', str(news))[0]:.1f} s")
    write_news(news, generate.retold(1))
    row("`import`, one article", f"{run(location, 'import', str(news))[0]:.2f} s")
    with Archive.open(location) as archive:
        times = [seconds(ingest.store, archive, [each]) for each in generate.retold(ROUNDS)]
    row("Python: store one article", spread(times))
    row("`reprocess --all`, 20,000 articles", "{:.1f} s, {:.0f} MB".format(*run(empty, "reprocess", "--all")))
    took, _ = run(location, "backup", str(backup := folder / "backup.db"))
    row("`backup`", f"{took:.1f} s for {backup.stat().st_size / 1e6:,.0f} MB")
    backup.unlink()


def main(articles: int = 100_000, archive: str | None = None) -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        location = archive or str(folder / "large.db")
        with Archive.open(location) as opened:
            if opened.is_empty():
                generate.build(opened, articles)
            elif not ingest.known_urls(opened, [next(generate.articles(1)).url or ""]):
                raise click.ClickException(
                    "The benchmark adds invented articles, so it needs an archive of its own."
                )
            row(f"{counts.overview(opened).articles:,} articles on {opened.engine.name}", "result")
            print("|---|---|")
        time_queries(location)
        with serving(location) as (url, server):
            time_requests(url)
            row("`serve`, memory", f"{server.memory_info().rss / 1e6:.0f} MB")
            write_news(news := folder / "more.jsonl", generate.retold(2_000))
            time_readers(url, location, news)
        time_commands(folder, location)


@click.command()
@click.option("--articles", default=100_000, show_default=True)
@click.option(
    "--archive", metavar="PATH_OR_URL", help="An empty archive to fill and keep, or one generated earlier."
)
def command(articles: int, archive: str | None) -> None:
    main(articles, archive)


if __name__ == "__main__":
    command()
