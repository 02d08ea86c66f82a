"""A polite HTTP client: it obeys robots.txt, keeps a pace, backs off, and stays on its site."""

import random
import threading
import time
from collections.abc import Callable, Mapping
from http.client import responses
from typing import NamedTuple, Self
from urllib.parse import urlencode, urljoin, urlsplit

from protego import Protego
from urllib3.exceptions import InvalidHeader
from urllib3.util import Retry

from webapp.scraper.pacing import LocalPacer, Pacer
from webapp.scraper.transport import ROBOT_NAME, USER_AGENT, FetchError, Reply, TooSlowError, Transport

__all__ = ["Client", "FetchError", "Mirror", "Response", "SiteClosedError", "StoppedError", "is_missing"]

DEFAULT_PACE = 2.0
MAX_BYTES = 10_000_000
MAX_SECONDS = 30.0
MAX_REDIRECTS = 5
ATTEMPTS = 3
PATIENCE = 60.0  # the longest Retry-After that is waited out on the spot
_LONGEST_WAIT = 300.0  # for a turn
_LONGEST_HOLD = 86_400.0
_ROBOTS_LIFE = 86_400.0  # RFC 9309, section 2.4
_ROBOTS_BYTES = 2_000_000


class SiteClosedError(FetchError):
    """Nothing may be asked of the site for now, through no fault of the page."""


class StoppedError(Exception):
    pass


class Response(NamedTuple):
    url: str  # after redirects; never a mirror's
    content: bytes
    retry_after: float = 0  # some services send it with a 200


class Mirror(NamedTuple):
    """`base` answers in place of `site`."""

    site: str
    base: str

    def outward(self, url: str) -> str:
        parts = urlsplit(url)
        return self.base + parts.path + (parts.query and f"?{parts.query}")

    def inward(self, url: str) -> str:
        return self.site + url.removeprefix(self.base) if url.startswith(f"{self.base}/") else url


