"""The --output option of the commands that write one file."""

from pathlib import Path

import click

output_option = click.option(
    "-o",
    "--output",
    required=True,
    metavar="FILE",
    type=click.Path(dir_okay=False, writable=True, allow_dash=True, path_type=Path),
    help="Where to write, or - for standard output.",
)
