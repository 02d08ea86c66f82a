import sys
from pathlib import Path

import click

from geoparser.errors import InputError
from webapp.archive.location import locate
from webapp.cli.output import output_option
from webapp.filters import Filter, filter_options

_FORMATS = ("csv", "xlsx", "geojson", "gpkg", "html")


@click.command("export")
@click.option(
    "--format",
    "file_format",
    type=click.Choice(_FORMATS, case_sensitive=False),
    help="By default, FILE's ending.",
)
@output_option
@filter_options
@click.option(
    "--sensitive", is_flag=True, help="Include the places and text of sexual offences and child abuse."
)
@click.option("--sample", is_flag=True, help="Export the invented sample rather than the archive.")
def command(file_format: str | None, output: Path, sensitive: bool, sample: bool, **filters: object) -> None:
    """Write the incidents that pass the filters to a file."""
    from webapp.archive.database import Archive
    from webapp.archive.selection import select
    from webapp.exports.atomic import write_atomically
    from webapp.exports.formats import FORMATS
    from webapp.sample import open_sample

    file_format = _format_of(output, file_format)
    location = locate()
    if location.path and location.exists and output.exists() and output.samefile(location.path):
        raise InputError(f"{output} is the archive itself. Choose another file.")
    if not (sample or location.exists):
        raise InputError(
            f"There is no archive at {location}. Make one with `yaadmap scrape` or `yaadmap import`, "
            "or try the invented reports with --sample."
        )
    with open_sample() if sample else Archive.open(location, create=False) as archive:
        chosen = select(
            archive, Filter.from_args(filters, archive.gazetteer()), "editor" if sensitive else "visitor"
        )
        chunks = FORMATS[file_format].chunks(chosen)
        if str(output) == "-":
            sys.stdout.buffer.writelines(chunks)
            return
        write_atomically(output, chunks)
        count, veiled = len(chosen.incident_ids), 0 if sensitive else chosen.column("sensitive").sum()
    click.echo(f"Wrote {count:,} {'invented ' * sample}incident{'s' * (count != 1)} to {output}.", err=True)
    if veiled:
        click.echo(
            f"Sensitive, so given by parish and without text: {veiled:,}. --sensitive gives them whole.",
            err=True,
        )


def _format_of(output: Path, given: str | None) -> str:
    ending = output.suffix.lower().removeprefix(".")
    if ending not in _FORMATS and not given:
        raise click.UsageError(f"Give --format, or a FILE that ends in .{', .'.join(_FORMATS)}.")
    if ending in _FORMATS and given and given != ending:
        raise click.UsageError(f"--format is {given}, but {output} ends in .{ending}.")
    return given or ending
