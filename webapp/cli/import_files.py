import datetime as dt
from collections.abc import Iterator
from pathlib import Path

import click

from geoparser.errors import InputError
from webapp.article import Article
from webapp.cli.progress import articles, progress
from webapp.cli.published import published_option
from webapp.readers import BadRow, read_articles


class Files:
    """The articles of several files. A bad row or file is reported, and the rest go on."""

    def __init__(self, paths: tuple[Path, ...]) -> None:
        self.paths = [file for path in paths for file in _files_in(path)]
        self.size = sum(path.stat().st_size for path in self.paths if path.is_file())
        self.bytes_read = 0
        self.problems = 0

    def __iter__(self) -> Iterator[Article]:
        for path in self.paths:
            start = self.bytes_read
            try:
                with click.open_file(path, "rb") as file:
                    for item in read_articles(file, "standard input" if str(path) == "-" else str(path)):
                        self.bytes_read = start + (file.tell() if file.seekable() else 0)
                        if isinstance(item, BadRow):
                            self.report(str(item))
                        else:
                            yield item
            except (InputError, OSError) as error:
                self.report(str(error))

    def report(self, problem: str) -> None:
        self.problems += 1
        click.echo(problem, err=True)


def _files_in(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    files = (file for file in path.rglob("*") if file.is_file())
    visible = sorted(
        file for file in files if not any(part[0] == "." for part in file.relative_to(path).parts)
    )
    if not visible:
        raise InputError(f"The folder {path} has no files.")
    return visible


@click.command("import")
@click.argument(
    "paths",
    metavar="FILE...",
    nargs=-1,
    required=True,
    type=click.Path(exists=True, allow_dash=True, path_type=Path),
)
@published_option
@click.option("--redate", is_flag=True, help="Replace the dates of articles that are already stored.")
@click.option(
    "--workers",
    type=click.IntRange(0, 64),
    help="Processes that parse a large import.  [default: one a core, up to 4]",
)
def command(paths: tuple[Path, ...], published: dt.date | None, redate: bool, workers: int | None) -> None:
    """Add articles from text, saved pages, JSON Lines, CSV or XLSX.

    A FILE may be a folder, or - for standard input. Each article is stored once, so an import that was
    stopped can be run again. A bad row is reported, the rest go in, and the exit status is then 1.
    """
    from webapp.archive.database import Archive
    from webapp.archive.ingest import store
    from webapp.archive.workers import useful_workers

    files = Files(paths)
    with Archive.open() as archive, progress(files.size) as show:
        counts = store(
            archive,
            files,
            published=published,
            redate=redate,
            workers=useful_workers() if workers is None else workers,
            size=files.size,
            on_batch=lambda so_far: show(files.bytes_read, articles(so_far.total)),
        )
    for problem in counts.refused:
        files.report(problem)
    said = [f"Added {articles(counts.added) if counts.added else 'no new articles'} to {archive.location}."]
    if counts.updated:
        said.append(f"Updated {articles(counts.updated)}.")
    if counts.unchanged:
        said.append(f"It already had {articles(counts.unchanged)}.")
    if files.problems:
        said.append(f"Left out {files.problems:,}.")
    click.echo(" ".join(said))
    if counts.unchanged and published and not redate:
        click.echo("Stored dates were kept. To replace them, add --redate.", err=True)
    if files.problems:
        raise SystemExit(1)
