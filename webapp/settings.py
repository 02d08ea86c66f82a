"""What the person who runs a server can set, and the limits that it states."""

import os
import secrets
from dataclasses import dataclass, field
from urllib.parse import urlsplit

from geoparser.errors import InputError

MAX_UPLOAD_BYTES = 16 * 1024 * 1024  # holds the longest text in any encoding, even as escaped JSON
REQUESTS_PER_MINUTE = 30_000
OPENSTREETMAP = "https://tile.openstreetmap.org/{z}/{x}/{y}.png"


@dataclass(frozen=True)
class Settings:
    tiles: str | None = None  # given: streets are on. Not given: OpenStreetMap's, once a visitor asks
    tiles_credit: str = "© OpenStreetMap contributors"
    requests_per_minute: int = REQUESTS_PER_MINUTE  # from one address
    token: str = field(default_factory=lambda: secrets.token_urlsafe(24), repr=False)

    def __post_init__(self) -> None:
        if not self.tiles:
            return
        if not self.tiles.startswith(("http://", "https://", "/")) or not all(
            part in self.tiles for part in ("{z}", "{x}", "y}")
        ):
            raise InputError(f"YAADMAP_TILES: {self.tiles!r} is not a tile address such as {OPENSTREETMAP}")

    @classmethod
    def from_environment(cls) -> "Settings":
        rate = os.environ.get("YAADMAP_RATE_LIMIT") or str(REQUESTS_PER_MINUTE)
        if not rate.isdecimal() or int(rate) < 1:
            raise InputError(f"YAADMAP_RATE_LIMIT: {rate!r} is not a number of requests a minute.")
        return cls(
            tiles=os.environ.get("YAADMAP_TILES") or None,
            tiles_credit=os.environ.get("YAADMAP_TILES_CREDIT") or cls.tiles_credit,
            requests_per_minute=int(rate),
        )

    @property
    def tile_address(self) -> str:
        return self.tiles or OPENSTREETMAP

    @property
    def tile_origin(self) -> str:
        """The tile server as a content security policy names it; empty when it is this server."""
        address = urlsplit(self.tile_address)
        return f"{address.scheme}://{address.netloc.replace('{s}', '*')}" if address.netloc else ""
