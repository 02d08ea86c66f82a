import datetime as dt
from pathlib import Path

import click

from webapp.cli.progress import articles


@click.command("backup")
@click.argument("path", metavar="[FILE]", default=".", type=click.Path(path_type=Path))
@click.option("--replace", is_flag=True, help="Overwrite FILE, once the new backup is complete.")
def command(path: Path, replace: bool) -> None:
    """Copy the archive to one file, even while it is in use.

    If FILE is a folder, or is not given, the file is named after the date and time.
    """
    from webapp.archive.database import Archive
    from webapp.archive.transfer import backup

    if path.is_dir():
        path /= f"yaadmap-{dt.datetime.now():%Y-%m-%d-%H%M%S}.db"
    with Archive.open(create=False) as archive:
        count = backup(archive, path, replace)
    click.echo(f"Backed up {articles(count)} to {path}.")
