"""`yaadmap scrape`."""

import datetime as dt
import logging
import signal
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

import click

from geoparser.errors import InputError
from webapp.scraper.sources import SOURCES

if TYPE_CHECKING:
    from rich.console import Console

    from webapp.archive.database import Archive
    from webapp.scraper.background import Collector
    from webapp.scraper.collecting import Progress

_LINE_EVERY = 10.0  # seconds between lines of progress in a log


@click.command()
@click.option(
    "--source",
    "sources",
    multiple=True,
    type=click.Choice([*SOURCES, "all"], case_sensitive=False),
    help="A site to read; may be repeated.  [default: YAADMAP_SOURCES, else gleaner]",
)
@click.option(
    "--since", metavar="DATE", help="Go back to articles published on this day, or in this month or year."
)
@click.option("--until", metavar="DATE", help="Leave out articles published after this day, month or year.")
@click.option("--watch", is_flag=True, help="Keep going, and look for news every 15 minutes.")
@click.option("--no-wayback", is_flag=True, help="Go back only as far as the sites' own listings reach.")
@click.option("--retry", is_flag=True, help="Also try the pages that failed before.")
@click.option("--status", is_flag=True, help="Show each source's last success, gaps and failures, and stop.")
def command(
    sources: tuple[str, ...],
    since: str | None,
    until: str | None,
    watch: bool,
    no_wayback: bool,
    retry: bool,
    status: bool,
) -> None:
    """Collect news into the archive, newest first.

    Stop it at any time; the same command goes on where it stopped. It exits with 1 if a feed, listing or
    layout has stopped working, or a site is out of reach.
    """
    from webapp.archive import collection
    from webapp.archive.database import Archive
    from webapp.scraper.background import Collector
    from webapp.scraper.links import Period
    from webapp.scraper.settings import chosen_sources

    period = Period(_days(since, "--since")[0], _days(until, "--until")[1])
    if watch and period.until:
        raise click.UsageError("--watch waits for new articles, which --until would leave out.")
    with Archive.open(create=not status) as archive:
        if status:
            _print_status(archive)
            return
        collector = Collector(archive, sources, period, wayback=not no_wayback)
        for source in chosen_sources(sources) if retry else ():
            collection.retry(archive, source.name)
        progress = _run(collector, watch)
    if progress.failed:
        click.echo("`yaadmap scrape --status` lists the failures, and `--retry` tries them again.")
    if progress.warnings and not watch:
        raise click.ClickException("\n".join(["Not everything could be collected.", *progress.warnings]))


def _days(text: str | None, option: str) -> tuple[dt.date | None, dt.date | None]:
    """The first and last day of a year or a month, as the filters take them, or of one day."""
    from webapp.filters import period_of
    from webapp.readers import read_day

    try:
        first, last = period_of(text or "")
    except InputError:
        return (day := read_day(text, option)), day
    return read_day(first, option), read_day(last, option)


def _run(collector: "Collector", watch: bool) -> "Progress":
    from rich.console import Console

    console = Console(stderr=True, markup=False, emoji=False, highlight=False, soft_wrap=True)
    with _logging_to(console), _stopping_on_termination():
        try:
            collector.start(watch)
            (_draw_bar if console.is_terminal else _print_lines)(collector, console)
        except KeyboardInterrupt:
            if not watch:  # for which this is the only way to end
                raise
        finally:
            collector.stop()
            click.echo(_summary(collector.progress()))
    return collector.progress()


def _draw_bar(collector: "Collector", console: "Console") -> None:
    from rich import progress as rich

    columns = rich.SpinnerColumn(), rich.BarColumn(20), rich.TextColumn("{task.description}", markup=False)
    with rich.Progress(*columns, console=console, transient=True) as bar:
        task = bar.add_task("", total=None)
        while not collector.wait(0.1):
            now = collector.progress()
            bar.update(task, description=_line(now), completed=now.done, total=now.total or None)


def _print_lines(collector: "Collector", console: "Console") -> None:
    printed, printed_at, total = "", 0.0, 0
    while not collector.wait(0.1):
        now = collector.progress()
        if _line(now) != printed and (time.monotonic() - printed_at > _LINE_EVERY or now.total > total):
            printed, printed_at, total = _line(now), time.monotonic(), now.total
            console.print(printed)


def _line(progress: "Progress") -> str:
    if progress.seconds_left is None:
        return progress.stage
    seconds = progress.seconds_left
    unit, size = ("hours", 3600) if seconds > 5400 else ("minutes", 60) if seconds > 90 else ("seconds", 1)
    left = f"about {max(seconds / size, 2):,.0f} {unit} left"
    return f"{progress.stage}, {progress.done:,} of {progress.total:,}, {left}"


def _summary(progress: "Progress") -> str:
    parts = [f"Stored {progress.stored:,} new article{'s' * (progress.stored != 1)}"]
    for count, phrase in (
        (progress.premium, "premium, kept without their text"),
        (progress.failed, "failed"),
        (progress.total - progress.done, "still waiting"),
    ):
        if count:
            parts.append(f"{count:,} {phrase}")
    return "; ".join(parts) + "."


@contextmanager
def _logging_to(console: "Console") -> Iterator[None]:
    class Printer(logging.Handler):
        def emit(self, record: logging.LogRecord) -> None:
            loud = record.levelno >= logging.WARNING
            console.print("WARNING " * loud + record.getMessage(), style="bold red" if loud else None)

    log, printer = logging.getLogger("yaadmap.collect"), Printer()
    log.setLevel(logging.INFO)
    log.addHandler(printer)
    try:
        yield
    finally:
        log.removeHandler(printer)


@contextmanager
def _stopping_on_termination() -> Iterator[None]:
    """A service manager's SIGTERM acts as Ctrl-C does."""
    previous = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, previous)


def _print_status(archive: "Archive") -> None:
    from webapp.archive import collection

    for source in collection.status(archive):
        if source.last_attempt is None:
            click.echo(f"{source.title}: never collected")
            continue
        success = f"{source.last_success:%Y-%m-%d %H:%M}" if source.last_success else "never"
        counts = f"{source.stored:,} stored, {source.waiting:,} waiting, {source.failed:,} failed"
        click.echo(f"{source.title}: last success {success}; {counts}")
        for warning in source.warnings:
            click.echo(f"  WARNING {warning}")
        for gap in source.gaps[:10]:
            click.echo(f"  gap: --source {source.name} --since {gap.first} --until {gap.last}")
        if source.gaps[10:]:
            click.echo(f"  and {len(source.gaps) - 10:,} earlier gaps")
        for failure in collection.failures(archive, source.name, limit=20):
            click.echo(f"  failed: {failure.url}\n    {failure.reason}")
