"""One HTTP exchange, bounded in time and size."""

import socket
import threading
from contextlib import suppress
from importlib.metadata import version
from typing import Any, NamedTuple

import requests
import urllib3
from requests.adapters import HTTPAdapter

from geoparser.errors import InputError

ROBOT_NAME = "YaadMap"
USER_AGENT = f"{ROBOT_NAME}/{version('yaadmap')} (maps places in Jamaican news)"
_SILENCE = 30  # seconds
_CHUNK = 1 << 14


class FetchError(InputError):
    """An address that could not be fetched. `passing` says that it is worth trying again later."""

    def __init__(
        self,
        reason: str,
        *,
        status: int | None = None,
        passing: bool = False,
        retry_after: float = 0,
        partial: bytes = b"",
    ) -> None:
        super().__init__(reason)
        self.status = status
        self.passing = passing
        self.retry_after = retry_after
        self.partial = partial  # what arrived before the connection broke


class TooSlowError(FetchError):
    pass


class Reply(NamedTuple):
    status: int
    location: str | None  # of a redirect
    retry_after: str | None
    content: bytes  # read only when the status is 200


class Transport:
    def __init__(self, max_seconds: float, user_agent: str) -> None:
        self._max_seconds = max_seconds
        self._adapter = _SeverableAdapter()
        self._session = _Session()
        self._session.headers["User-Agent"] = user_agent
        for scheme in ("http://", "https://"):
            self._session.mount(scheme, self._adapter)

    def exchange(self, url: str, max_bytes: int) -> Reply:
        # A socket's timeout ends only a silence. A trickle, in the headers or the body, has to be cut.
        self._adapter.severed = False
        deadline = threading.Timer(self._max_seconds, self._adapter.sever)
        deadline.daemon = True
        deadline.start()
        content = bytearray()
        try:
            reply = self._request(url, max_bytes, content)
        except FetchError:
            raise
        except (requests.RequestException, urllib3.exceptions.HTTPError, ValueError) as error:
            if not self._adapter.severed:
                raise _explained(error, bytes(content)) from error
        finally:
            deadline.cancel()
        if self._adapter.severed:
            raise TooSlowError(f"The reply took more than {self._max_seconds:g} seconds.", passing=True)
        return reply

    def _request(self, url: str, max_bytes: int, content: bytearray) -> Reply:
        timeout = min(_SILENCE, self._max_seconds)
        with self._session.get(url, stream=True, allow_redirects=False, timeout=timeout) as response:
            if response.status_code == 200:
                too_large = FetchError(f"The reply is larger than the limit of {max_bytes:,} bytes.")
                if (response.raw.length_remaining or 0) > max_bytes:
                    raise too_large
                # urllib3 unpacks no more than it is asked for, and read1 loses nothing if the reply breaks.
                while chunk := response.raw.read1(_CHUNK, decode_content=True):
                    content += chunk
                    if len(content) > max_bytes:
                        raise too_large
            location = response.headers["Location"] if response.is_redirect else None
            return Reply(response.status_code, location, response.headers.get("Retry-After"), bytes(content))

    def interrupt(self) -> None:
        self._adapter.sever()

    def close(self) -> None:
        self._session.close()


def _explained(error: Exception, partial: bytes) -> FetchError:
    kinds = requests.exceptions
    if isinstance(error, kinds.Timeout | urllib3.exceptions.TimeoutError):
        return TooSlowError("The site did not answer in time.", passing=True)
    if isinstance(error, kinds.SSLError):
        return FetchError("The site's certificate or secure connection could not be verified.", passing=True)
    if isinstance(error, kinds.ProxyError):
        return FetchError("The proxy could not be reached, or refused the request.", passing=True)
    if isinstance(error, urllib3.exceptions.ProtocolError | urllib3.exceptions.SSLError):
        return FetchError("The reply was cut off.", passing=True, partial=partial)
    if isinstance(error, kinds.ConnectionError):
        return FetchError("The site could not be reached, or hung up without a reply.", passing=True)
    return FetchError(f"The address or its reply could not be understood ({type(error).__name__}).")


class _Session(requests.Session):
    def get_redirect_target(self, resp: requests.Response) -> None:
        """Without this, requests reads a redirect's whole body, even when told not to follow it."""


class _SeverableAdapter(HTTPAdapter):
    """Keeps the socket in use, so that another thread can cut it."""

    severed = False
    _socket: socket.socket | None = None

    def get_connection_with_tls_context(self, *args: Any, **kwargs: Any) -> Any:
        pool: Any = super().get_connection_with_tls_context(*args, **kwargs)
        if "ConnectionCls" not in vars(pool):
            watch = self._watch

            class Connection(pool.ConnectionCls):  # type: ignore[misc]
                def getresponse(self) -> Any:
                    watch(self.sock)
                    return super().getresponse()

            pool.ConnectionCls = Connection
        return pool

    def _watch(self, connected: socket.socket) -> None:
        self._socket = connected
        if self.severed:
            self.sever()

    def sever(self) -> None:
        self.severed = True
        with suppress(OSError, AttributeError):
            self._socket.shutdown(socket.SHUT_RDWR)  # type: ignore[union-attr]
