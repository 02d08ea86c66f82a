"""`yaadmap editor`: accounts, and the labels that editors make."""

import sys
from pathlib import Path

import click

from geoparser.document import jamaican_day
from geoparser.errors import InputError
from webapp.archive import editors
from webapp.archive.database import Archive
from webapp.archive.location import locate
from webapp.cli.output import output_option


@click.group("editor")
def command() -> None:
    """Manage editors' accounts, and export the articles that they have reviewed.

    A password is asked for at a terminal. Otherwise it is the first line of standard input.
    """


@command.command()
@click.argument("name")
def add(name: str) -> None:
    """Make an account."""
    with Archive.open() as archive:
        editors.check_new_name(archive, name)
        click.echo(f"{editors.add(archive, name, _password()).name} can now sign in at /sign-in.")


@command.command()
@click.argument("name")
def password(name: str) -> None:
    """Set a new password, and sign the editor out everywhere."""
    with Archive.open(create=False) as archive:
        editors.find(archive, name)
        editor = editors.set_password(archive, name, _password())
    click.echo(f"{editor.name} has a new password, and is signed out everywhere.")


@command.command()
@click.argument("name")
def remove(name: str) -> None:
    """Close an account and end its sessions. Its corrections stay."""
    with Archive.open(create=False) as archive:
        click.echo(
            f"{editors.remove(archive, name).name} is no longer an editor, and is signed out everywhere."
        )


@command.command("list")
def list_editors() -> None:
    """Show the accounts, and the day that each was made."""
    accounts = []
    if locate().exists:
        with Archive.open(create=False) as archive:
            accounts = editors.listed(archive)
    for editor in accounts:
        click.echo(f"{editor.name}\t{jamaican_day(editor.added)}")
    if not accounts:
        click.echo("There are no editors. `yaadmap editor add NAME` makes one.", err=True)


@command.command()
@output_option
def export(output: Path) -> None:
    """Write the reviewed articles as labelled JSON Lines, for `evaluate` and `fit`."""
    from webapp.archive.corrections import labels, queue
    from webapp.exports.atomic import write_atomically

    with Archive.open(create=False) as archive:
        if archive.location.path and output.exists() and output.samefile(archive.location.path):
            raise InputError(f"{output} is the archive itself. Choose another file.")
        if not (count := queue.progress(archive).reviewed):
            raise InputError("No article has been reviewed yet. Editors review them at /review.")
        if str(output) == "-":
            sys.stdout.buffer.writelines(labels.labelled_lines(archive))
            return
        write_atomically(output, labels.labelled_lines(archive))
    click.echo(f"Wrote {count:,} labelled article{'s' * (count != 1)} to {output}.", err=True)


def _password() -> str:
    if sys.stdin.isatty():
        return str(click.prompt("Password", hide_input=True, confirmation_prompt=True, err=True))
    line = sys.stdin.buffer.readline(8 * editors.LONGEST_PASSWORD)
    try:
        return line.decode("utf-8-sig").rstrip("\r\n")
    except UnicodeDecodeError:
        raise InputError("The password on standard input is not UTF-8 text.") from None
