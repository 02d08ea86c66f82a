import click

from webapp.cli.progress import articles


@click.command("move")
@click.argument("destination")
def command(destination: str) -> None:
    """Copy the archive into an empty one, such as a PostgreSQL database.

    DESTINATION is a postgresql:// URL or a file's path. Stop `scrape` and `serve` first: what they store
    during the move stays behind. The old archive is left as it is.
    """
    from webapp.archive.database import Archive
    from webapp.archive.location import locate
    from webapp.archive.transfer import move

    location = locate(destination)
    with Archive.open(create=False) as archive:
        count = move(archive, location)
    click.echo(f"Copied {articles(count)} to {location}. Set YAADMAP_DB to that to use it.")
