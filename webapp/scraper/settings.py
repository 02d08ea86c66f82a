"""The collector's settings, from the environment, and the clients that follow them."""

import os
import re
from collections.abc import Sequence
from urllib.parse import urlsplit

from geoparser.errors import InputError
from webapp.scraper.addresses import source_of
from webapp.scraper.client import ATTEMPTS, MAX_SECONDS, Client, Mirror
from webapp.scraper.pacing import Pacer
from webapp.scraper.sources import SOURCES, Source, source_named

WAYBACK = "https://web.archive.org"
WAYBACK_PACE = 2.5  # its index allows 30 queries a minute
POLL_SECONDS = 900.0  # a feed holds ten items, and the print edition goes up all at once
_PUBLIC_SUBDOMAINS = ("", "www.", "m.", "mobile.", "old.", "past.")


def chosen_sources(names: Sequence[str] = ()) -> tuple[Source, ...]:
    listed = ",".join(names) or os.environ.get("YAADMAP_SOURCES", "")
    wanted = dict.fromkeys(re.findall(r"[^,\s]+", listed.lower()) or ["gleaner"])
    sources = tuple(source_named(name) for name in wanted if name != "all")
    return tuple(SOURCES.values()) if "all" in wanted else sources


def poll_seconds() -> float:
    return seconds_of("YAADMAP_POLL") or POLL_SECONDS


def site_client(source: Source, pacer: Pacer | None = None, attempts: int = ATTEMPTS) -> Client:
    hosts = {subdomain + domain for domain in source.domains for subdomain in _PUBLIC_SUBDOMAINS}
    return Client(
        pace=seconds_of("YAADMAP_PACE"),
        max_seconds=seconds_of("YAADMAP_TIMEOUT") or MAX_SECONDS,
        attempts=attempts,
        allows=lambda url: _host(url) in hosts,
        site=source.name,
        mirror=mirror_of(source.name, source.site),
        pacer=pacer,
    )


def wayback_client(source: Source, pacer: Pacer | None = None) -> Client:
    def allows(url: str) -> bool:
        copy = re.match(r"/web/[^/]+/(?:https?:/+)?([^/:]+)", urlsplit(url).path)
        return _host(url) == _host(WAYBACK) and (copy is None or source_of(copy[1]) is source)

    pace = seconds_of("YAADMAP_PACE")
    return Client(
        pace=WAYBACK_PACE if pace is None else pace,
        max_seconds=seconds_of("YAADMAP_TIMEOUT") or 2 * MAX_SECONDS,
        allows=allows,
        site="wayback",
        mirror=mirror_of("wayback", WAYBACK),
        pacer=pacer,
    )


def _host(url: str) -> str:
    return re.sub(r":(?:80|443)\Z", "", urlsplit(url).netloc.lower())


def mirror_of(name: str, site: str) -> Mirror | None:
    variable = f"YAADMAP_MIRROR_{name.upper()}"
    base = os.environ.get(variable, "").strip().rstrip("/")
    if base and not re.fullmatch(r"https?://[^\s/?#]+[^\s?#]*", base):
        raise InputError(f"{variable} is {base!r}, not an address such as http://127.0.0.1:8080.")
    return Mirror(site, base) if base else None


def seconds_of(variable: str) -> float | None:
    value = os.environ.get(variable, "").strip()
    if value and not re.fullmatch(r"\d{1,6}(?:\.\d*)?|\.\d+", value):
        raise InputError(f"{variable} is {value!r}, not a number of seconds such as 2 or 0.5.")
    return float(value) if value else None
