"""`yaadmap gazetteer`"""

from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from webapp.cli.progress import articles, progress

if TYPE_CHECKING:
    from webapp.archive.database import Archive
    from webapp.gazetteer.changes import Outcome
    from webapp.gazetteer.importing import Plan

ELSEWHERE = ("discover", "wikipedia")  # in webapp.cli.discover


class GazetteerGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return [*self.commands, *ELSEWHERE]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name in ELSEWHERE:
            found: click.Command = getattr(import_module("webapp.cli.discover"), cmd_name)
            return found
        return super().get_command(ctx, cmd_name)


@click.group("gazetteer", cls=GazetteerGroup)
def command() -> None:
    """Look up places, and add to them."""


@command.command("search")
@click.argument("name", nargs=-1, required=True)
@click.option(
    "--limit", type=click.IntRange(1), default=10, show_default=True, help="The most places to show."
)
def search_places(name: tuple[str, ...], limit: int) -> None:
    """Find places by NAME, forgiving its spelling. A parish may follow: "Hopewell, Hanover"."""
    from geoparser.gazetteer.search import search
    from webapp.gazetteer.reports import describe
    from webapp.gazetteer.stored import current_gazetteer

    gazetteer, query = current_gazetteer(), " ".join(name)
    places = search(gazetteer, query, limit)
    if not places:
        raise click.ClickException(f"The gazetteer has no place like {query!r}.")
    click.echo("\n".join(describe(place, gazetteer) for place in places))


@command.command("import")
@click.argument("file", type=click.Path(exists=True, path_type=Path))
@click.option("--yes", "-y", is_flag=True, help="Import without asking.")
@click.option("--crs", help="The coordinate system, if the file declares none: JAD2001, EPSG:32618...")
@click.option("--name-column", help="The column that holds the names, if it is not found.")
@click.option(
    "--as",
    "kind",
    type=click.Choice(["parishes", "communities", "areas"]),
    help="What the polygons are. By default their names and sizes decide.",
)
@click.option("--title", help='What to call a layer of areas, such as "Police divisions".')
@click.option("--source", help="Whom to credit. By default the publisher, or the file's name.")
@click.option("--licence", "--license", help="The data's licence.")
@click.option("--replace", type=int, metavar="ID", help="An earlier import that this one replaces.")
def import_file(
    file: Path, yes: bool, source: str | None, licence: str | None, replace: int | None, **options: Any
) -> None:
    """Add places, boundaries or your own areas from FILE, after a preview.

    FILE is a GeoNames dump, Who's On First, COD-AB or geoBoundaries data, or your own CSV, XLSX, shapefile,
    GeoJSON or GeoPackage. It may be a folder or a zip file.
    """
    from geoparser.gazetteer.entries import tidy
    from webapp.archive.database import Archive
    from webapp.gazetteer import importing
    from webapp.gazetteer.dataset import Options
    from webapp.gazetteer.formats import read_dataset
    from webapp.gazetteer.formats.coordinates import system_named

    if options["crs"]:
        system_named(options["crs"])
    dataset = read_dataset(file, Options(**options))
    dataset.source, dataset.licence = tidy(source or dataset.source), tidy(licence or dataset.licence)
    with Archive.open() as archive:
        plan = importing.plan(archive, dataset, replace)
        if _preview(plan):
            if not yes and plan.content.summary:
                click.confirm("Import it?", abort=True)
            report("Imported", importing.store(archive, plan, reread=reread))


@command.command()
def update() -> None:
    """Download GeoNames' file for Jamaica and import it, in place of any earlier copy."""
    from webapp.archive.database import Archive
    from webapp.gazetteer import download, importing

    dataset = download.latest_geonames()
    with Archive.open() as archive:
        plan = importing.plan(archive, dataset)
        if plan.same_source and not plan.same_as:
            plan = importing.plan(archive, dataset, replace=plan.same_source.id)
        if _preview(plan):
            report("Imported", importing.store(archive, plan, reread=reread))


@command.command("list")
def list_additions() -> None:
    """List the imports and edits, each with its id, source and licence."""
    from webapp.archive import additions
    from webapp.archive.database import Archive
    from webapp.archive.location import locate

    listed = []
    if locate().exists:
        with Archive.open() as archive, archive.read() as connection:
            listed = additions.listed(connection)
    for a in listed:
        click.echo(
            f"{a.id:>4}  {a.added:%Y-%m-%d}  {a.summary}. From {a.author or a.source}; licence: {a.licence}"
        )
    if not listed:
        click.echo("Nothing has been added to the gazetteer.")


@command.command()
def areas() -> None:
    """List your own areas, with the ids that the `area` filter takes."""
    from webapp.archive import additions
    from webapp.archive.database import Archive
    from webapp.archive.location import locate

    layers = []
    if locate().exists:
        with Archive.open() as archive, archive.read() as connection:
            layers = additions.area_layers(connection)
    for layer in layers:
        click.echo("\n".join([layer.title, *(f"  {key}  {name}" for key, name in layer.areas.items())]))
    if not layers:
        click.echo("There are no areas. Import polygons with `yaadmap gazetteer import`.")


@command.command()
@click.argument("addition", type=int, metavar="ID")
def remove(addition: int) -> None:
    """Remove the import or edit with this ID, as `list` shows it."""
    from webapp.archive.database import Archive
    from webapp.gazetteer import edits

    with Archive.open(create=False) as archive:
        report("Removed", edits.remove(archive, addition, reread=reread))


def _preview(plan: "Plan") -> bool:
    """Whether there is anything to do."""
    from webapp.gazetteer.reports import preview

    if plan.same_as and not plan.replaces:
        click.echo(f"The gazetteer already has this data, as addition {plan.same_as.id}.")
        return False
    click.echo("\n".join(preview(plan)))
    return True


def reread(archive: "Archive", ids: set[int]) -> None:
    from webapp.archive.ingest import reprocess
    from webapp.archive.workers import useful_workers

    with progress(len(ids)) as show:
        reprocess(
            archive,
            ids,
            workers=useful_workers(),
            on_batch=lambda done: show(done.total, articles(done.total)),
        )


def report(done: str, outcome: "Outcome") -> None:
    addition = outcome.addition
    click.echo(
        f"{done} addition {addition.id} ({addition.summary}), and read {articles(outcome.articles)} again."
    )
