"""Taking turns at a site."""

import threading
import time
from typing import Protocol


class Pacer(Protocol):
    def take_turn(self, site: str, interval: float) -> float:
        """0 if the turn is the caller's, which closes the site for `interval`; else the seconds to wait."""

    def hold(self, site: str, seconds: float) -> None:
        """End the caller's turn, and let nobody have one for at least `seconds`."""


class LocalPacer:
    """One pace among the threads of a process."""

    def __init__(self) -> None:
        self._next_turn: dict[str, float] = {}
        self._lock = threading.Lock()

    def take_turn(self, site: str, interval: float) -> float:
        with self._lock:
            now = time.monotonic()
            wait = max(self._next_turn.get(site, now) - now, 0)
            if not wait:
                self._next_turn[site] = now + interval
            return wait

    def hold(self, site: str, seconds: float) -> None:
        with self._lock:
            self._next_turn[site] = max(self._next_turn.get(site, 0), time.monotonic() + seconds)
