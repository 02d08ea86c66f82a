"""One address for each article, whichever variant a feed, listing or file gives."""

import datetime as dt
import re
from typing import NamedTuple
from urllib.parse import SplitResult, parse_qs, quote, unquote, urlsplit

from geoparser.errors import InputError
from webapp.scraper.sources import SOURCES, Source

MAX_ADDRESS_LENGTH = 2_000
_WAYBACK_COPY = re.compile(r"https?://web\.archive\.org/web/\d+(?:[a-z]{2}_)?/(?=.)", re.IGNORECASE)
_FRONT_CONTROLLER = re.compile(r"^/index\.php(?=/)")
_BARE_HOST = re.compile(r"[\w-]+(?:\.[\w-]+)+(?:[/?]|\Z)")
_TRACKING = re.compile(r"utm_\w+=|fbclid=|gclid=")


class Address(NamedTuple):
    url: str  # canonical
    source: Source | None = None  # None on any other site
    is_article: bool = False
    day: dt.date | None = None  # where the address shows it
    section: str | None = None

    @property
    def is_front_page(self) -> bool:
        """A site's home page or, on a known site, a section's."""
        parts = urlsplit(self.url)
        if self.is_article or parts.query:
            return False
        return not re.search(r"\d|-.*-.*-", parts.path) if self.source else not parts.path.strip("/")


def locate(url: str) -> Address:
    """Raises InputError unless `url` is a web address."""
    parts = _split(url)
    source = source_of(parts.hostname or "")
    query = "&".join(pair for pair in parts.query.split("&") if not _TRACKING.match(pair))
    if source is None:
        return Address(parts._replace(netloc=parts.netloc.lower(), query=query, fragment="").geturl())
    path = quote(_FRONT_CONTROLLER.sub("", unquote(parts.path)), safe="/,:@+=!$&'()*;", errors="replace")
    path = re.sub("/+", "/", path).rstrip("/")
    number = parse_qs(query).get("id", [""])[0]
    for candidate in (path, f"{path}/", f"{path}?id={number}"):
        for pattern in source.articles:
            if match := re.fullmatch(pattern, candidate):
                found = match.groupdict()
                return Address(source.site + candidate, source, True, _day(found), found.get("section"))
    return Address(source.site + (parts.path or "/") + (query and f"?{query}"), source)


def source_of(host: str) -> Source | None:
    dotted = "." + host.lower().rstrip(".")
    for source in SOURCES.values():
        if any(dotted.endswith(f".{domain}") for domain in source.domains):
            return source
    return None


def _split(url: str) -> SplitResult:
    url = _WAYBACK_COPY.sub("", url.strip(), count=1)
    try:
        parts = urlsplit(f"https://{url}" if _BARE_HOST.match(url) else url)
        usable = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        usable = False
    if not usable or len(url) > MAX_ADDRESS_LENGTH or not url.isprintable():
        raise InputError(f"url: {url[:100]!r} is not a web address such as https://example.com/story.")
    return parts


def _day(groups: dict[str, str]) -> dt.date | None:
    try:
        day = dt.date.fromisoformat(groups.get("day", "").replace("/", ""))
    except ValueError:
        return None
    return day if 1800 <= day.year <= 2200 else None