class Client:
    """For one thread at a time.

    Requests to a site are `pace` seconds apart, or its Crawl-delay if that is longer. With no `pace`, they
    are its Crawl-delay apart, else DEFAULT_PACE. Redirects are followed only where `allows` says, by default
    on the same host.
    """

    def __init__(
        self,
        *,
        pace: float | None = None,
        max_bytes: int = MAX_BYTES,
        max_seconds: float = MAX_SECONDS,
        attempts: int = ATTEMPTS,
        obey_robots: bool = True,
        allows: Callable[[str], bool] | None = None,
        site: str | None = None,  # a name under which several hosts share one pace
        mirror: Mirror | None = None,
        pacer: Pacer | None = None,
        user_agent: str = USER_AGENT,
    ) -> None:
        self._pace = pace
        self._max_bytes = max_bytes
        self._attempts = attempts
        self._obey_robots = obey_robots
        self._allows = allows
        self._site = site
        self._mirror = mirror
        self._pacer = pacer or LocalPacer()
        self._transport = Transport(max_seconds, user_agent)
        self._robots: dict[str, tuple[float, Protego]] = {}
        self._crawl_delay: float | None = None
        self._just_turned_away = False
        self._stopped = threading.Event()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._transport.close()

    @property
    def interval(self) -> float:
        if self._pace is None:
            return self._crawl_delay or DEFAULT_PACE
        return max(self._pace, self._crawl_delay or 0)

    def stop(self) -> None:
        """From any thread: make `get` raise StoppedError, now and from now on."""
        self._stopped.set()
        self._transport.interrupt()

    def resolve(self, link: str, page: str) -> str:
        """The address that `link` means on `page`, or "" if it is none."""
        try:
            url = urljoin(page, link.strip())
        except ValueError:
            return ""
        return self._mirror.inward(url) if self._mirror else url

    def get(
        self, url: str, params: Mapping[str, object] | None = None, *, max_bytes: int | None = None
    ) -> Response:
        if params:
            url += ("&" if "?" in url else "?") + urlencode(params, doseq=True)
        return self._follow(url, max_bytes or self._max_bytes, self._obey_robots)

    def _follow(self, url: str, max_bytes: int, obey_robots: bool) -> Response:
        first = url
        for _ in range(MAX_REDIRECTS + 1):
            if not self._may_visit(url, first):
                raise FetchError(f"It leads to {url[:200]!r}, which is not on the same site.")
            if obey_robots and not self._robots_of(url).can_fetch(url, ROBOT_NAME):
                raise FetchError("The site's robots.txt forbids it.")
            reply = self._persist(url, max_bytes)
            if reply.location is None:
                return Response(url, reply.content, _seconds_of(reply.retry_after))
            url = self.resolve(reply.location, url)
        raise FetchError(f"It redirects more than {MAX_REDIRECTS} times.")

    def _may_visit(self, url: str, first: str) -> bool:
        try:
            parts = urlsplit(url)
            # Parsers disagree on the host of an address that holds "@" or a backslash.
            if parts.scheme not in ("http", "https") or set(parts.netloc) & set("@\\"):
                return False
            return self._allows(url) if self._allows else parts.netloc == urlsplit(first).netloc
        except ValueError:
            return False

    def _robots_of(self, url: str) -> Protego:
        address = urljoin(url, "/robots.txt")
        if address not in self._robots or self._robots[address][0] < time.monotonic():
            rules = Protego.parse(self._read_robots(address))
            self._robots[address] = time.monotonic() + _ROBOTS_LIFE, rules
            self._crawl_delay = rules.crawl_delay(ROBOT_NAME) or self._crawl_delay
            self._pacer.hold(self._site_of(url), min(self.interval, _LONGEST_HOLD))
        return self._robots[address][1]

    def _read_robots(self, address: str) -> str:
        """RFC 9309: a site without the file allows everything; one that cannot serve it, nothing."""
        try:
            return self._follow(address, _ROBOTS_BYTES, False).content.decode("utf-8-sig", "replace")
        except SiteClosedError:
            raise
        except FetchError as error:
            if error.passing:
                reason = f"Its robots.txt could not be read, so nothing else was asked for. {error}"
                raise SiteClosedError(reason, passing=True) from error
            return ""

    def _persist(self, url: str, max_bytes: int) -> Reply:
        site = self._site_of(url)
        attempt = 0
        while True:
            attempt += 1
            self._wait_for_turn(site)
            try:
                reply = self._exchange(url, max_bytes)
            except FetchError as error:
                if self._stopped.is_set():
                    raise StoppedError from None
                self._pacer.hold(site, min(self._rest_after(error, attempt), _LONGEST_HOLD))
                slow = isinstance(error, TooSlowError) or error.retry_after > PATIENCE
                if slow or not error.passing or attempt >= self._attempts:
                    raise
            else:
                self._just_turned_away = False
                self._pacer.hold(site, min(self.interval, _LONGEST_HOLD))
                return reply

    def _rest_after(self, error: FetchError, attempt: int) -> float:
        if error.retry_after <= PATIENCE:
            return max(error.retry_after, self.interval * (1 << attempt if error.passing else 1))
        # One long Retry-After may speak for its page alone. A second in a row speaks for the site.
        whole_site, self._just_turned_away = self._just_turned_away, True
        return error.retry_after if whole_site else max(self.interval, min(30 * self.interval, PATIENCE))

    def _wait_for_turn(self, site: str) -> None:
        while not self._stopped.is_set():
            wait = self._pacer.take_turn(site, min(self.interval, _LONGEST_HOLD))
            if not wait:
                return
            if wait > _LONGEST_WAIT:
                reason = f"The site asks to be left alone for {wait / 60:,.0f} more minutes."
                raise SiteClosedError(reason, passing=True)
            # Another's turn may end early, and chance keeps one worker from winning every time.
            self._stopped.wait(min(wait, self.interval or wait) + random.uniform(0, self.interval / 20))
        raise StoppedError

    def _exchange(self, url: str, max_bytes: int) -> Reply:
        reply = self._transport.exchange(self._mirror.outward(url) if self._mirror else url, max_bytes)
        if reply.status == 200 or reply.location is not None:
            return reply
        raise FetchError(
            f"The site answered {reply.status} {responses.get(reply.status, '')}".rstrip() + ".",
            status=reply.status,
            passing=reply.status in (408, 429) or reply.status >= 500,
            retry_after=_seconds_of(reply.retry_after),
        )

    def _site_of(self, url: str) -> str:
        return self._site or urlsplit(url).netloc


def is_missing(error: Exception) -> bool:
    return isinstance(error, FetchError) and error.status in (404, 410)


def _seconds_of(retry_after: str | None) -> float:
    try:
        return min(Retry().parse_retry_after(retry_after), _LONGEST_HOLD) if retry_after else 0
    except (InvalidHeader, ValueError, OverflowError):
        return 0
