from pathlib import Path

import click

from webapp.cli.progress import articles


@click.command("restore")
@click.argument("path", metavar="FILE", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--replace", is_flag=True, help="Overwrite an archive that is not empty.")
def command(path: Path, replace: bool) -> None:
    """Make the archive what a backup holds."""
    from webapp.archive.location import locate
    from webapp.archive.transfer import restore

    location = locate()
    count = restore(path, location, replace)
    click.echo(f"Restored {articles(count)} to {location}.")
