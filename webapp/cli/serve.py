"""yaadmap serve"""

import signal
import threading
from contextlib import suppress
from typing import TYPE_CHECKING

import click

from geoparser.errors import InputError, YaadMapError

if TYPE_CHECKING:
    from webapp.views.context import Site

USUAL_PORT = 8876


@click.command("serve")
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@click.option(
    "--port", type=click.IntRange(0, 65535), help=f"[default: {USUAL_PORT}, or a free one if that is taken]"
)
@click.option("--no-browser", is_flag=True, help="Print the sign-in link without opening it.")
@click.option("--collect", is_flag=True, help="Keep fetching the news while serving.")
@click.option("--proxy", metavar="ADDRESS", help="Trust X-Forwarded-For and -Proto from this reverse proxy.")
def command(host: str, port: int | None, no_browser: bool, collect: bool, proxy: str | None) -> None:
    """Serve the map. With an empty archive it shows an invented sample."""
    import webbrowser

    from webapp.app import create_app
    from webapp.server import Server

    app = create_app()
    site: Site = app.extensions["site"]
    try:
        server = Server(app, host, USUAL_PORT if port is None else port, proxy)
    except InputError:
        if port is not None:
            raise
        server = Server(app, host, 0, proxy)
    link = f"{server.url}/?token={app.config['SETTINGS'].token}"
    click.echo(f"YaadMap is at {server.url} with the archive at {site.archive.location}")
    click.echo(
        f"To fetch news and make corrections, sign in with this link and keep it to yourself:\n  {link}"
    )
    click.echo("Press Ctrl+C to stop.")
    threading.Thread(target=_warm_up, args=(site,), daemon=True).start()
    if collect:
        site.fetch(watch=True)
    if not no_browser:
        threading.Thread(target=webbrowser.open, args=(link,), daemon=True).start()
    # Stopping the service ends it as Ctrl+C does, so that the collector gives back the pages it has claimed.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        server.run()
    finally:
        site.close()


def _warm_up(site: "Site") -> None:
    """Load what the first visitor would otherwise wait for."""
    from geoparser import parse
    from webapp.analysis.hotspots import warm_up

    with suppress(YaadMapError):  # the request that meets the same failure will report it
        site.shown().facts.current()
        parse("A bus overturned in May Pen.")
        warm_up(site.archive.gazetteer())
